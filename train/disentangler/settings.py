"""What decides the outcome of a disentangler run."""

from dataclasses import dataclass

LIGHT, NO_ENCODER = "light", "none"
HEAD_NAMES = ("context", "linear", "ff", "lstm", "sma", "gcn", "s4dd")
POOLINGS = ("cls", "mean")
MENTIONS = ("varied", "kept", "stripped")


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
    encoder: str = LIGHT  # or a BERT-like model, or NO_ENCODER for the previous-message baseline
    head: str = "context"
    networks: int = 2
    pooling: str = "cls"
    max_tokens: int = 128
    mentions: str = "varied"
    thread_loss: float = 0.6
    batch_messages: int = 128
    max_lines: int | None = None
    copies: int | None = None


@dataclass(frozen=True)
class EnsembleSettings:
    models: tuple[str, ...]
    by: tuple[str, ...] = ()
    share: float | None = None
    combine: str = "vote"
    dev: tuple[str, ...] = ()
    mentions: str = "varied"
    max_lines: int | None = None
