"""The HTTP port's socket, through the `websockets` library."""

import json
from collections import deque
from contextlib import ExitStack

from google.protobuf import json_format
from websockets.sync.client import connect

from dicehall import v1


class Socket:
    """`form` is "json" or "binary". The token goes with the first message."""

    def __init__(self, url, token="", form="json", path="/socket", **options):
        self._stack, url = ExitStack(), url.replace("http", "ws", 1) + path
        self.connection = self._stack.enter_context(connect(url, proxy=None, **options))
        self.form = form
        self._token = token
        self._replies = deque()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stack.close()

    def send(self, *calls):
        message, self._token = v1.MultiplexRequest(calls=calls, token=self._token), ""
        is_json = self.form == "json"
        self.connection.send(
            json.dumps(json_format.MessageToDict(message))
            if is_json
            else message.SerializeToString()
        )

    def message(self):
        """The replies in the next frame, which must be of the kind that was sent."""
        frame = self.connection.recv(timeout=60)
        assert isinstance(frame, str) == (self.form == "json")
        if self.form == "json":
            return json_format.Parse(frame, v1.MultiplexResponse()).replies
        return v1.MultiplexResponse.FromString(frame).replies

    def reply(self):
        while not self._replies:
            self._replies.extend(self.message())
        return self._replies.popleft()

    def call(self, **call):
        self.send(call)
        return self.reply()
