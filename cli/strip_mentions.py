"""`ta strip-mentions`"""

from itertools import chain
from typing import Any

import click

from textaccess.chat.mentions import MentionStripper
from textaccess.chat.message import Message
from textaccess.io.records import dump_record

from . import options
from .batch.option import batchable
from .chat_input import read_logs, reading_options
from .output import stream, warn, with_progress


@click.command("strip-mentions")
@options.files
@click.option(
    "--rate", type=float, default=1.0, show_default=True, metavar="P", help="The share to strip, from 0 to 1."
)
@click.option("--seed", type=int, default=0, show_default=True, help="Seeds the choice of that share.")
@click.option("--stats", is_flag=True, help="Count the mentions on standard error.")
@reading_options
@batchable(lambda _: None)
def command(files: tuple[str, ...], rate: float, seed: int, stats: bool, **reading: Any) -> None:
    """Write the logs back without their direct mentions.

    A direct mention opens a message with the name of someone who has already spoken. IRC logs,
    transcripts and WhatsApp exports keep every other byte. Other formats come back as records.
    """
    stripper = MentionStripper(rate, seed)
    separator = b""
    for batch in with_progress(chain.from_iterable(read_logs(files, reading)), "messages"):
        for message in batch:
            stream().write(separator + _stripped(message, stripper))
            # A file's last line may lack its ending, but another file may follow it.
            last = message.origin[0][-1] if message.origin else None
            separator = "\n".encode(last.encoding) if last and not last.ending else b""
    if stats:
        counts = stripper.counts
        share = counts.mentions / max(1, counts.messages)
        warn(
            f"{counts.mentions} direct mentions in {counts.messages} messages ({share:.1%}); {counts.stripped} stripped"
        )


def _stripped(message: Message, stripper: MentionStripper) -> bytes:
    if message.origin is None:
        return f"{dump_record(stripper.stripped(message).to_record())}\n".encode(errors="backslashreplace")
    (first, *rest), start = message.origin
    opening = first.encoded(first.text[:start] + stripper.strip(message, first.text[start:]))
    return opening + b"".join(line.encoded(line.text) for line in rest)
