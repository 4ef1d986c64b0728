"""`ta disentangle`"""

import shutil
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain
from typing import Any

import click

from textaccess.chat.disentangler import Disentangler
from textaccess.chat.message import Message
from textaccess.chat.page import as_page
from textaccess.chat.text_view import TextView
from textaccess.chat.threads import in_large_threads, whole_threads
from textaccess.chat.writing import ENDINGS, as_clusters, as_links, as_records
from textaccess.errors import UsageError
from textaccess.imports import import_without
from textaccess.models.lookup import find_model
from textaccess.models.manifest import read_manifest

from . import options
from .batch.option import batchable
from .chat_input import read_logs, reading_options
from .output import on_terminal, wants_colour, warn, with_progress, write


@cache
def _load(model: str | None, threads: int | None, device: str) -> Disentangler:
    """A worker loads the model once for all its files."""
    files = read_manifest(find_model(model)).files if model else {}
    if device == "cuda" or any(name.endswith("model.bin") for name in files):
        import_without("ctranslate2", "torch", "transformers")
    return Disentangler(model, threads, device)


def _ending(settings: Mapping[str, Any]) -> str:
    return ENDINGS[settings["to"] or ("text" if settings["group"] else "jsonl")]


@click.command("disentangle")
@options.files
@click.option("--to", type=click.Choice(list(ENDINGS)), help="The view.  [default: text on a terminal, else jsonl]")
@click.option("--group", is_flag=True, help="In the text view, print each thread whole once it has ended.")
@options.color
@click.option("--min-size", type=click.IntRange(1), default=1, metavar="N", help="Keep threads of N messages or more.")
@click.option(
    "--thread", "wanted", type=click.IntRange(0), multiple=True, metavar="N", help="Keep this thread; may be repeated."
)
@click.option("--ignore-native", is_flag=True, help="Predict every link, even those that the export states.")
@reading_options
@options.model
@options.device
@options.threads
@batchable(_ending)
def command(
    files: tuple[str, ...],
    to: str | None,
    group: bool,
    color: str,
    min_size: int,
    wanted: tuple[int, ...],
    ignore_native: bool,
    model: str | None,
    device: str,
    threads: int | None,
    **reading: Any,
) -> None:
    """Give every message its parent and its thread.

    Each file, and each channel of an export, is a log of its own. A message's result depends only on the
    lines before it, so `tail -f channel.log | ta disentangle` answers as the lines arrive.
    Only a cross-encoder uses a GPU.
    """
    to = to or ("text" if on_terminal() or group else "jsonl")
    if group and to != "text":
        raise UsageError(f"--group belongs to the text view, not to --to {to}")
    disentangler = _load(model, threads, device)
    unseen = set(wanted)

    def linked(batches: Iterable[list[Message]]) -> Iterator[Message]:
        messages = disentangler._stream(with_progress(batches, "messages"), ignore_native=ignore_native)
        messages = _in_threads(messages, set(wanted), unseen) if wanted else messages
        return in_large_threads(messages, min_size) if min_size > 1 else messages

    logs = map(linked, read_logs(files, reading))
    width = shutil.get_terminal_size().columns if on_terminal() else None
    text = TextView(wants_colour(color), width, names_logs=len(files) > 1)
    if to == "clusters":
        lines = as_clusters(thread for log in logs for thread in whole_threads(log, lambda message: message.index))
    elif group:
        lines = text.grouped(thread for log in logs for thread in whole_threads(log, lambda message: message))
    else:
        view = {"jsonl": as_records, "links": as_links, "text": text.in_order, "html": as_page}[to]
        lines = view(chain.from_iterable(logs))
    for line in lines:
        write(line + "\n")
    for number in sorted(unseen):
        warn(f"there is no thread {number}; a thread's number is the index of its first message")


def _in_threads(messages: Iterable[Message], wanted: set[int], unseen: set[int]) -> Iterator[Message]:
    for message in messages:
        if message.thread in wanted:
            unseen.discard(message.thread)
            yield message
