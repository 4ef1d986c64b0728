"""The replies and threads that an export states itself."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace

from textaccess.chat.message import NATIVE_REACH, Message
from textaccess.chat.recent import Recent


def native_kind(message: Message) -> str | None:
    """`reply` or `thread`. A link with a confidence and no `native` mark is only an earlier prediction."""
    if message.native or message.confidence is not None:
        return message.native
    return "reply" if message.reply_to is not None else "thread" if message.thread is not None else None


def native_links(messages: Iterable[Message]) -> Iterator[Message]:
    """The messages that have a native link. One that names only its thread answers that thread's latest."""
    latest: Recent[tuple[str, int], int | None] = Recent(NATIVE_REACH)
    for message in messages:
        kind = native_kind(message)
        if kind == "thread" and message.thread is not None and message.thread != message.index:
            yield replace(message, reply_to=latest.get((message.log, message.thread), message.thread))
        elif kind:
            yield message
        if kind and message.thread is not None:
            latest.touch((message.log, message.thread), message.index)


class ThreadHistory:
    """The threads of a log's latest NATIVE_REACH messages, packed, since a native reply can go far back."""

    def __init__(self) -> None:
        self._indices, self._threads = array("q"), array("q")

    def add(self, index: int, thread: int) -> None:
        self._indices.append(index)
        self._threads.append(thread)
        if len(self._indices) > 2 * NATIVE_REACH:
            del self._indices[:NATIVE_REACH], self._threads[:NATIVE_REACH]

    def thread_of(self, index: int) -> int:
        """A message that is not remembered counts as its thread's first."""
        at = bisect_left(self._indices, index)
        return self._threads[at] if self._indices[at : at + 1] == array("q", [index]) else index
