"""Vary the controls, so that greedy decoding writes different candidates. A seed fixes them for every sentence."""

import random
from itertools import cycle, islice

from textaccess.simplify.levels import softened
from textaccess.simplify.tokens import Controls, within_range

# For each variation in turn: how far it is softened, the change to its length, and whether it asks for a split.
_LADDER = (
    (0.1, -0.05, 1.0), (-0.2, 0.0, 0.0), (0.4, 0.05, None), (-0.5, 0.0, 1.0), (0.3, -0.1, 0.0),
    (-0.2, -0.1, 1.0), (0.6, 0.0, 1.0), (-0.5, 0.1, None), (0.1, -0.15, 0.0),
)  # fmt: skip
JITTER = 0.05


def variations(controls: Controls, count: int, seed: int) -> list[Controls]:
    """The first is `controls` itself."""
    rng = random.Random(seed)
    varied = [controls]
    for share, length, split in islice(cycle(_LADDER), count - 1):
        moved = {
            name: within_range(name, value + length * (name == "nb_chars") + rng.uniform(-JITTER, JITTER))
            for name, value in softened(controls, share).items()
        }
        # A split that was asked for, or ruled out, stays so.
        split = controls.get("split", split)
        varied.append(moved if split is None else moved | {"split": split})
    return varied


def corrected(controls: Controls, wanted: Controls, achieved: Controls, strength: float) -> Controls:
    """Ask for more of what fell short, and less of what went too far."""
    moved = {name: value + strength * (value - achieved[name]) for name, value in wanted.items()}
    return controls | {name: within_range(name, value) for name, value in moved.items()}
