"""What decides the outcome of a fairseq run."""

from dataclasses import dataclass

CORPUS = "corpus"


@dataclass(frozen=True)
class Settings:
    # Section 2.4.4 of the thesis gives these.
    layers: int = 6
    dim: int = 300
    heads: int = 6  # it says 8, which fairseq refuses since 8 does not divide 300
    ffn_dim: int = 2048
    dropout: float = 0.2
    learning_rate: float = 1e-4
    warm_up: int = 4000
    epochs: int = 20
    # It leaves these open.
    batch_pieces: int = 5000
    vocabulary: int = 10_000
    label_smoothing: float = 0.1
    embeddings: str | None = None  # a .vec or .bin file, or CORPUS
    seed: int = 1
