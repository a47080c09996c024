"""Screens to try a page on, and axe-core's verdict on it."""

from tests.harness import CHECKOUT
from tests.harness.toolchains import require
from tests.languages.typescript import install

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


def serious_faults(page):
    require("npm")
    page.evaluate((install(CHECKOUT / "clients/web") / "axe-core/axe.min.js").read_text("utf-8"))
    # Describing all that passes, and sending it here, would take longer than the checks.
    run = "axe.run({ resultTypes: ['violations'] }).then((results) => results.violations)"
    return [
        (fault["id"], [node["html"] for node in fault["nodes"]])
        for fault in page.evaluate(run)
        if fault["impact"] in ("serious", "critical")
    ]
