"""Dropout that is cheap on a CPU, where torch's own takes a quarter of a training step to draw its numbers."""

import torch
from torch import Tensor, nn

_LEVELS = 256


class ByteDropout(nn.Module):
    """One draw of 64 bits decides eight values, so the rate is rounded to a 256th."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self._dropped_levels = min(round(rate * _LEVELS), _LEVELS - 1)

    def forward(self, values: Tensor) -> Tensor:
        if not (self.training and self._dropped_levels):
            return values
        draws = values.new_empty(values.numel() // 8 + 1, dtype=torch.int64).random_(-(2**63), None)
        is_kept = draws.view(torch.uint8)[: values.numel()].view(values.shape) >= self._dropped_levels
        return values * is_kept.to(values.dtype).mul_(_LEVELS / (_LEVELS - self._dropped_levels))
