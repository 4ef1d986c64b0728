"""Reading chat logs, the same way in every chat command."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from textaccess.chat.dates import DATE_ORDERS
from textaccess.chat.formats.columns import USUAL_NAMES
from textaccess.chat.formats.registry import FORMATS
from textaccess.chat.message import Message, message_batches
from textaccess.chat.names import log_names
from textaccess.chat.reader import read_chat
from textaccess.errors import UsageError
from textaccess.io.sources import STDIN

from .options import stacked
from .output import redirection, warn


def _parse_columns(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    for each in given:
        if not each.partition("=")[2]:
            raise UsageError(f"--column takes ROLE=NAME, such as text=Body, not {each!r}")
    return {role.strip().replace("-", "_"): name for role, _, name in (each.partition("=") for each in given)}


reading_options = stacked(
    click.option(
        "--from",
        "format",
        type=click.Choice(list(FORMATS)),
        metavar="FORMAT",
        help=f"One of {', '.join(FORMATS)}.  [default: detected]",
    ),
    click.option(
        "--date-order", type=click.Choice(DATE_ORDERS), help="How to read a date such as 01/02/25.  [default: detected]"
    ),
    click.option(
        "--column",
        "columns",
        metavar="ROLE=NAME",
        multiple=True,
        callback=_parse_columns,
        help=f"Name a table's column or a JSON field. The roles: {', '.join(USUAL_NAMES)}.",
    ),
)


def read_logs(files: Sequence[str], reading: dict[str, Any]) -> Iterator[Iterator[list[Message]]]:
    """For each input, its messages in timed batches."""
    paths = files or [STDIN]
    in_batch = redirection.get()
    for path, name in zip(paths, [in_batch.log_name] if in_batch else log_names(paths), strict=True):
        yield message_batches(read_chat(path, log=name, warn=warn, **reading))
