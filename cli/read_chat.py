"""`ta read-chat`"""

import click

from textaccess.chat.message import message_batches
from textaccess.chat.views import as_records

from . import options
from .chat_input import format_option, read_messages
from .streams import with_progress, write_lines


@click.command("read-chat")
@options.files
@format_option
def command(files: tuple[str, ...], format: str | None) -> None:
    """Print a record for each message, action and event of the logs."""
    for batch in with_progress(message_batches(read_messages(files, format)), "messages"):
        write_lines(as_records(batch))
