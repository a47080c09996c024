"""Takes the service's port before gRPC does, which would not say why it cannot have it."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager

from dicehall_server.config import cannot_listen, split_address


@contextmanager
def reserved(flag: str, listen: str, *, shared: bool) -> Iterator[str]:
    """Yields the address with its real port. A `shared` one is held for this service's workers."""
    try:
        family, _, _, _, address = socket.getaddrinfo(*split_address(listen))[0]
        holder = socket.socket(family)
    except (OSError, UnicodeError) as error:
        raise cannot_listen(flag, listen, error) from None
    with holder:
        try:
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            holder.bind(address)  # Without SO_REUSEPORT, so that another service is noticed.
        except OSError as error:
            raise cannot_listen(flag, listen, error) from None
        bound = f"{listen.rpartition(':')[0]}:{holder.getsockname()[1]}"
        if shared:  # From here on only sockets that ask to share the port can bind it.
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 0)
        else:
            holder.close()
        yield bound
