"""What decides the outcome of a simplifier run."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from textaccess.errors import UsageError


class Size(NamedTuple):
    """Of an encoder or a decoder."""

    layers: int
    width: int  # of each feed-forward network


def read_size(text: str | None) -> Size | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"([1-9][0-9]*)x([1-9][0-9]*)", text)):
        raise UsageError(f"a size is LAYERSxWIDTH, such as 3x640, not {text!r}")
    return Size(int(found[1]), int(found[2]))


@dataclass(frozen=True)
class Settings:
    data: tuple[str, ...]
    base: str = "google/flan-t5-small"
    steps: int = 2400
    batch_size: int = 24
    learning_rate: float = 1e-3
    dropout: float = 0.0
    mask_share: float = 0.2
    distil_sentences: int = 4000
    held_out: int = 300
    checkpoints: int = 6
    seed: int = 1
    init: str | None = None
    rewrites: bool = False
    augment: bool = False
    copy_control: bool = True
    copy_task: float = 0.0
    encoder: str | None = None
    decoder: str | None = None
