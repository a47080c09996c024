"""Why a connection that was accepted came to nothing.

gRPC tells only in words, which may change, so this picks advice and never decides anything.
"""

import re
from enum import Enum


class Trouble(Enum):
    UNTRUSTED = "The service's certificate has expired, or is not from a trusted authority."
    WRONG_NAME = "The service's certificate is for another host name."
    WRONG_KEY = "The client's private key is damaged, or is not that of its certificate."
    NO_TLS_THERE = "The service does not speak TLS."
    DROPPED = "The service hung up: it may want a client certificate from an authority it trusts."
    TLS_THERE = "The service hung up: it may want TLS."


_HUNG_UP = "socket closed|connection reset|broken pipe|end of tcp stream|read failed|alert"
_WITH_TLS = {
    Trouble.WRONG_NAME: "hostname verification|not in peer certificate",
    Trouble.UNTRUSTED: "certificate_verify_failed",
    Trouble.WRONG_KEY: "failed to create security handshaker",
    Trouble.NO_TLS_THERE: "wrong_version_number",
    Trouble.DROPPED: _HUNG_UP,
}
_WITHOUT_TLS = {Trouble.TLS_THERE: _HUNG_UP}


def diagnose(message: str, *, tls: bool) -> Trouble | None:
    if "last error" not in message:  # Only a failure to connect has one.
        return None
    signs = _WITH_TLS if tls else _WITHOUT_TLS
    return next((t for t, sign in signs.items() if re.search(sign, message, re.IGNORECASE)), None)
