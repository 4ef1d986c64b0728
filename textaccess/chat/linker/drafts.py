"""Features of the threads so far, as the first network's link probabilities draft them.

The second network reads these. Since they come from probabilities and not from its own choices, a whole
block can be scored at once.
"""

import numpy as np

from textaccess.chat.linker.features import (
    HISTORY,
    WINDOW,
    Block,
    Floats,
    last_only,
    log_scale,
    stack_columns,
)

DRAFT_FEATURES = 20
# Probabilities are rounded to this grid, on which sums of products are exact.
_GRID = 256


class Draft:
    """Carries one log's link and same-thread probabilities from block to block."""

    def __init__(self) -> None:
        self._links = np.zeros((HISTORY, HISTORY), np.float32)
        self._together = np.eye(HISTORY, dtype=np.float32) * _GRID

    def extend(self, block: Block, probabilities: Floats) -> Floats:
        """Take in a block's link probabilities, and return its pair features."""
        size = len(block.speakers)
        steps = np.rint(probabilities * _GRID)
        links, together = np.zeros((size, size), np.float32), np.eye(size, dtype=np.float32) * _GRID
        links[:HISTORY, :HISTORY], together[:HISTORY, :HISTORY] = self._links, self._together
        links[np.arange(HISTORY, size)[:, None], block.candidates] = steps
        for new in range(HISTORY, size):
            window = slice(new - HISTORY, new)
            shared = np.rint(links[new, window] @ together[window, window] / _GRID)
            together[new, window] = together[window, new] = shared
        self._links, self._together = (
            links[-HISTORY:, -HISTORY:].copy(),
            together[-HISTORY:, -HISTORY:].copy(),
        )
        return _features(block, steps / _GRID, links / _GRID, together / _GRID)


def _features(block: Block, chances: np.ndarray, links: np.ndarray, together: np.ndarray) -> Floats:
    def total(weights: np.ndarray, matrix: np.ndarray) -> Floats:
        return block.by_candidate(weights.astype(np.float32) @ matrix)

    is_earlier = np.arange(WINDOW) > 0
    replies, later = np.tril(links, -1), np.tril(together, -1)
    same_speaker = block.speakers[:, None] == block.speakers
    size = total(block.earlier, together)
    earlier_columns = [
        links.diagonal()[block.candidates],
        log_scale(size),
        log_scale(total(block.earlier, later)) * 2,
        log_scale(total(block.earlier, replies)) * 2,
        log_scale(total(block.earlier, replies * ~same_speaker)) * 2,
        total(block.own, replies),
        total(block.own, replies.T),
        total(block.own_last, replies),
        total(block.own_last, replies.T),
        total(block.own_last, together),
        log_scale(total(block.own, together)),
        log_scale(total(block.own, later)),
        total(last_only(block.addressees), together),
        total(block.addressees, replies.T),
        log_scale(total(block.earlier * block.shared_rarity[HISTORY:], together)),
        log_scale(total(block.earlier * block.shared_jargon[HISTORY:], together)),
        total(block.earlier * block.topic[HISTORY:], together) / (size + 1) / 16,
    ]
    columns = [chances, log_scale(chances * _GRID) / 2, block.by_candidate(together[HISTORY:]) * is_earlier]
    return stack_columns(columns + [column * is_earlier for column in earlier_columns], len(chances))
