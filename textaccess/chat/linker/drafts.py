"""Features of the threads so far, as the first network's link probabilities draft them.

The second network reads these. Since they come from probabilities and not from its own choices, a whole
block can be scored at once.
"""

import numpy as np

from textaccess.chat.linker.features import HISTORY, Block, Floats, log_scale, stack_columns

DRAFT_FEATURES = 20
# Probabilities are rounded to this grid, on which sums of products are exact.
_GRID = 256


class Draft:
    """Carries one log's link and same-thread probabilities from block to block."""

    def __init__(self) -> None:
        self._links = np.zeros((HISTORY, HISTORY), np.float32)
        self._together = np.eye(HISTORY, dtype=np.float32) * _GRID  # in steps of the grid

    def extend(self, block: Block, probabilities: Floats) -> Floats:
        """Take in a block's link probabilities, and return its pair features."""
        size = len(block.speakers)
        chances = np.rint(probabilities * _GRID) / _GRID
        links, together = np.zeros((size, size), np.float32), np.eye(size, dtype=np.float32) * _GRID
        links[:HISTORY, :HISTORY], together[:HISTORY, :HISTORY] = self._links, self._together
        links[np.arange(HISTORY, size)[:, None], block.candidates] = chances
        for new in range(HISTORY, size):
            window = slice(new - HISTORY, new)
            together[new, window] = together[window, new] = np.rint(links[new, window] @ together[window, window])
        self._links, self._together = links[-HISTORY:, -HISTORY:], together[-HISTORY:, -HISTORY:]
        return stack_columns(_features(block, chances, links, together / _GRID), len(chances))


def _features(block: Block, chances: np.ndarray, links: np.ndarray, together: np.ndarray) -> list[np.ndarray]:
    total, at_last = block.total, block.at_last
    earlier, own = block.earlier.astype(np.float32), block.own.astype(np.float32)
    replies, later = links * block.is_before, together * block.is_before
    size = total(earlier, together)
    earlier_columns = [
        block.by_candidate(together[HISTORY:]),
        links.diagonal()[block.candidates],
        log_scale(size),
        log_scale(total(earlier, later)) * 2,
        log_scale(total(earlier, replies)) * 2,
        log_scale(total(earlier, replies * ~block.same_speaker)) * 2,
        total(own, replies),
        total(own, replies.T),
        at_last(block.own, replies),
        at_last(block.own, replies.T),
        at_last(block.own, together),
        log_scale(total(own, together)),
        log_scale(total(own, later)),
        at_last(block.addressees, together),
        total(block.addressees, replies.T),
        log_scale(total(earlier * block.shared_rarity[HISTORY:], together)),
        log_scale(total(earlier * block.shared_jargon, together)),
        total(earlier * block.topic[HISTORY:], together) / (size + 1) / 16,
    ]
    for column in earlier_columns:
        column[:, 0] = 0  # a message is not earlier than itself
    return [chances, log_scale(chances * _GRID) / 2, *earlier_columns]
