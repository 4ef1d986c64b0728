"""What decides the outcome of a ranker run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    data: tuple[str, ...]
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    sentences: int = 1700
    references: int = 10
    neural_share: float = 0.4
    length_penalty: float = 1.0
    epochs: int = 30
    held_out: int = 300
    seed: int = 1
