"""Read a chat log in any format as numbered messages."""

from collections.abc import Callable, Iterator
from itertools import chain

from textaccess.chat.formats.registry import detect_format, find_format
from textaccess.chat.mentions import Addressees
from textaccess.chat.message import UNNAMED_LOG, Message
from textaccess.chat.names import log_name
from textaccess.io.lines import Line, line_groups
from textaccess.io.sources import PathLike, display_name, read_chunks


def read_chat(path: PathLike, format: str | None = None) -> Iterator[Message]:
    """Yield the messages of a file, or of standard input for `-`, as they arrive.

    The format is detected unless it is named. A line that cannot be parsed becomes an event.
    Raises DataError if the file is no chat log.
    """
    return read_log(path, log_name(path), format, lambda _: None)


def read_log(path: PathLike, name: str, format: str | None, on_unparsed: Callable[[Line], None]) -> Iterator[Message]:
    groups = line_groups(read_chunks(path), display_name(path))
    if format is None:
        chosen, lines = detect_format(groups, display_name(path))
    else:
        chosen, lines = find_format(format), chain.from_iterable(groups)
    is_records = chosen.name == "records"
    if is_records:
        lines = (line for line in lines if line.text.strip())
    log, index, addressees = name, 0, Addressees()
    for message in chosen.read(lines, on_unparsed):
        if message.log == UNNAMED_LOG and message.index is None:
            message.log = log
        elif message.log != log:
            log, index, addressees = message.log, 0, Addressees()
        if message.index is None:
            message.index = index
        index = message.index + 1
        addressees.observe(message)
        yield message
