"""Vary the controls, so that greedy decoding writes different candidates. A seed fixes them for every sentence."""

import random
from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from textaccess.simplify.levels import softened
from textaccess.simplify.tokens import Controls, within_range


class Rung(NamedTuple):
    softening: float
    length: float  # added after the softening, and so is the next
    word_rank: float
    split: float | None


# Near the controls and on every side of them, for finding the candidate nearest to a target.
NEARBY = (
    Rung(0.1, -0.05, 0.0, 1.0), Rung(-0.2, 0.0, 0.0, 0.0), Rung(0.4, 0.05, 0.0, None),
    Rung(-0.5, 0.0, 0.0, 1.0), Rung(0.3, -0.1, 0.0, 0.0), Rung(-0.2, -0.1, 0.0, 1.0),
    Rung(0.6, 0.0, 0.0, 1.0), Rung(-0.5, 0.1, 0.0, None), Rung(0.1, -0.15, 0.0, 0.0),
)  # fmt: skip
# For a consensus: two gentle candidates, which are mostly sound, to each bold one, which lends them its edits.
CONTRASTING = (
    Rung(0.5, -0.1, -0.1, 1.0), Rung(-1.0, 0.2, 0.2, 1.0), Rung(0.5, -0.2, 0.05, 0.0),
    Rung(0.5, 0.05, -0.3, 1.0), Rung(-1.0, 0.1, 0.35, 0.0), Rung(0.5, -0.2, -0.3, 1.0),
    Rung(0.5, -0.1, -0.3, 0.0), Rung(-1.0, 0.35, 0.0, 1.0), Rung(0.5, 0.05, 0.05, 1.0),
)  # fmt: skip
JITTER = 0.05


def variations(controls: Controls, count: int, seed: int, ladder: Sequence[Rung]) -> list[Controls]:
    """The first is `controls` itself."""
    rng = random.Random(seed)
    varied = [controls]
    for rung in islice(cycle(ladder), count - 1):
        added = {"nb_chars": rung.length, "word_rank": rung.word_rank}
        moved = {
            name: within_range(name, value + added.get(name, 0) + rng.uniform(-JITTER, JITTER))
            for name, value in softened(controls, rung.softening).items()
        }
        # A split that was asked for, or ruled out, stays so.
        split = controls.get("split", rung.split)
        varied.append(moved if split is None else moved | {"split": split})
    return varied


def corrected(controls: Controls, wanted: Controls, achieved: Controls, strength: float) -> Controls:
    """Ask for more of what fell short, and less of what went too far."""
    moved = {name: value + strength * (value - achieved[name]) for name, value in wanted.items()}
    return controls | {name: within_range(name, value) for name, value in moved.items()}
