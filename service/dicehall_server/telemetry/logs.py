"""The service's log, on standard error. Callers' text is escaped in both formats."""

import json
import logging
from datetime import UTC, datetime

from dicehall_server.telemetry.observer import Call, CallObserver

log = logging.getLogger(__name__)

_FIELDS = ("method", "reason", "seconds", "game_id", "request_id")


def configure(log_format: str) -> None:
    handler = logging.StreamHandler()
    text = _TextFormatter("%(asctime)s %(levelname)s %(message)s")
    handler.setFormatter(_JsonFormatter() if log_format == "json" else text)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(capture=True)
    logging.getLogger("dicehall_server").setLevel(logging.INFO)


class CallLog(CallObserver):
    def ended(self, call: Call, seconds: float) -> None:
        outcome = {"method": call.method, "reason": call.reason, "seconds": round(seconds, 6)}
        log.info("call", extra=outcome | call.ids())


def _fields(record: logging.LogRecord) -> dict[str, object]:
    return {name: value for name in _FIELDS if (value := getattr(record, name, "")) != ""}


class _TextFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        fields = "".join(f" {name}={value!a}" for name, value in _fields(record).items())
        return super().formatMessage(record) + fields


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line = {"time": time, "level": record.levelname, "message": record.getMessage()}
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line | _fields(record))
