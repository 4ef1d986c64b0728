"""Examples that are drawn once and kept on disk, so that many runs can share the cost of their features."""

import random
from collections.abc import Callable

import numpy as np
import torch

from ..runs import WorkFolder
from .examples import Examples

Draw = Callable[[random.Random, int], list[Examples]]


def from_stored_copies(draw: Draw, count: int, seed: int, store: WorkFolder) -> Draw:
    """Epochs take turns among `count` draws. These are the same for every seed, which only sets their order."""

    def stored(_: random.Random, epoch: int) -> list[Examples]:
        number = (seed + epoch) % count
        name = f"copy-{number}"
        if (found := store.load(name)) is None:
            found = [_packed(examples) for examples in draw(random.Random(name), number)]
            store.save(name, {"examples": found})
        else:
            found = found["examples"]
        return [_unpacked(each) for each in found]

    return stored


def _packed(examples: Examples) -> dict:
    halved = examples.inputs | {"pairs": examples.inputs["pairs"].astype(np.float16)}
    arrays = halved | {"is_parent": examples.is_parent, "in_thread": examples.in_thread}
    return {name: torch.from_numpy(values.copy()) for name, values in arrays.items()} | {"indices": examples.indices}


def _unpacked(packed: dict) -> Examples:
    arrays = {name: values.numpy() for name, values in packed.items() if name != "indices"}
    is_parent, in_thread = arrays.pop("is_parent"), arrays.pop("in_thread")
    return Examples(arrays, packed["indices"], is_parent, in_thread)
