"""Calibrate the confidence and choose how to decode, on the dev logs."""

from collections.abc import Sequence
from itertools import product
from statistics import mean

import numpy as np
import torch

from textaccess.chat.linker.decoding import Decoding
from textaccess.chat.linker.scoring import Network
from textaccess.metrics.links import Threading
from textaccess.metrics.threads import count_logs, reduce_counts

from .examples import Examples, predicted_parents
from .logs import AnnotatedLog
from .loss import link_losses

TEMPERATURES = np.arange(0.7, 1.61, 0.05).round(2).tolist()
START_WEIGHTS = (1.0, 0.8, 0.6, 0.45, 1.25)
THREAD_WEIGHTS = (0.0, 0.25, 0.5, 1.0)


class DevSet:
    """The dev logs, each with and without its mentions, scored once."""

    def __init__(self, copies: Sequence[tuple[AnnotatedLog, list[Examples]]], network: Network) -> None:
        self._copies = [(log, examples, [network(each.inputs) for each in examples]) for log, examples in copies]

    def best_decoding(self) -> Decoding:
        temperature = min(TEMPERATURES, key=self._log_loss)
        choices = [Decoding(temperature, *weights) for weights in product(START_WEIGHTS, THREAD_WEIGHTS)]
        return max(choices, key=lambda decoding: mean(self.scores(decoding).values()))

    def scores(self, decoding: Decoding) -> dict[str, float]:
        predicted, gold = {}, {}
        for number, (log, examples, scores) in enumerate(self._copies):
            predicted[str(number)] = Threading.from_parents(predicted_parents(log.parents, examples, scores, decoding))
            gold[str(number)] = log.gold
        scored = reduce_counts(count_logs(predicted, gold).sum(axis=0))
        return {name: round(scored[name], 2) for name in ("link_f1", "vi", "exact_f1", "tc")}

    def _log_loss(self, temperature: float) -> float:
        losses = [
            link_losses(*map(torch.from_numpy, (own / temperature, each.is_parent, each.is_parent)))
            for _, examples, scores in self._copies
            for each, own in zip(examples, scores, strict=True)
        ]
        return float(torch.cat(losses).mean())
