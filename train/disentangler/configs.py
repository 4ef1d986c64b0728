"""Named variants of the disentangler, each as the settings that it changes (thesis, sections 5.2 and 6.2)."""

from typing import Any

from .settings import NO_ENCODER

# The thesis gives the encoder, the loss, the patience and the length. The rate and the batch are usual for BERT.
_THESIS: dict[str, Any] = {
    "encoder": "google-bert/bert-base-uncased",
    "mentions": "kept",
    "thread_loss": 0.0,
    "patience": 2,
    "max_tokens": 128,
    "epochs": 10,
    "learning_rate": 2e-5,
    "batch_messages": 4,
}
_STRUCTURED_HEADS = ("lstm", "sma", "gcn", "s4dd")

CONFIGS: dict[str, dict[str, Any]] = {
    "default": {},
    "previous": {"encoder": NO_ENCODER},
    "ff": {"head": "ff", "networks": 1},
    "bc": _THESIS | {"head": "linear"},
    "bm": _THESIS | {"head": "linear", "pooling": "mean"},
    **{head: _THESIS | {"head": head} for head in _STRUCTURED_HEADS},
    **{f"light-{head}": {"head": head, "networks": 1} for head in _STRUCTURED_HEADS},
}
