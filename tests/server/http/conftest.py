import json
import socket
from contextlib import ExitStack, closing
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest

from tests.harness.http_stub import connect


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def reason(self):
        return self.headers.get("dicehall-reason")

    def json(self):
        return json.loads(self.body)


@pytest.fixture
def fetch():
    """A path without a leading slash names a call, which is posted as JSON."""

    def request(replica, path, body=None, method=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if not path.startswith("/"):
            path, method = f"/dicehall.v1.GameService/{path}", method or "POST"
            headers.setdefault("content-type", "application/json")
            body = body if isinstance(body, bytes) else json.dumps(body or {}).encode()
        with closing(connect(replica.url)) as connection:
            connection.request(method or "GET", path, body, headers)
            reply = connection.getresponse()
            return Reply(reply.status, dict(reply.getheaders()), reply.read())

    return request


@pytest.fixture
def open_socket():
    """Connects to a replica's HTTP port, and sends the bytes."""

    def open_and_send(replica, data=b""):
        address = "127.0.0.1", urlsplit(replica.url).port
        connection = stack.enter_context(socket.create_connection(address, timeout=60))
        connection.sendall(data)
        return connection

    with ExitStack() as stack:
        yield open_and_send
