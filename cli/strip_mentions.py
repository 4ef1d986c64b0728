"""`ta strip-mentions`"""

import sys

import click

from textaccess.chat.mentions import MentionStripper
from textaccess.chat.message import Message, message_batches
from textaccess.io.records import dump_record

from . import options
from .chat_input import flushed_when_idle, format_option, read_messages
from .streams import warn


@click.command("strip-mentions")
@options.files
@click.option(
    "--rate", type=float, default=1.0, show_default=True, metavar="P", help="The share to strip, from 0 to 1."
)
@click.option("--seed", type=int, default=0, show_default=True, help="Seeds the choice of that share.")
@click.option("--stats", is_flag=True, help="Count the mentions on standard error.")
@format_option
def command(files: tuple[str, ...], rate: float, seed: int, stats: bool, format: str | None) -> None:
    """Write the logs back without their direct mentions.

    A direct mention is a message's first token, less the padding .,;:?! around it, when it is the
    exact name of someone who has already spoken. Every other byte stays.
    """
    stripper = MentionStripper(rate, seed)
    ends_line = True
    for message in flushed_when_idle(message_batches(read_messages(files, format))):
        written = _stripped_line(message, stripper)
        # A file's last line may lack its ending, but another file may follow it.
        sys.stdout.buffer.write(written if ends_line else b"\n" + written)
        ends_line = written.endswith(b"\n")
    if stats:
        counts = stripper.counts
        share = counts.mentions / max(1, counts.messages)
        warn(
            f"{counts.mentions} direct mentions in {counts.messages} messages ({share:.1%}); {counts.stripped} stripped"
        )


def _stripped_line(message: Message, stripper: MentionStripper) -> bytes:
    if message.origin is None:
        return f"{dump_record(stripper.stripped(message).to_record())}\n".encode(errors="backslashreplace")
    line, start = message.origin
    return line.encoded(line.text[:start] + stripper.strip(message, line.text[start:]))
