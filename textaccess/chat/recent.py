"""A mapping that forgets its oldest entries, so that memory stays flat on an endless log."""

from collections import OrderedDict
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

REMEMBERED_SPEAKERS = 10_000
# The messages of several logs may be interleaved.
OPEN_LOGS = 64


class Recent(OrderedDict[K, V]):
    def __init__(self, limit: int = REMEMBERED_SPEAKERS) -> None:
        super().__init__()
        self._limit = limit

    def touch(self, key: K, value: V) -> V:
        self[key] = value
        self.move_to_end(key)
        if len(self) > self._limit:
            self.popitem(last=False)
        return value
