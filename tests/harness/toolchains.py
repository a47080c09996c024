import os
import shutil

import pytest

# The full browser builds a window for each context, which doubles the cost of the pages' tests.
CHROMIUM = "chromium-headless-shell"
FIREFOX = "firefox-esr"


def skip_outside_ci(reason):
    """Skips the test. In CI nothing may be missing, so there it fails."""
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    stop(reason)


def require(*programs):
    """Skips the test, naming what is missing. In CI nothing may be missing."""
    if missing := [program for program in programs if not shutil.which(program)]:
        skip_outside_ci(f"needs {' and '.join(missing)} on the PATH")
