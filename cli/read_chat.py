"""`ta read-chat`"""

from itertools import chain
from typing import Any

import click

from textaccess.chat.native import native_links
from textaccess.chat.writing import ENDINGS, as_links, as_records

from . import options
from .batch.option import batchable
from .chat_input import read_logs, reading_options
from .output import warn, with_progress, write


@click.command("read-chat")
@options.files
@click.option(
    "--to",
    type=click.Choice(["jsonl", "links"]),
    default="jsonl",
    show_default=True,
    help="`links` gives the export's own replies and threads, as gold.",
)
@reading_options
@batchable(lambda settings: ".annotation.txt" if settings["to"] == "links" else ENDINGS["jsonl"])
def command(files: tuple[str, ...], to: str, **reading: Any) -> None:
    """Print a record for each message, action and event of the logs."""
    messages = chain.from_iterable(with_progress(chain.from_iterable(read_logs(files, reading)), "messages"))
    line = None
    for line in as_records(messages) if to == "jsonl" else as_links(native_links(messages)):
        write(line + "\n")
    if line is None and to == "links":
        warn("the logs state no replies or threads of their own; `ta disentangle --to links` predicts them")
