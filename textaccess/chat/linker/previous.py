"""The baseline in which every message answers the one before it."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from textaccess.chat.linker.features import WINDOW, Floats
from textaccess.chat.linker.stored import LogScorer
from textaccess.chat.message import Message


def previous_scores(has_previous: np.ndarray) -> Floats:
    return np.where(np.arange(WINDOW) == has_previous[:, None], 0, -1e4).astype(np.float32)


class PreviousScorer:
    def open_log(self, shared: dict[str, Any] | None = None) -> LogScorer:
        seen = 0

        def score(messages: Sequence[Message]) -> Iterator[Floats]:
            nonlocal seen
            positions = np.arange(seen, seen := seen + sum(message.kind != "event" for message in messages))
            yield previous_scores(positions > 0)

        return score
