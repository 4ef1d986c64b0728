"""What decides the outcome of a simplifier run."""

from dataclasses import dataclass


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
