"""The score that the ranker learns to follow: BERTScore (Zhang et al., 2020) times a penalty for the wrong length."""

import math
from collections.abc import Sequence

import torch

from ..encoders import load_encoder

BATCH_TEXTS = 64
MAX_PIECES = 128


class BertScore:
    """F1 over the encoder's last layer, without idf weights or rescaling."""

    def __init__(self, encoder: str, device: torch.device) -> None:
        self._tokenizer, model = load_encoder(encoder, "name another with --encoder")
        self._model = model.to(device)
        self._device = device

    def embed(self, texts: Sequence[str]) -> dict[str, torch.Tensor]:
        """A unit vector for each word piece of each text."""
        ordered = sorted(dict.fromkeys(texts), key=len)
        vectors = {}
        for start in range(0, len(ordered), BATCH_TEXTS):
            chunk = ordered[start : start + BATCH_TEXTS]
            batch = self._tokenizer(
                chunk,
                padding=True,
                truncation=True,
                max_length=MAX_PIECES,
                return_special_tokens_mask=True,
                return_tensors="pt",
            ).to(self._device)
            is_word = ~batch.pop("special_tokens_mask").bool()
            with torch.inference_mode():
                states = torch.nn.functional.normalize(self._model(**batch).last_hidden_state, dim=-1)
            vectors.update({text: states[row][is_word[row]] for row, text in enumerate(chunk)})
        return vectors


def f1(candidate: torch.Tensor, reference: torch.Tensor) -> float:
    similarity = candidate @ reference.T
    if not similarity.numel():
        return 0.0
    precision, recall = similarity.amax(dim=1).mean().item(), similarity.amax(dim=0).mean().item()
    return 2 * precision * recall / (precision + recall) if precision > 0 < recall else 0.0


def length_penalty(source: str, candidate: str, reference: str, weight: float) -> float:
    return math.exp(-weight * abs(len(candidate) - len(reference)) / len(source))
