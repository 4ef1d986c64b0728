"""Where a command's data and warnings go: the standard streams, or one file of a batch."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import IO, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Redirection:
    stream: IO[bytes]
    warn: Callable[[str], None]
    log_name: str


# Not a swap of sys.stdout, since a cluster's worker runs several jobs in threads.
redirection: ContextVar[Redirection | None] = ContextVar("redirection", default=None)


def stream() -> IO[bytes]:
    target = redirection.get()
    return target.stream if target else sys.stdout.buffer


def write(text: str) -> None:
    # A lone surrogate can only come from JSON, and this writes it back as the same escape.
    stream().write(text.encode(errors="backslashreplace"))


def write_lines(lines: Iterable[str]) -> None:
    write("".join(f"{line}\n" for line in lines))
    stream().flush()


def warn(message: str) -> None:
    if target := redirection.get():
        target.warn(message)
    else:
        print(f"ta: {message}", file=sys.stderr)


def on_terminal() -> bool:
    return stream().isatty()


def wants_colour(choice: str) -> bool:
    may_colour = on_terminal() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return choice == "always" or (choice == "auto" and may_colour)


def with_progress(batches: Iterable[list[T]], unit: str) -> Iterator[list[T]]:
    """Count items on a terminal, unless the output goes there too. Flush each batch's output before the next."""
    bar = None
    if sys.stderr.isatty() and not on_terminal() and not redirection.get():
        from tqdm import tqdm

        bar = tqdm(unit=f" {unit}", delay=2, leave=False)
    try:
        for batch in batches:
            yield batch
            stream().flush()
            if bar is not None:
                bar.update(len(batch))
    finally:
        if bar is not None:
            bar.close()
