"""A back end that takes webhooks, and checks each with the standard library for them."""

import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook

from tests.harness.ports import free_port
from tests.harness.waiting import wait_until

SECRET = "whsec_" + "c2VjcmV0" * 4


class Attempt(NamedTuple):
    time: float
    path: str
    headers: dict
    body: bytes
    message: dict

    @property
    def game_id(self):
        return self.message["data"]["gameId"]


class _Server(ThreadingHTTPServer):
    request_queue_size = 512

    def handle_error(self, request, client_address):
        """A replica that is killed resets its connections."""


class Receiver:
    """`answer` takes an attempt, and returns a status, or a status and some headers."""

    def __init__(self, answer=lambda attempt: 204):
        self.answer = answer
        self.attempts, self.accepted = [], []
        self._port, self._server = free_port(), None
        self.url = f"http://127.0.0.1:{self._port}/hooks?key=hidden"
        self.flags = "--webhook-url", self.url, "--webhook-secrets", SECRET

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def do_POST(self):
                body = self.rfile.read(int(self.headers["content-length"]))
                if receiver._server is not self.server:  # It was stopped since this connected.
                    self.close_connection = True
                    return
                status, headers = receiver._take(self.path, dict(self.headers), body)
                self.send_response_only(status)
                for header in {"content-length": "0", **headers}.items():
                    self.send_header(*header)
                self.end_headers()

        self._server = _Server(("127.0.0.1", self._port), Handler)
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        server, self._server = self._server, None
        if server:
            server.shutdown()
            server.server_close()

    def wait_for(self, count, timeout=60):
        """The accepted attempts, once there are so many."""
        wait_until(lambda: len(self.accepted) >= count, timeout=timeout)
        return list(self.accepted)

    def accepted_by_game(self):
        by_game = defaultdict(list)
        for attempt in list(self.accepted):
            by_game[attempt.game_id].append(attempt)
        return by_game

    def games_with_a_result(self):
        return {a.game_id for a in list(self.accepted) if a.message["type"] == "game.result"}

    def _take(self, path, headers, body):
        attempt = Attempt(time.time(), path, headers, body, Webhook(SECRET).verify(body, headers))
        self.attempts.append(attempt)
        answer = self.answer(attempt)
        status, reply_headers = answer if isinstance(answer, tuple) else (answer, {})
        if 200 <= status < 300:
            self.accepted.append(attempt)
        return status, reply_headers
