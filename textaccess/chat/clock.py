"""From a log's time stamps to minutes that never run backward."""

import re
from datetime import date

_STAMP = re.compile(r"(?:(\d{4}-\d\d-\d\d)[T ])?(\d{1,2}):(\d\d)(?::\d\d)?(?:\s?([AaPp])\.?[Mm])?", re.ASCII)
_DAY, _HALF_DAY = 24 * 60, 12 * 60
# Relays and clock corrections put lines slightly out of order.
_JITTER = 10


class Clock:
    def __init__(self) -> None:
        self._stamp: str | None = None
        self._last: int | None = None
        self._elapsed = 0
        self._may_be_12_hour = True

    def minutes(self, stamp: str | None) -> int | None:
        """Minutes since the first stamp, or None before it. A line with no stamp has the last one's time."""
        if stamp != self._stamp and stamp and (match := _STAMP.match(stamp)):
            self._stamp = stamp
            self._advance(*match.groups())
        return None if self._last is None else self._elapsed

    def _advance(self, day: str | None, hours: str, minutes: str, half: str | None) -> None:
        hour = int(hours) % 12 + 12 * (half in "Pp") if half else int(hours)
        self._may_be_12_hour &= not half and 1 <= hour <= 12
        now = hour * 60 + int(minutes) + _DAY * _day_number(day)
        step = 0 if self._last is None else now - self._last
        if -_JITTER <= step < 0:
            return
        if step < 0:
            step %= _HALF_DAY if self._may_be_12_hour else _DAY
        elif not day and step >= _DAY - _JITTER:
            return
        elif self._last is not None and (self._last >= _DAY) != (now >= _DAY):
            step %= _DAY  # the first stamp with a date
        self._elapsed += step
        self._last = now


def _day_number(day: str | None) -> int:
    try:
        return date.fromisoformat(day).toordinal() if day else 0
    except ValueError:
        return 0
