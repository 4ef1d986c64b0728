"""The formats, and the choice among them."""

from collections.abc import Iterator
from itertools import chain

from textaccess.chat.formats import records, transcript, ubuntu_irc
from textaccess.chat.formats.base import LineFormat
from textaccess.errors import DataError, UsageError
from textaccess.io.lines import Line

# Of two formats that fit equally well, the earlier wins.
FORMATS = {module.FORMAT.name: module.FORMAT for module in (records, ubuntu_irc, transcript)}

HEAD_LINES = 200
MIN_FIT = 0.5
# A strict format is believed on little evidence once the whole head has been seen.
MIN_FINAL_FIT = 0.1
PATIENCE_LINES = 20


def find_format(name: str) -> LineFormat:
    if name not in FORMATS:
        raise UsageError(f"there is no chat format {name!r}; choose from {', '.join(FORMATS)}")
    return FORMATS[name]


def detect_format(groups: Iterator[list[Line]], name: str) -> tuple[LineFormat, Iterator[Line]]:
    """Decide as soon as the lines that have arrived allow, so that a live log is not held up."""
    seen: list[Line] = []
    head: list[Line] = []
    for group in groups:
        seen += group
        head = [line for line in seen if line.text.strip()][:HEAD_LINES]
        if head and (len(head) >= PATIENCE_LINES or any(each.fit(head) > MIN_FIT for each in FORMATS.values())):
            break
    best = max(FORMATS.values(), key=lambda each: each.fit(head)) if head else transcript.FORMAT
    if head and best.fit(head) < (MIN_FIT if best is transcript.FORMAT else MIN_FINAL_FIT):
        known = "; ".join(f"{each.name} ({each.example})" for each in FORMATS.values())
        raise DataError(f"{name} is not a chat log in a known format; name one with --from. The formats: {known}")
    return best, chain(seen, chain.from_iterable(groups))
