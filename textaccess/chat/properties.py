"""The dialogue properties of a message (thesis, sections 4.2 and 6.3), and their sub-ranges.

A window is a message and the 49 before it, oldest first. Events are no part of it.
"""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from textaccess.chat.mentions import MentionStripper
from textaccess.chat.message import Message
from textaccess.metrics.links import WINDOW

_NAME_CHARACTER = re.compile(r"[\w-]")


@dataclass(frozen=True)
class Property:
    """`starts` holds the lowest value of each sub-range. A property with none is a yes or a no."""

    title: str
    starts: tuple[int, ...] = ()

    def sub_range(self, value: int) -> int:
        """The place in `labels` of the sub-range that holds the value."""
        return max(0, bisect_right(self.starts, value) - 1) if self.starts else int(bool(value))

    @property
    def labels(self) -> list[str]:
        if not self.starts:
            return ["no", "yes"]
        spans = zip(self.starts, (start - 1 for start in self.starts[1:]), strict=False)
        return [f"{low}-{high}" if high > low else str(low) for low, high in spans] + [f"{self.starts[-1]}+"]


# The thesis prints no bounds. These leave some hundreds of Ubuntu IRC's messages in most sub-ranges.
PROPERTIES = {
    "distance": Property("Antecedent distance", (0, 1, 2, 3, 6, 11, 21, 31, WINDOW)),
    "users": Property("Users in the window (U-Count)", (1, 10, 13, 16, 19)),
    "activity": Property("The speaker's messages in the window (M-Count)", (1, 2, 4, 7, 12)),
    "soft-mention": Property("Soft mention"),
    "direct-mention": Property("Direct mention"),
}


def antecedent_distance(index: int, parents: Iterable[int]) -> int:
    """Lines back to the nearest parent, events included. It is 0 at a thread's start."""
    return index - max(parents, default=index)


def user_of(message: Message) -> str | None:
    return message.speaker_id or message.speaker


def user_count(window: Sequence[Message]) -> int:
    """U-Count, or user density: how many users speak in the window."""
    return len(set(map(user_of, window)))


def message_count(window: Sequence[Message]) -> int:
    """M-Count, or user activity: how many of the window's messages are by the speaker of its last."""
    return list(map(user_of, window)).count(user_of(window[-1]))


def soft_mentions(window: Sequence[Message]) -> set[str]:
    """The window's other speakers whose exact names stand in its last message, anywhere but at the start."""
    text = window[-1].text.lstrip().removeprefix("@")
    names = {message.speaker for message in window} - {window[-1].speaker}
    return {name for name in names if name and _stands_inside(name, text)}


def _stands_inside(name: str, text: str) -> bool:
    at = 0
    while (at := text.find(name, at + 1)) > 0:
        if not _NAME_CHARACTER.match(text, at - 1) and not _NAME_CHARACTER.match(text, at + len(name)):
            return True
    return False


class DialogueWindow:
    """Follows one log, and measures what needs no links. `messages` is the latest window."""

    def __init__(self) -> None:
        self.messages: deque[Message] = deque(maxlen=WINDOW)
        self._stripper = MentionStripper()

    def add(self, message: Message) -> dict[str, int] | None:
        """The message's value of each of PROPERTIES but `distance`, or None for an event."""
        is_directed = self._stripper.strip(message, message.text) != message.text
        if message.kind == "event":
            return None
        self.messages.append(message)
        return {
            "users": user_count(self.messages),
            "activity": message_count(self.messages),
            "soft-mention": len(soft_mentions(self.messages)),
            "direct-mention": int(is_directed),
        }
