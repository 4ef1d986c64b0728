"""Read a chat log in any format as numbered messages."""

import warnings
from collections.abc import Callable, Iterator, Mapping

from textaccess.chat.dates import DATE_ORDERS
from textaccess.chat.formats.base import Post, Reading
from textaccess.chat.formats.columns import check_roles
from textaccess.chat.formats.registry import read_posts
from textaccess.chat.mentions import Addressees
from textaccess.chat.message import Message
from textaccess.chat.names import log_name
from textaccess.chat.native import Remembered
from textaccess.chat.recent import OPEN_LOGS, Recent
from textaccess.errors import UsageError, counted
from textaccess.io.lines import Line
from textaccess.io.sources import PathLike, display_name


def read_chat(
    path: PathLike,
    format: str | None = None,
    *,
    log: str | None = None,
    date_order: str | None = None,
    columns: Mapping[str, str] | None = None,
    warn: Callable[[str], None] = warnings.warn,
) -> Iterator[Message]:
    """Yield the messages of a file or a Slack export, or of standard input for `-`, as they arrive.

    The format is detected unless it is named, and `log` defaults to the file's name. `date_order` and
    `columns` mean what --date-order and --column do. A line that cannot be parsed becomes an event, and
    `warn` hears of it at the end. Raises DataError if the input is no chat log.
    """
    if date_order not in (None, *DATE_ORDERS):
        raise UsageError(f"there is no date order {date_order!r}; choose from {', '.join(DATE_ORDERS)}")
    check_roles(columns or {})
    unparsed = _Unparsed()
    name = log or log_name(path)
    counts: dict[str, int] = {}
    logs: Recent[str, _Log] = Recent(OPEN_LOGS)
    for post in read_posts(path, format, Reading(display_name(path), warn, unparsed.add, date_order, columns or {})):
        message = post.message
        if post.channel != message.log:  # a record names its own log
            message.log = f"{name}/{post.channel}" if post.channel else name
        if message.index is None:
            message.index = counts.get(message.log, 0)
        counts[message.log] = message.index + 1
        logs.touch(message.log, logs.get(message.log) or _Log()).add(post, message.index)
        yield message
    if unparsed.first:
        lines = counted(unparsed.count, "line")
        warn(f"{display_name(path)}: kept {lines} that could not be parsed as events, from line {unparsed.first} on")


class _Log:
    """Fills in a log's addressees, and the links that its format gives by id."""

    def __init__(self) -> None:
        self._addressees = Addressees()
        self._indices = Remembered()

    def add(self, post: Post, index: int) -> None:
        message = post.message
        self._addressees.observe(message)
        parent = self._indices.get(post.answers)
        if post.under:
            # Where the root is not in the export, its first reply stands for it.
            known = map(self._indices.get, (f"thread {post.under}", post.under))
            message.thread, message.native = next((root for root in known if root is not None), index), "thread"
            self._indices.put(f"thread {post.under}", message.thread)
        if parent is not None:
            message.reply_to, message.native = parent, "reply"
        if message.message_id:
            self._indices.put(message.message_id, index)


class _Unparsed:
    def __init__(self) -> None:
        self.first = self.count = 0

    def add(self, line: Line) -> None:
        self.first = self.first or line.number
        self.count += 1
