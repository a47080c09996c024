"""A loopback TCP relay to a test's own server, for losing replies and cutting connections."""

import socket
import threading
import time
from contextlib import suppress


class Relay:
    def __init__(self, server):
        self.server = server  # Change it to send new connections elsewhere. None refuses them.
        self.connections = 0
        self.delay_s = 0  # Before each piece is passed on, either way.
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self._open = set()
        self._lock = threading.Lock()  # No socket is closed while another thread shuts it.
        self._muted = set()
        self._threads = []
        self._closing = False
        self._acceptor = _in_thread(self._accept)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._closing = True
        socket.create_connection(self._listener.getsockname()).close()  # Wakes the acceptor.
        self._acceptor.join()
        self.cut()
        for thread in self._threads:
            thread.join()
        self._listener.close()

    def mute(self):
        """On the connections open now, requests still arrive and every reply is lost."""
        self._muted = self._open.copy()

    def cut(self):
        """Break the connections open now."""
        with self._lock:
            _shut(*self._open)

    def _accept(self):
        while True:
            client, _ = self._listener.accept()
            if self._closing:
                return client.close()
            if not (upstream := self._connect()):
                client.close()
                continue
            self.connections += 1
            with self._lock:
                self._open |= {client, upstream}
            self._threads.append(_in_thread(self._carry, client, upstream))

    def _carry(self, client, upstream):
        with client, upstream:
            replies = _in_thread(self._pump, upstream, client, True)
            self._pump(client, upstream, False)
            replies.join()
            with self._lock:
                self._open -= {client, upstream}

    def _connect(self):
        server = self.server
        with suppress(OSError):
            return server and socket.create_connection(("127.0.0.1", server.port))
        return None

    def _pump(self, source, sink, is_reply):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                if self.delay_s:
                    time.sleep(self.delay_s)
                if not (is_reply and source in self._muted):
                    sink.sendall(data)
        _shut(source, sink)


def _in_thread(function, *args):
    thread = threading.Thread(target=function, args=args, daemon=True)
    thread.start()
    return thread


def _shut(*sockets):
    for sock in sockets:
        with suppress(OSError):
            sock.shutdown(socket.SHUT_RDWR)
