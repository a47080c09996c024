"""A gRPC server in front of the real service, which records calls and fails them on cue."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import grpc
from google.rpc.error_details_pb2 import ErrorInfo
from google.rpc.status_pb2 import Status

from dicehall.v1 import ListGamesResponse, game_service_pb2_grpc


def details(reason, domain="dicehall", **metadata):
    status = Status()
    status.details.add().Pack(ErrorInfo(reason=reason, domain=domain, metadata=metadata))
    return ("grpc-status-details-bin", status.SerializeToString())


class Front(game_service_pb2_grpc.GameServiceServicer):
    def __init__(self, service):
        self.requests = []
        self.headers = []
        self.watch_ended = threading.Event()
        self._service = service
        self._failures = []
        self._forwarded = []
        self.multiplex_streams = 0
        self.silence_after = None  # The next stream passes on this many messages, and then none.
        self._pool = ThreadPoolExecutor(8)
        self._server = grpc.server(self._pool)
        game_service_pb2_grpc.add_GameServiceServicer_to_server(self, self._server)
        self.address = f"127.0.0.1:{self._server.add_insecure_port('127.0.0.1:0')}"
        self._server.start()

    def close(self):
        self._server.stop(None).wait()
        self._pool.shutdown()

    def fail(self, code, *trailers, message="refused", times=1):
        self._failures += [(code, message, trailers)] * times

    def _admit(self, request, context):
        self.requests.append(request)
        self.headers.append(dict(context.invocation_metadata()))
        if self._failures:
            code, message, trailers = self._failures.pop(0)
            context.set_trailing_metadata(trailers)
            context.abort(code, message)

    def _forward(self, method, request, context):
        self._admit(request, context)
        return getattr(self._service.stub, method)(request)

    def CreateGame(self, request, context):  # noqa: N802
        return self._forward("CreateGame", request, context)

    def GetGame(self, request, context):  # noqa: N802
        return self._forward("GetGame", request, context)

    def Act(self, request, context):  # noqa: N802
        return self._forward("Act", request, context)

    def SendSignal(self, request, context):  # noqa: N802
        return self._forward("SendSignal", request, context)

    def ListEvents(self, request, context):  # noqa: N802
        request.page_size = 3  # A service may send less than was asked for.
        return self._forward("ListEvents", request, context)

    def ListGames(self, request, context):  # noqa: N802
        if request.page_token.startswith("empty:"):  # A page may be empty before the end.
            return ListGamesResponse(next_page_token=request.page_token.removeprefix("empty:"))
        page = self._forward("ListGames", request, context)
        page.next_page_token = page.next_page_token and f"empty:{page.next_page_token}"
        return page

    def WatchGame(self, request, context):  # noqa: N802
        call = self._forward("WatchGame", request, context)
        context.add_callback(call.cancel)
        context.add_callback(self.watch_ended.set)
        self._forwarded.append(call)
        with suppress(grpc.RpcError):
            yield from self._until_silent(call)

    def WatchFeed(self, request, context):  # noqa: N802
        call = self._forward("WatchFeed", request, context)
        self._forwarded.append(call)
        context.add_callback(call.cancel)
        with suppress(grpc.RpcError):
            yield from self._until_silent(call)

    def _until_silent(self, call):
        count, self.silence_after = self.silence_after, None
        yield from itertools.islice(call, count)
        while count and not call.cancelled():
            time.sleep(0.05)

    def end_streams(self):
        for call in self._forwarded:
            call.cancel()

    def Multiplex(self, messages, context):  # noqa: N802
        self.multiplex_streams += 1

        def admitted():
            for message in messages:
                for call in message.calls:
                    if call.unwatch:
                        self.watch_ended.set()
                    else:
                        self._admit(getattr(call, call.WhichOneof("request")), context)
                yield message

        call = self._service.stub.Multiplex(admitted())
        self._forwarded.append(call)
        context.add_callback(call.cancel)
        with suppress(grpc.RpcError):  # A failure on cue has set the status, and ended the call.
            yield from self._until_silent(call)
