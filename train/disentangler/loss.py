"""The training loss, with the thesis's weights by antecedent distance (section 6.2)."""

from collections.abc import Iterable

import numpy as np
import torch
from torch import Tensor

from .settings import Settings

THREAD_SHARE = Settings.thread_loss


def distance_weights(is_parent: Iterable[np.ndarray], power: float) -> Tensor:
    """Equation 6.1, scaled to a mean of 1 over the examples so that the learning rate keeps its meaning."""
    masks = np.concatenate(list(is_parent))
    counts = np.bincount(masks[masks.any(axis=1)].argmax(axis=1), minlength=masks.shape[1])
    weights = counts.sum() / np.maximum(counts, 1) ** power
    return torch.tensor(weights / np.average(weights, weights=counts), dtype=torch.float32)


def link_losses(
    scores: Tensor,
    is_parent: Tensor,
    in_thread: Tensor,
    weights: Tensor | None = None,
    thread_share: float = THREAD_SHARE,
) -> Tensor:
    """For each annotated message: any gold parent is right, and missing the thread as well costs more."""
    annotated = is_parent.any(dim=1)
    log_chances, is_parent = scores[annotated].log_softmax(dim=1), is_parent[annotated]
    link, thread = (
        -log_chances.masked_fill(~mask, -1e9).logsumexp(dim=1) for mask in (is_parent, in_thread[annotated])
    )
    losses = link + thread_share * thread
    return losses if weights is None else losses * weights[is_parent.int().argmax(dim=1)]
