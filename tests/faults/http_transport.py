"""Lets the Python client, with its retries and watches, call over the HTTP port."""

import asyncio
import base64
import itertools
import re
import struct
from contextlib import aclosing
from urllib.parse import unquote, urlsplit

from grpc import StatusCode

import dicehall
from dicehall import v1
from dicehall._transport import Transport
from tests.harness.http_stub import SERVICE, frame

_CODES = {code.value[0]: code for code in StatusCode}


def http_client(replicas, options):
    client = dicehall.AsyncClient(**options)
    client._transport = GrpcWebTransport([urlsplit(each.url).port for each in replicas])
    return client


class GrpcWebTransport(Transport):
    """Each call has a connection of its own, to the next replica in turn."""

    def __init__(self, ports):
        super().__init__("the HTTP port", None, None)
        self._ports = itertools.cycle(ports)

    async def call(self, method, request, timeout):
        async with aclosing(self.stream(method, request, timeout, timeout)) as replies:
            [reply] = [each async for each in replies]
            return reply

    async def stream(self, method, request, timeout, silence):
        writer, body = None, frame(request.SerializeToString())
        head = f"POST /{SERVICE.full_name}/{method} HTTP/1.1\r\nhost: localhost\r\n"
        head += f"content-type: application/grpc-web\r\ncontent-length: {len(body)}\r\n\r\n"
        try:
            async with asyncio.timeout(timeout):
                reader, writer = await asyncio.open_connection("127.0.0.1", next(self._ports))
                writer.write(head.encode() + body)
                await reader.readuntil(b"\r\n\r\n")
                frames = await _read_chunk(reader)
            while not frames[0]:
                end = 5 + struct.unpack_from(">I", frames, 1)[0]
                yield getattr(v1, f"{method}Response").FromString(frames[5:end])
                async with asyncio.timeout(silence):
                    frames = frames[end:] or await _read_chunk(reader)
        except (OSError, EOFError) as error:  # A timeout is one of those.
            raise self._error(StatusCode.UNAVAILABLE, repr(error)) from None
        finally:
            if writer:
                writer.close()
        trailers = dict(re.findall(r"(.+?): (.*)\r\n", frames[5:].decode()))
        if code := int(trailers["grpc-status"]):
            details = base64.b64decode(trailers["grpc-status-details-bin"] + "==")
            message = unquote(trailers["grpc-message"])
            raise self._error(_CODES[code], message, [("grpc-status-details-bin", details)])

    async def sleep(self, seconds):
        await asyncio.sleep(seconds)

    async def close(self):
        pass


async def _read_chunk(reader):
    """The service puts whole frames in each."""
    size = int(await reader.readuntil(b"\r\n"), 16)
    return (await reader.readexactly(size + 2))[:-2]
