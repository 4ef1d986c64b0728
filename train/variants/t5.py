"""A variant as a fine-tune of a T5 model."""

from collections.abc import Sequence
from pathlib import Path

import torch

from textaccess.cores import available_cores
from textaccess.io.atomic import atomic_path

from ..runs import WorkFolder, choose_device, tune_cpu
from ..simplifier.batches import sample_pairs
from ..simplifier.convert import convert
from ..simplifier.dataset import Example
from ..simplifier.finetune import checkpoint_steps, finetune
from ..simplifier.network import Network, find_base
from ..simplifier.settings import Settings
from .variant import Variant

USED_SETTINGS = ("base", "steps", "batch_size", "learning_rate", "dropout", "checkpoints", "seed")


class T5Trainer:
    takes_embeddings = False

    def __init__(self, settings: Settings, device: str, threads: int | None) -> None:
        self.base_model: str | None = settings.base
        self.identity = {"network": "t5"} | {name: getattr(settings, name) for name in USED_SETTINGS}
        self._settings, self._threads = settings, threads or available_cores()
        self._device = choose_device(device)
        self._base = find_base(settings.base)

    def train(self, variant: Variant, examples: Sequence[Example], work: WorkFolder) -> list[Path]:
        tune_cpu(self._threads)  # CTranslate2 may have changed the thread count that it shares with torch
        codec = variant.codec(self._base)
        torch.manual_seed(self._settings.seed)
        network = Network(self._base, codec, self._settings.dropout).to(self._device)
        finetune(network, codec, examples, self._settings, work)
        folders = [work.path / f"step-{step}" for step in checkpoint_steps(self._settings)]
        for folder in folders:
            if not folder.exists():
                network.load_state_dict(work.load(folder.name), strict=False)
                with atomic_path(folder) as partial:
                    convert(network, self._base, partial, sample_pairs(examples, codec))
        return folders
