"""The HTTP port's socket, through the `websockets` library."""

import json
from collections import deque
from contextlib import ExitStack, closing
from functools import partial

from google.protobuf import json_format
from google.rpc import error_details_pb2, status_pb2
from websockets.sync.client import connect

from dicehall import v1
from tests.harness.http_stub import HttpError

FORMS = "json", "binary"
# The field of a `MultiplexCall`, and of its reply, for each call that a socket carries.
FIELDS = {
    "CreateGame": "create_game",
    "GetGame": "get_game",
    "Act": "act",
    "WatchGame": "watch_game",
}


def encode(request, form):
    if form == "json":
        return json.dumps(json_format.MessageToDict(request))
    return request.SerializeToString()


def decode(frame, form):
    """The frame must be of the kind that was sent."""
    assert isinstance(frame, str) == (form == "json")
    if form == "json":
        return json_format.Parse(frame, v1.MultiplexResponse())
    return v1.MultiplexResponse.FromString(frame)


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
        self.connection.send(encode(message, self.form))

    def message(self):
        """The replies in the next frame."""
        return decode(self.connection.recv(timeout=60), self.form).replies

    def reply(self):
        while not self._replies:
            self._replies.extend(self.message())
        return self._replies.popleft()

    def call(self, **call):
        self.send(call)
        return self.reply()


class SocketStub:
    """The socket behind the interface of a gRPC stub. Each call has a socket of its own."""

    def __init__(self, url, form):
        self._url, self._form = url, form
        for name, field in FIELDS.items():
            setattr(self, name, partial(self._call, field))

    def Multiplex(self, requests, metadata=(), timeout=None):  # noqa: N802
        return _Stream(self._messages(requests, metadata))

    def _messages(self, requests, metadata):
        token = dict(metadata).get("authorization", "").removeprefix("Bearer ")
        with Socket(self._url, token, self._form) as socket:
            for request in requests:
                socket.send(*request.calls)
            while True:
                yield v1.MultiplexResponse(replies=socket.message())

    def _call(self, field, request, metadata=(), timeout=None):
        responses = self._responses(field, request, metadata)
        if field == "watch_game":
            return _Stream(responses)
        (response,) = responses
        return response

    def _responses(self, field, request, metadata):
        calls = [v1.MultiplexCall(tag=1, **{field: request})]
        with closing(self._messages([v1.MultiplexRequest(calls=calls)], metadata)) as messages:
            for reply in (reply for message in messages for reply in message.replies):
                if reply.HasField("error"):
                    raise _rpc_error(reply.error)
                if reply.HasField(field):
                    yield getattr(reply, field)
                if reply.done:
                    return


class _Stream:
    def __init__(self, responses):
        self._responses = responses
        self.cancel = responses.close

    def __iter__(self):
        return self

    def __next__(self):
        return next(self._responses)


def _rpc_error(error):
    status = status_pb2.Status(code=error.code, message=error.message)
    status.details.add().Pack(
        error_details_pb2.ErrorInfo(reason=error.reason, domain="dicehall", metadata=error.metadata)
    )
    return HttpError(status, error.reason)
