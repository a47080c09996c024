"""The HTTP port behind the interface of a gRPC stub, so that one test can run over either port."""

import base64
import http.client
import json
import re
import struct
from functools import partial
from urllib.parse import unquote, urlsplit

import grpc
from google.protobuf import json_format
from google.rpc import status_pb2

from dicehall import v1
from dicehall.v1 import game_service_pb2

SERVICE = game_service_pb2.DESCRIPTOR.services_by_name["GameService"]
PROTOCOLS = ["json", "proto", "grpc-web", "grpc-web+json", "grpc-web-text"]
_CODES = {code.value[0]: code for code in grpc.StatusCode}


def connect(url, tls=None):
    address = urlsplit(url).netloc
    if tls:
        return http.client.HTTPSConnection(address, timeout=60, context=tls)
    return http.client.HTTPConnection(address, timeout=60)


def frame(message):
    return struct.pack(">BI", 0, len(message)) + message


class HttpError(grpc.RpcError):
    def __init__(self, status, reason):
        super().__init__(reason, status.message)
        self._status, self._reason = status, reason

    def code(self):
        return _CODES[self._status.code]

    def details(self):
        return self._status.message

    def trailing_metadata(self):
        details = self._status.SerializeToString()
        return [("dicehall-reason", self._reason), ("grpc-status-details-bin", details)]


class HttpStub:
    """Each call has a connection of its own. `tls` is an `SSLContext`."""

    def __init__(self, url, protocol="json", tls=None):
        for method in SERVICE.methods:
            setattr(self, method.name, partial(_call, partial(connect, url, tls), protocol, method))


def _call(open_connection, protocol, method, request, metadata=(), timeout=None):
    call = _Call(open_connection(), protocol, method)
    call.send(request, dict(metadata))
    if method.server_streaming:
        return call
    (response,) = call
    return response


class _Call:
    """Yields the responses."""

    def __init__(self, connection, protocol, method):
        self._connection, self._protocol, self._method = connection, protocol, method
        self._is_connect = not protocol.startswith("grpc-web")
        self._is_framed = method.server_streaming or not self._is_connect
        self._held = b""
        self._responses = self._receive()

    def __iter__(self):
        return self

    def __next__(self):
        return next(self._responses)

    def cancel(self):
        self._connection.close()

    __del__ = cancel

    def send(self, request, headers):
        as_json = self._protocol.endswith("json")
        body = (
            json_format.MessageToJson(request).encode() if as_json else request.SerializeToString()
        )
        body = frame(body) if self._is_framed else body
        body = base64.b64encode(body) if self._protocol.endswith("text") else body
        prefix = "connect+" if self._is_connect and self._is_framed else ""
        headers["content-type"] = f"application/{prefix}{self._protocol}"
        self._connection.request("POST", f"/{SERVICE.full_name}/{self._method.name}", body, headers)

    def _receive(self):
        with self._connection.getresponse() as reply:
            if not self._is_framed:
                if reply.status != 200:
                    raise _connect_error(json.load(reply), reply.getheader("dicehall-reason"))
                yield self._decode(reply.read())
                return
            assert reply.status == 200
            while True:
                flags, size = struct.unpack(">BI", self._read(reply, 5))
                body = self._read(reply, size)
                if flags:
                    assert flags == (2 if self._is_connect else 0x80)
                    return (_end_connect if self._is_connect else _end_grpc_web)(body)
                yield self._decode(body)

    def _read(self, reply, size):
        while len(self._held) < size:
            is_text = self._protocol.endswith("text")  # Each write has its own padding.
            piece = base64.b64decode(reply.read(4)) if is_text else reply.read1()
            assert piece, "the stream was cut short"
            self._held += piece
        wanted, self._held = self._held[:size], self._held[size:]
        return wanted

    def _decode(self, body):
        kind = getattr(v1, self._method.output_type.name)
        if self._protocol.endswith("json"):
            return json_format.Parse(body, kind())
        return kind.FromString(body)


def _end_connect(body):
    end = json.loads(body)
    if "error" in end:
        raise _connect_error(end["error"], end["metadata"].get("dicehall-reason", [None])[0])


def _end_grpc_web(body):
    trailers = dict(re.findall(r"(.+?): (.*)\r\n", body.decode()))
    if trailers["grpc-status"] != "0":
        status = status_pb2.Status.FromString(_from_base64(trailers["grpc-status-details-bin"]))
        assert status.code == int(trailers["grpc-status"])
        assert status.message == unquote(trailers["grpc-message"])
        raise HttpError(status, trailers.get("dicehall-reason"))


def _connect_error(error, reason):
    code = grpc.StatusCode[error["code"].upper()].value[0]
    details = [
        {"type_url": f"type.googleapis.com/{each['type']}", "value": _from_base64(each["value"])}
        for each in error["details"]
    ]
    return HttpError(
        status_pb2.Status(code=code, message=error["message"], details=details), reason
    )


def _from_base64(text):
    return base64.b64decode(text + "==")
