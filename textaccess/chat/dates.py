"""Time stamps as people's devices write them, and the order of day and month in a file."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import chain, pairwise
from typing import NamedTuple, TypeVar

from textaccess.errors import DataError

T = TypeVar("T")

DATE_ORDERS = ("dmy", "mdy", "ymd")
# Messages wait for a date that settles the order, but not for ever.
MAX_UNSETTLED = 20_000

_MORNING = (
    r"am|a\.\s?m\.?|vorm\.|fm|ap\.|dop\.|öö|ص|上午|凌晨|早上|清晨|午前|오전|π\.μ\."
    "|da manhã|da madrugada|morgens|vormittags|nachts"
)
_AFTERNOON = (
    r"pm|p\.\s?m\.?|nachm\.|em|ip\.|odp\.|ös|م|下午|中午|晚上|傍晚|午後|오후|μ\.μ\."
    "|da tarde|da noite|mittags|nachmittags|abends"
)
_HALF = f"(?i:{_MORNING}|{_AFTERNOON})"
DATE = r"\d{1,4}\u200f?[-/.]\s?\d{1,2}\u200f?[-/.]\s?\d{1,4}(?:\s?[гр]?\.)?"
TIME = rf"(?:{_HALF}\s?)?\d{{1,2}}[:.]\d\d(?:[:.]\d\d)?(?:\s?{_HALF})?"
# A word may stand between them, such as Finnish "klo".
DATE_AND_TIME = rf"(?P<date>{DATE})[,،]?\s+(?:(?!{_HALF}\s?\d)[^\W\d]{{1,3}}\.?\s)?(?P<time>{TIME})"

# Compiled on first use: they take milliseconds, and IRC logs need none of them.
_NUMERIC = rf"{DATE_AND_TIME}(?:[.,]\d+)?(?:\s?(?:Z|UTC|GMT|[+-]\d\d:?\d\d))?|(?P<day>{DATE})|(?P<clock>{TIME})"
_IS_AFTERNOON = rf"(?<![^\W\d])(?i:{_AFTERNOON})"
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_SPREADSHEET_DAYS = (20_000, 80_000)


class Stamp(NamedTuple):
    """The three numbers of a date as written, and the time on the 24-hour clock."""

    numbers: tuple[int, ...] | None
    clock: str
    usual_order: str = "dmy"

    def day(self, order: str) -> date | None:
        """None if the numbers make no date in that order."""
        if self.numbers is None:
            return None
        parts = dict(zip("ymd" if self.numbers[0] > 31 else order, self.numbers, strict=True))
        try:
            return date(parts["y"] + 2000 * (parts["y"] < 100), parts["m"], parts["d"])
        except (ValueError, OverflowError):
            return None


def month_number(name: str) -> int | None:
    return _MONTHS.index(name[:3].lower()) + 1 if name[:3].lower() in _MONTHS else None


def numeric_stamp(day: str | None, time: str | None) -> Stamp:
    """From text that matches DATE and TIME, in any script's digits."""
    numbers = tuple(map(int, re.findall(r"\d+", day))) if day else None
    has_half = bool(time and re.search(_HALF, time))
    clock = [int(number) for number in re.findall(r"\d+", time or "")]
    if time and has_half:
        clock[0] = clock[0] % 12 + 12 * bool(re.search(_IS_AFTERNOON, time))
    is_american = bool(day and "/" in day and re.search("[AP]M", time or ""))
    return Stamp(numbers, ":".join(f"{number:02}" for number in clock), "mdy" if is_american else "dmy")


def parse_stamp(value: object) -> Stamp | None:
    """Read ISO 8601, numeric dates, month names, epoch seconds or milliseconds, and spreadsheet days."""
    text = unicodedata.normalize("NFKC", str(value)).strip()
    try:
        if re.fullmatch(r"\d{5}(?:[.,]\d+)?|\d{9,16}(?:\.\d+)?", text):
            return _moment(_from_number(float(text.replace(",", "."))))
        if match := re.fullmatch(_NUMERIC, re.sub(r"(?<=\d)T(?=\d)", " ", text)):
            return numeric_stamp(match["date"] or match["day"], match["time"] or match["clock"])
        if re.search(r"[A-Za-z]{3}|^\d{8}(?:T|$)", text):
            from dateutil import parser

            # Two defaults show whether the text itself gives the whole date.
            one, other = (parser.parse(text, default=datetime(n, n, n), ignoretz=True) for n in (1, 3))
            return _moment(one) if one == other else None
    except (ValueError, OverflowError, OSError):
        pass
    return None


def iso_time(value: object) -> str | None:
    """The record's `time` for a stamp whose order is not in doubt."""
    stamp = None if value is None else parse_stamp(value)
    return _formatted(stamp, "ymd") if stamp and (stamp.numbers is None or stamp.day("ymd")) else None


def _from_number(number: float) -> datetime:
    if _SPREADSHEET_DAYS[0] < number < _SPREADSHEET_DAYS[1]:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    while number > 1e11:
        number /= 1000
    return datetime.fromtimestamp(number, UTC)


def _moment(moment: datetime) -> Stamp:
    return Stamp((moment.year, moment.month, moment.day), f"{moment:%H:%M:%S}")


def _formatted(stamp: Stamp, order: str) -> str:
    return "T".join(str(part) for part in (stamp.day(order), stamp.clock) if part)


def with_times(
    items: Iterable[tuple[T, Stamp | None]], order: str | None, name: str, warn: Callable[[str], None]
) -> Iterator[tuple[T, str | None]]:
    """Give each item its time, with one order of day and month for the whole file."""
    items = iter(items)
    held: list[tuple[T, Stamp | None]] = []
    for item, stamp in items if order is None else ():
        if not held and (stamp is None or _is_plain(stamp)):
            yield item, stamp and _formatted(stamp, "dmy")
            continue
        held.append((item, stamp))
        if (order := stamp and _only_order(stamp)) or len(held) >= MAX_UNSETTLED:
            break
    order = order or _likelier_order([stamp for _, stamp in held if stamp and stamp.numbers], name, warn)
    for item, stamp in chain(held, items):
        if stamp and stamp.numbers and not stamp.day(order):
            raise DataError(
                f"{name}: {'/'.join(map(str, stamp.numbers))} is no date in the order {order}; "
                f"give the right one with --date-order {'|'.join(DATE_ORDERS)}"
            )
        yield item, stamp and _formatted(stamp, order)


def _is_plain(stamp: Stamp) -> bool:
    return stamp.numbers is None or (stamp.numbers[0] > 31 and stamp.day("ymd") is not None)


def _only_order(stamp: Stamp) -> str | None:
    possible = [order for order in ("dmy", "mdy") if stamp.day(order)]
    return possible[0] if len(possible) == 1 else None


def _likelier_order(stamps: list[Stamp], name: str, warn: Callable[[str], None]) -> str:
    """The order that keeps time moving forward. If both do, the one that spans less, with a warning."""
    days = {order: [stamp.day(order) or date.min for stamp in stamps] for order in ("dmy", "mdy")}
    if days["dmy"] == days["mdy"]:
        return "dmy"
    backward = {order: sum(before > after for before, after in pairwise(own)) for order, own in days.items()}
    order = min(
        days, key=lambda each: (backward[each], max(days[each]) - min(days[each]), each != stamps[0].usual_order)
    )
    if backward["dmy"] == backward["mdy"]:
        warn(
            f"{name}: the dates could be day first or month first; read as {order}. Say which with --date-order dmy|mdy"
        )
    return order
