"""The replies and threads that an export states itself."""

import sys
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import replace

from textaccess.chat.message import NATIVE_REACH, Message
from textaccess.chat.recent import Recent

_HASH_BYTES = 8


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


class Remembered:
    """A number for each of the latest NATIVE_REACH keys, packed, since a reply can go far back."""

    def __init__(self) -> None:
        self._hashes, self._numbers = bytearray(), array("q")

    def put(self, key: str | int, number: int) -> None:
        self._hashes += _packed(key)
        self._numbers.append(number)
        if len(self._numbers) > 2 * NATIVE_REACH:
            del self._hashes[: NATIVE_REACH * _HASH_BYTES], self._numbers[:NATIVE_REACH]

    def get(self, key: str | int | None) -> int | None:
        wanted = _packed(key)
        oldest = max(0, len(self._numbers) - NATIVE_REACH) * _HASH_BYTES
        at = -1 if key is None else self._hashes.rfind(wanted, oldest)
        while at > 0 and at % _HASH_BYTES:
            at = self._hashes.rfind(wanted, oldest, at + _HASH_BYTES - 1)
        return self._numbers[at // _HASH_BYTES] if at >= 0 else None


def _packed(key: str | int | None) -> bytes:
    return hash(str(key)).to_bytes(_HASH_BYTES, sys.byteorder, signed=True)
