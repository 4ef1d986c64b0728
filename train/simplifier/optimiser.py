"""One step of training, and the state that lets a run resume."""

from collections.abc import Callable

import torch
from torch import Tensor

from ..runs import WorkFolder, has_bfloat16
from .network import Network

ADDED_TOKENS_RATE = 10  # times the learning rate


class Optimiser:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._layers = [each for each in network.parameters() if each.requires_grad and each is not network.added]
        groups = [{"params": self._layers}, {"params": [network.added]}]
        self._adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.0, fused=True)

    def step(self, loss_of: Callable[[], Tensor], rate: float) -> float:
        device = self._network.added.device
        for group, factor in zip(self._adam.param_groups, (1, ADDED_TOKENS_RATE), strict=True):
            group["lr"] = rate * factor
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
            loss = loss_of()
        loss.backward()
        torch.nn.utils.clip_grad_norm_([*self._layers, self._network.added], 1.0, foreach=True)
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
