"""The pytest fixtures that docs/testing.md describes.

Pytest loads this module in every project that has Dicehall installed. So it imports nothing of
Dicehall's, and starts nothing, until a test asks for a fixture.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from dicehall import Client
    from dicehall_cli.connection.private_service import Sandbox


def pytest_addoption(parser: pytest.Parser) -> None:
    about = "Which tests share a Dicehall sandbox: function (none do), class, module or session."
    parser.addini("dicehall_sandbox_scope", about, default="function")


def _scope(fixture_name: str, config: pytest.Config) -> Any:
    return config.getini("dicehall_sandbox_scope")


@pytest.fixture(scope="session")
def dicehall_sandbox_options() -> dict[str, str]:
    """Override this to give the sandbox `cors_origins`, or `webhook_url` and `webhook_secrets`."""
    return {}


@pytest.fixture(scope=_scope)
def dicehall_sandbox(dicehall_sandbox_options: dict[str, str]) -> Iterator["Sandbox"]:
    """A throw-away Dicehall service, with its `grpc` address, `http` URL and `api_key`."""
    from dicehall_cli.connection.private_service import running_sandbox

    with running_sandbox(**dicehall_sandbox_options) as sandbox:
        yield sandbox


@pytest.fixture
def dicehall_client(dicehall_sandbox: "Sandbox") -> Iterator["Client"]:
    """A `dicehall.Client` that holds the sandbox's API key."""
    from dicehall import Client

    with Client(dicehall_sandbox.grpc, token=dicehall_sandbox.api_key) as client:
        yield client
