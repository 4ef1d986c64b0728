"""One step of training, and the state that lets a run resume."""

from collections.abc import Callable

import torch
from torch import Tensor

from ..runs import WorkFolder, has_bfloat16
from .network import Network

ADDED_TOKENS_RATE = 5  # times the learning rate
# T5's matrices differ twentyfold in scale, so each learns at a rate in proportion to its own, within these bounds.
USUAL_SCALE = 0.3
SCALES = (0.03, 1.0)


def _relative_scale(weights: Tensor) -> float:
    return float(weights.detach().square().mean().sqrt().clamp(*SCALES)) / USUAL_SCALE


class Optimiser:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._trained = [each for each in network.parameters() if each.requires_grad]
        groups = [
            {"params": [each], "factor": ADDED_TOKENS_RATE if each is network.added else _relative_scale(each)}
            for each in self._trained
        ]
        self._adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.0, fused=True)

    def step(self, loss_of: Callable[[], Tensor], rate: float) -> float:
        device = self._network.added.device
        for group in self._adam.param_groups:
            group["lr"] = rate * group["factor"]
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
            loss = loss_of()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._trained, 1.0, foreach=True)
        self._adam.step()
        self._adam.zero_grad()
        return loss.item()

    def save(self, work: WorkFolder, step: int) -> None:
        state = {"network": self._network.trained_state(), "optimizer": self._adam.state_dict(), "step": step}
        work.save("latest", state)

    def resume(self, work: WorkFolder) -> int:
        """Return the number of steps that are done."""
        if not (saved := work.load("latest")):
            return 0
        self._network.load_state_dict(saved["network"], strict=False)
        self._adam.load_state_dict(saved["optimizer"])
        return saved["step"]
