"""TLS: the caller's files, checked here because gRPC only logs what is wrong with them."""

from dataclasses import dataclass
from os import PathLike

import grpc

from dicehall._files import read_certificates, read_private_key

_File = str | PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Tls:
    """Connect with TLS. Each field is the path of a PEM file, read when a client is made."""

    ca: _File | None = None
    """The authorities to trust, in place of the usual public ones."""
    cert: _File | None = None
    """For mutual TLS: the client's certificate, and then any intermediate ones."""
    key: _File | None = None
    """That certificate's private key, with no passphrase."""


def channel_credentials(tls: Tls) -> grpc.ChannelCredentials:
    """Raises a ValueError that names the file that cannot be used."""
    if not isinstance(tls, Tls):
        raise TypeError(f"tls must be a dicehall.Tls or None, not {type(tls).__name__}")
    roots = None if tls.ca is None else read_certificates(tls.ca)
    if tls.cert is None and tls.key is None:
        return grpc.ssl_channel_credentials(roots)
    if tls.cert is None or tls.key is None:
        raise ValueError("a client certificate and its key go together: give both, or neither")
    chain, key = read_certificates(tls.cert), read_private_key(tls.key)
    return grpc.ssl_channel_credentials(roots, key, chain)
