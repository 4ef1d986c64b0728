"""Whole threads out of a stream of linked messages, holding only those that can still grow."""

from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from textaccess.chat.linker.features import HISTORY
from textaccess.chat.message import NATIVE_REACH, Message

T = TypeVar("T")


@dataclass
class Thread(Generic[T]):
    log: str
    first: int | None
    items: list[T] = field(default_factory=list)
    size: int = 0
    is_open: bool = True
    last_position: int = 0


@dataclass
class _Log(Generic[T]):
    threads: OrderedDict[int | None, Thread[T]] = field(default_factory=OrderedDict)
    position: int = 0
    reach: int = HISTORY
    last_seen: int = 0


class OpenThreads(Generic[T]):
    """The threads that a new message can still reach. Logs may be interleaved."""

    def __init__(self) -> None:
        self._logs: OrderedDict[str, _Log[T]] = OrderedDict()
        self._seen = 0

    def add(self, message: Message) -> tuple[Thread[T], list[Thread[T]]]:
        """Return the message's thread, and the threads that can now grow no more."""
        self._seen += 1
        log: _Log[T] = self._logs.get(message.log) or _Log()
        self._logs[message.log] = log
        self._logs.move_to_end(message.log)
        log.last_seen = self._seen
        if message.message_id or message.native:
            log.reach = NATIVE_REACH
        thread = log.threads.pop(message.thread, None) or Thread(message.log, message.thread)
        thread.size += 1
        if message.kind == "event" and thread.size == 1 and log.reach == HISTORY:
            thread.is_open = False
            return thread, [thread]
        log.position += 1
        thread.last_position = log.position
        log.threads[message.thread] = thread
        closed = []
        while next(iter(log.threads.values())).last_position <= log.position - log.reach:
            closed.append(log.threads.popitem(last=False)[1])
        while next(iter(self._logs.values())).last_seen < self._seen - NATIVE_REACH:
            closed += self._logs.popitem(last=False)[1].threads.values()
        for each in closed:
            each.is_open = False
        return thread, closed

    def remaining(self) -> Iterator[Thread[T]]:
        for log in self._logs.values():
            yield from sorted(log.threads.values(), key=lambda thread: thread.first or 0)


def whole_threads(messages: Iterable[Message], keep: Callable[[Message], T]) -> Iterator[Thread[T]]:
    """Yield each thread once it has ended, with `keep(message)` for each of its messages."""
    threads: OpenThreads[T] = OpenThreads()
    for message in messages:
        thread, closed = threads.add(message)
        thread.items.append(keep(message))
        yield from closed
    yield from threads.remaining()


def in_large_threads(messages: Iterable[Message], min_size: int) -> Iterator[Message]:
    """Keep the order. A message waits until its thread is large enough, or has ended."""
    threads: OpenThreads[None] = OpenThreads()
    waiting: deque[tuple[Message, Thread[None]]] = deque()
    for message in messages:
        thread = threads.add(message)[0]
        if thread.is_open or thread.size >= min_size:
            waiting.append((message, thread))
        while waiting and (waiting[0][1].size >= min_size or not waiting[0][1].is_open):
            first, own = waiting.popleft()
            if own.size >= min_size:
                yield first
    yield from (message for message, thread in waiting if thread.size >= min_size)
