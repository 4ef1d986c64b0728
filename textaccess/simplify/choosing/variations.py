"""Vary the controls, so that greedy decoding writes different candidates. A seed fixes them for every sentence."""

import random
from itertools import cycle, islice

from textaccess.simplify.levels import softened
from textaccess.simplify.tokens import Controls, within_range

# For each variation in turn: how far it is softened, and whether it asks for a split.
_LADDER = (
    (0.4, None), (0.0, 0.0), (-0.3, None), (0.7, None), (0.2, 1.0), (0.4, 0.0), (-0.1, 1.0), (-0.3, 0.0), (0.1, None),
)  # fmt: skip
JITTER = 0.1


def variations(controls: Controls, count: int, seed: int) -> list[Controls]:
    """The first is `controls` itself."""
    rng = random.Random(seed)
    varied = [controls]
    for share, split in islice(cycle(_LADDER), count - 1):
        jittered = {
            name: value if name == "split" else within_range(name, value + rng.uniform(-JITTER, JITTER))
            for name, value in softened(controls, share).items()
        }
        varied.append(jittered if split is None else {"split": split} | jittered)
    return varied


def corrected(controls: Controls, wanted: Controls, achieved: Controls, strength: float) -> Controls:
    """Ask for more of what fell short, and less of what went too far."""
    moved = {name: value + strength * (value - achieved[name]) for name, value in wanted.items()}
    return controls | {name: within_range(name, value) for name, value in moved.items()}
