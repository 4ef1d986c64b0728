"""Batches that fill while input flows, and leave early when it goes idle."""

import contextvars
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")

IDLE_SECONDS = 0.05
MAX_WAIT_SECONDS = 0.4
MAX_BATCH_WEIGHT = 1 << 18


def timed_batches(items: Iterable[T], size: int, weight: Callable[[T], int] = lambda _: 1) -> Iterator[list[T]]:
    """Yield lists of at most `size` items, in order, reading one batch ahead.

    `weight` gives an item's size in characters, so that long lines make smaller batches.
    An error in `items` is raised after the items before it have been yielded.
    """
    reader = _ReadAhead(items, size, weight)
    threading.Thread(target=contextvars.copy_context().run, args=[reader.read], daemon=True).start()
    try:
        while batch := reader.take():
            yield batch
    finally:
        reader.stop()
    if reader.error:
        raise reader.error


class _ReadAhead(Generic[T]):
    def __init__(self, items: Iterable[T], size: int, weight: Callable[[T], int]) -> None:
        self._items, self._size, self._weigh = items, size, weight
        self._changed = threading.Condition()
        self._batch: list[T] = []
        self._weight = 0
        self._ended = False
        self.error: BaseException | None = None

    def read(self) -> None:
        try:
            for item in self._items:
                with self._changed:
                    self._batch.append(item)
                    self._weight += self._weigh(item)
                    if len(self._batch) == 1 or self._ready():
                        self._changed.notify_all()
                        self._changed.wait_for(lambda: self._ended or not self._ready())
                    if self._ended:
                        return
        except BaseException as error:
            self.error = error
        finally:
            self.stop()

    def stop(self) -> None:
        with self._changed:
            self._ended = True
            self._changed.notify_all()

    def take(self) -> list[T]:
        with self._changed:
            self._changed.wait_for(lambda: self._batch or self._ended)
            deadline = time.monotonic() + MAX_WAIT_SECONDS
            seen = 0
            while seen < len(self._batch) and time.monotonic() < deadline:
                seen = len(self._batch)
                self._changed.wait_for(self._ready, IDLE_SECONDS)
            batch, self._batch, self._weight = self._batch, [], 0
            self._changed.notify_all()
            return batch

    def _ready(self) -> bool:
        return self._ended or len(self._batch) >= self._size or self._weight >= MAX_BATCH_WEIGHT
