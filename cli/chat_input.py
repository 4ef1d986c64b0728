"""Reading chat logs, the same way in every chat command."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import click

from textaccess.chat.formats.registry import FORMATS
from textaccess.chat.message import Message
from textaccess.chat.names import log_names
from textaccess.chat.reader import read_log
from textaccess.io.lines import Line
from textaccess.io.sources import STDIN

from .streams import warn

format_option = click.option(
    "--from", "format", type=click.Choice(list(FORMATS)), help="The format of the logs.  [default: detected]"
)


def read_messages(files: Sequence[str], format: str | None) -> Iterator[Message]:
    """Each file is a log of its own."""
    paths = files or [STDIN]
    for path, name in zip(paths, log_names(paths), strict=True):
        unparsed = _Unparsed()
        yield from read_log(path, name, format, unparsed.add)
        unparsed.report()


def flushed_when_idle(batches: Iterable[list[Message]]) -> Iterator[Message]:
    """Flush whatever was written for one batch before waiting for the next."""

    def flushing() -> Iterator[list[Message]]:
        for batch in batches:
            yield batch
            sys.stdout.flush()

    return chain.from_iterable(flushing())


class _Unparsed:
    def __init__(self) -> None:
        self._first: Line | None = None
        self._count = 0

    def add(self, line: Line) -> None:
        self._first = self._first or line
        self._count += 1

    def report(self) -> None:
        if first := self._first:
            lines = "1 line" if self._count == 1 else f"{self._count} lines"
            warn(f"{first.file}: kept {lines} that could not be parsed as events, from line {first.number} on")
