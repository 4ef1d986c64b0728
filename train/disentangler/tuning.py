"""Calibrate the confidence and choose how to decode, on the dev logs."""

from collections.abc import Sequence
from itertools import product
from statistics import mean

import numpy as np
import torch

from textaccess.chat.linker.decoding import Decoding
from textaccess.chat.linker.features import Floats
from textaccess.chat.linker.previous import previous_scores
from textaccess.chat.linker.workers import Network
from textaccess.metrics.links import Threading
from textaccess.metrics.threads import count_logs, reduce_counts

from .examples import Examples, predicted_parents
from .logs import AnnotatedLog
from .loss import link_losses

TEMPERATURES = np.arange(0.7, 1.61, 0.05).round(2).tolist()
START_WEIGHTS = (1.0, 0.8, 0.6, 0.45, 1.25)
THREAD_WEIGHTS = (0.0, 0.25, 0.5, 1.0)


def pooled_scores(logs: Sequence[tuple[Threading, Threading]]) -> dict[str, float]:
    """A manifest's scores, from each log's prediction and gold."""
    predicted, gold = ({str(number): log for number, log in enumerate(side)} for side in zip(*logs, strict=True))
    scored = reduce_counts(count_logs(predicted, gold).sum(axis=0))
    return {name: round(scored[name], 2) for name in ("link_f1", "vi", "exact_f1", "tc")}


class DevSet:
    """The dev logs, scored once."""

    def __init__(
        self, copies: Sequence[tuple[AnnotatedLog, list[Examples]]], network: Network, scores_context: bool = True
    ) -> None:
        """A costly network may skip the context, where each message then starts a thread."""

        def scores(examples: Examples) -> Floats:
            if scores_context or examples.is_parent.any():
                return network(examples.inputs)
            return previous_scores(np.zeros(len(examples.indices), bool))

        self._copies = [(log, examples, list(map(scores, examples))) for log, examples in copies]

    def best_decoding(self) -> Decoding:
        temperature = min(TEMPERATURES, key=self._log_loss)
        choices = [Decoding(temperature, *weights) for weights in product(START_WEIGHTS, THREAD_WEIGHTS)]
        return max(choices, key=lambda decoding: mean(self.scores(decoding).values()))

    def scores(self, decoding: Decoding) -> dict[str, float]:
        return pooled_scores(
            [
                (Threading.from_parents(predicted_parents(log.parents, examples, scores, decoding)), log.gold)
                for log, examples, scores in self._copies
            ]
        )

    def _log_loss(self, temperature: float) -> float:
        losses = [
            link_losses(*map(torch.from_numpy, (own / temperature, each.is_parent, each.is_parent)))
            for _, examples, scores in self._copies
            for each, own in zip(examples, scores, strict=True)
        ]
        return float(torch.cat(losses).mean())
