"""Logs a failure that is retried many times a second, without repeating it."""

import logging

_MOST_CAUSES = 10  # A cause's words can differ on every try.


class OutageLog:
    """Logs each cause of an outage once, and then the outage's end."""

    def __init__(self, log: logging.Logger, level: int, subject: str, effect: str) -> None:
        self._log = log
        self._level = level
        self._subject = subject
        self._effect = effect
        self._causes: set[str] = set()

    def failed(self, cause: str) -> None:
        if cause in self._causes or len(self._causes) >= _MOST_CAUSES:
            return
        state = "still unavailable" if self._causes else f"unavailable, {self._effect}"
        self._log.log(self._level, "%s is %s: %s", self._subject, state, cause)
        self._causes.add(cause)

    def worked(self) -> None:
        if self._causes:
            self._log.info("%s answers again", self._subject)
            self._causes.clear()
