"""`ta disentangle`"""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator

import click

from textaccess.chat.disentangler import Disentangler
from textaccess.chat.message import Message, message_batches
from textaccess.chat.threads import in_large_threads
from textaccess.chat.views import TextView, as_clusters, as_links, as_records
from textaccess.errors import UsageError

from . import options
from .chat_input import flushed_when_idle, format_option, read_messages
from .streams import warn, with_progress

_DATA_VIEWS = {"jsonl": as_records, "links": as_links, "clusters": as_clusters}


@click.command("disentangle")
@options.files
@click.option("--to", type=click.Choice([*_DATA_VIEWS, "text"]), help="[default: text on a terminal, else jsonl]")
@click.option("--group", is_flag=True, help="In the text view, print each thread whole once it has ended.")
@click.option("--color", type=click.Choice(["auto", "always", "never"]), default="auto", show_default=True)
@click.option("--min-size", type=click.IntRange(1), default=1, metavar="N", help="Keep threads of N messages or more.")
@click.option(
    "--thread",
    "wanted",
    type=click.IntRange(0),
    multiple=True,
    metavar="N",
    help="Keep this thread; may be repeated.",
)
@format_option
@options.model
@options.threads
def command(
    files: tuple[str, ...],
    to: str | None,
    group: bool,
    color: str,
    min_size: int,
    wanted: tuple[int, ...],
    format: str | None,
    model: str | None,
    threads: int | None,
) -> None:
    """Give every message its parent and its thread.

    Each file is a log of its own. A message's result depends only on the lines before it, so
    `tail -f channel.log | ta disentangle` answers as the lines arrive.
    """
    on_terminal = sys.stdout.isatty()
    to = to or ("text" if on_terminal or group else "jsonl")
    if group and to != "text":
        raise UsageError(f"--group belongs to the text view, not to --to {to}")
    batches = Disentangler(model, threads).disentangle_batches(message_batches(read_messages(files, format)))
    messages = flushed_when_idle(with_progress(batches, "messages"))
    if wanted:
        messages = _in_threads(messages, set(wanted))
    if min_size > 1:
        messages = in_large_threads(messages, min_size)

    may_colour = on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    text = TextView(
        colour=color == "always" or (color == "auto" and may_colour),
        width=shutil.get_terminal_size().columns if on_terminal else None,
        names_logs=len(files) > 1,
    )
    for line in _DATA_VIEWS.get(to, text.grouped if group else text.in_order)(messages):
        sys.stdout.write(line + "\n")


def _in_threads(messages: Iterable[Message], wanted: set[int]) -> Iterator[Message]:
    unseen = set(wanted)
    for message in messages:
        if message.thread in wanted:
            unseen.discard(message.thread)
            yield message
    for number in sorted(unseen):
        warn(f"there is no thread {number}; a thread's number is the index of its first message")
