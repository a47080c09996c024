"""The service's keys, password and certificates. Files are read once, so all workers agree."""

import base64
from contextlib import suppress
from pathlib import Path

from dicehall._files import parse_keys, read_certificates, read_text, secret_lines
from dicehall_server.config import Config, Credentials, StartupError, Tls

_HOW_TO_MAKE_A_SECRET = 'make one with `echo "whsec_$(openssl rand -base64 32)"`'


def read_credentials(config: Config) -> Credentials:
    password = _password(config.redis_password_file) if config.redis_password_file else None
    api_keys = _keys("--api-keys", config.api_keys, config.api_keys_file)
    read_keys = _keys("--read-keys", config.read_keys, config.read_keys_file)
    if set(api_keys) & set(read_keys):
        raise StartupError("a read key is also an API key, so it could do everything")
    return Credentials(api_keys, read_keys, password, _tls(config), _webhook_secrets(config))


def _webhook_secrets(config: Config) -> tuple[bytes, ...]:
    secrets = _keys("--webhook-secrets", config.webhook_secrets, config.webhook_secrets_file)
    if config.webhook_url and not secrets:
        raise StartupError(f"--webhook-url needs --webhook-secrets: {_HOW_TO_MAKE_A_SECRET}")
    return tuple(map(_webhook_secret, secrets))


def _webhook_secret(text: str) -> bytes:
    with suppress(ValueError):
        secret = base64.b64decode(text.removeprefix("whsec_"), validate=True)
        if 24 <= len(secret) <= 64:
            return secret
    rule = "a webhook secret is whsec_ and then 24 to 64 bytes in base64"
    raise StartupError(f"{rule}: {_HOW_TO_MAKE_A_SECRET}")


def _keys(flag: str, text: str, file: Path | None) -> tuple[str, ...]:
    if file:
        flag += "-file"
        text = _text(flag, file)
    try:
        keys = tuple(parse_keys(text, commas=not file))
    except ValueError as error:
        raise StartupError(f"{flag}: {error}") from None
    if text and not keys:  # Or else the service would let everyone in.
        raise StartupError(f"{flag} holds no key")
    return keys


def _password(file: Path) -> str:
    flag = "--redis-password-file"
    text = _text(flag, file)
    if "\n" not in text.strip("\n"):  # Redis allows any password, even one that starts with #.
        return text.strip("\n")
    lines = secret_lines(text)
    if not lines:
        raise StartupError(f"{flag} holds no password")
    first, *others = lines
    if others:
        raise StartupError(f"{flag}: line {others[0]} is a second password, and only one is used")
    return lines[first]


def _tls(config: Config) -> Tls | None:
    if not (config.tls_cert and config.tls_key):
        return None
    key = _text("--tls-key", config.tls_key)
    if "PRIVATE KEY-----" not in key or "ENCRYPTED" in key:
        raise StartupError("--tls-key must hold a PEM private key with no passphrase")
    client_ca = None
    if config.tls_client_ca:
        client_ca = _certificates("--tls-client-ca", config.tls_client_ca)
    return Tls(_certificates("--tls-cert", config.tls_cert), key.encode(), client_ca)


def _certificates(flag: str, path: Path) -> bytes:
    try:
        return read_certificates(path)
    except ValueError as error:
        raise StartupError(f"{flag}: {error}") from None


def _text(flag: str, path: Path) -> str:
    try:
        text = read_text(path)
    except ValueError as error:
        raise StartupError(f"{flag}: {error}") from None
    if not text.strip():
        raise StartupError(f"{flag}: {str(path)!r} is empty")
    return text
