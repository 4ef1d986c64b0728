"""Fit the network with the slides' pairwise hinge loss."""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence

from textaccess.simplify.edits.features import MEASURES, candidate_features

from .examples import Example, candidates_of

HIDDEN_UNITS = 32
BATCH_SENTENCES = 32
LEARNING_RATE = 0.01
WEIGHT_DECAY = 0.05
# Length explains most of the gold order. At equal strength, the other features mostly fit noise.
COMPRESSION_GAIN, OTHER_GAIN = 4.0, 0.1


def hinge_loss(scores: torch.Tensor, gold: torch.Tensor, is_real: torch.Tensor) -> torch.Tensor:
    """Each row is a sentence. Its pairs are summed and divided by the square of its number of candidates."""
    order = torch.sign(gold[:, :, None] - gold[:, None, :])
    margins = torch.relu(1 - order * (scores[:, :, None] - scores[:, None, :]))
    counted = is_real[:, :, None] & is_real[:, None, :] & (order != 0)
    return ((margins * counted).sum(dim=(1, 2)) / is_real.sum(dim=1) ** 2).mean()


def fit(examples: Sequence[Example], rules: Sequence[str], epochs: int, seed: int) -> dict[str, np.ndarray]:
    """The weights, under the names that `Ranker` reads. This takes seconds, so it runs on the CPU."""
    rows = [torch.from_numpy(candidate_features(each["source"], candidates_of(each), rules)) for each in examples]
    mean, scale = torch.cat(rows).mean(dim=0), torch.cat(rows).std(dim=0).clamp(min=1e-2)
    scale[len(MEASURES) :] = 1  # or a rare rule would be a huge input
    scale /= torch.where(torch.arange(len(scale)) == MEASURES.index("compression"), COMPRESSION_GAIN, OTHER_GAIN)
    features = (pad_sequence(rows, batch_first=True) - mean) / scale
    gold = pad_sequence([torch.tensor(each["gold"]) for each in examples], batch_first=True)
    is_real = pad_sequence([torch.ones(len(each), dtype=torch.bool) for each in rows], batch_first=True)

    torch.manual_seed(seed)
    hidden, output = torch.nn.Linear(len(mean), HIDDEN_UNITS), torch.nn.Linear(HIDDEN_UNITS, 1, bias=False)
    network = torch.nn.Sequential(hidden, torch.nn.ReLU(), output)
    optimizer = torch.optim.AdamW(network.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, epochs)
    for _ in range(epochs):
        for batch in torch.randperm(len(examples)).split(BATCH_SENTENCES):
            optimizer.zero_grad()
            hinge_loss(network(features[batch]).squeeze(-1), gold[batch], is_real[batch]).backward()
            optimizer.step()
        schedule.step()
    weights = {"mean": mean, "scale": scale, "hidden": hidden.weight.T, "bias": hidden.bias, "output": output.weight[0]}
    return {name: each.detach().contiguous().numpy() for name, each in weights.items()}
