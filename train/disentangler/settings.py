"""What decides the outcome of a disentangler run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    train: tuple[str, ...] = ()
    dev: tuple[str, ...] = ()
    init: str | None = None
    word_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    epochs: int = 13
    patience: int = 4
    learning_rate: float = 4e-3
    loss_power: float = 0.0
    seed: int = 1
