"""Whole threads out of a stream of linked messages, holding only those that can still grow."""

from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Generic, TypeVar

from textaccess.chat.linker.features import HISTORY
from textaccess.chat.message import Message

T = TypeVar("T")


@dataclass
class Thread(Generic[T]):
    log: str
    first: int | None
    items: list[T] = field(default_factory=list)
    size: int = 0
    is_open: bool = True
    last_position: int = 0


class OpenThreads(Generic[T]):
    """The threads of one log that a new message can still reach."""

    def __init__(self) -> None:
        self._open: OrderedDict[int | None, Thread[T]] = OrderedDict()
        self._position = 0

    def add(self, message: Message) -> tuple[Thread[T], list[Thread[T]]]:
        """Return the message's thread, and the threads that can now grow no more."""
        thread = self._open.pop(message.thread, None) or Thread(message.log, message.thread)
        thread.size += 1
        if message.kind == "event" and thread.size == 1:
            thread.is_open = False
            return thread, [thread]
        self._position += 1
        thread.last_position = self._position
        self._open[message.thread] = thread
        return thread, self.close(self._position - HISTORY)

    def close(self, up_to: int | None = None) -> list[Thread[T]]:
        closed = []
        while self._open and (up_to is None or next(iter(self._open.values())).last_position <= up_to):
            closed.append(self._open.popitem(last=False)[1])
            closed[-1].is_open = False
        return closed


def whole_threads(messages: Iterable[Message], keep: Callable[[Message], T]) -> Iterator[Thread[T]]:
    """Yield each thread once it has ended, with `keep(message)` for each of its messages."""
    for _, log in groupby(messages, lambda message: message.log):
        threads: OpenThreads[T] = OpenThreads()
        for message in log:
            thread, closed = threads.add(message)
            thread.items.append(keep(message))
            yield from closed
        yield from sorted(threads.close(), key=lambda thread: thread.first or 0)


def in_large_threads(messages: Iterable[Message], min_size: int) -> Iterator[Message]:
    """Keep the order. A message waits until its thread is large enough, or has ended."""
    for _, log in groupby(messages, lambda message: message.log):
        threads: OpenThreads[None] = OpenThreads()
        waiting: deque[tuple[Message, Thread[None]]] = deque()
        for message in log:
            thread = threads.add(message)[0]
            if thread.is_open or thread.size >= min_size:
                waiting.append((message, thread))
            while waiting and (waiting[0][1].size >= min_size or not waiting[0][1].is_open):
                first, own = waiting.popleft()
                if own.size >= min_size:
                    yield first
        yield from (message for message, thread in waiting if thread.size >= min_size)
