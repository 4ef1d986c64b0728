"""From pairs to a model folder: clean, fine-tune, distil, choose the defaults, and convert."""

import math
import random
from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import torch

from textaccess.cores import available_cores
from textaccess.io.atomic import atomic_path
from textaccess.models.manifest import Manifest
from textaccess.simplify.codec import SENTENCEPIECE_FILE, Codec

from ..progress import log
from ..runs import WorkFolder, check_output_folder, choose_device, tune_cpu
from .augmentation import augmented_examples
from .batches import Encoded, epoch_batches, sample_pairs
from .convert import convert
from .dataset import Example, build_dataset
from .distil import consensus_examples, unreferenced_sentences, with_originals
from .finetune import checkpoint_steps, finetune
from .merging import shrink
from .network import Network, find_base
from .pairs import fingerprints, pair_source
from .provenance import starting_model, written_manifest
from .settings import Settings, read_size
from .shortlist import choose_shortlist
from .tuning import CONDITIONS, START, Tuner

DISTIL_EPOCHS = 1.4
TEACHING_CHUNK = 500
MERGING_PAIRS = 700


def train_simplifier(
    settings: Settings,
    out: Path,
    work_dir: Path,
    command: str,
    device: str = "auto",
    threads: int | None = None,
) -> Manifest:
    check_output_folder(out)
    for name in settings.data:
        pair_source(name)
    run = _Run(settings, work_dir, device, threads or available_cores())
    best = run.distilled(run.fine_tuned())
    with atomic_path(out) as folder:
        tuner = run.tuner(best, folder)
        defaults = (
            run.work.stage("defaults", tuner.search) if run.init is None else run.init.setting("levels")["standard"]
        )
        manifest = written_manifest(settings, command, run.init, run.conditions, defaults, best, tuner.scores(defaults))
        manifest.write(folder)
    return manifest


class _Run:
    """Each stage starts from a checkpoint's name and returns the best one so far."""

    def __init__(self, settings: Settings, work_dir: Path, device: str, threads: int) -> None:
        self._settings, self._threads, self._device = settings, threads, choose_device(device)
        tune_cpu(threads)
        sizes = read_size(settings.encoder), read_size(settings.decoder)
        self._base = find_base(settings.base)
        self.init = starting_model(settings)
        files = fingerprints(settings.data)
        self.work = WorkFolder(work_dir, asdict(settings) | files | (self.init.manifest.files if self.init else {}))
        dataset = self.work.stage(
            "dataset",
            partial(
                build_dataset, settings.data, settings.held_out, settings.mask_share, settings.seed, settings.rewrites
            ),
        )
        self._held_out, self._examples = dataset["tuning"], self._as_asked(dataset["examples"])
        # The model is told only what it has been taught.
        known = {name for example in self._examples for name in example["controls"]}
        self.conditions = {name: value for name, value in CONDITIONS.items() if name in known}

        torch.manual_seed(settings.seed)
        self._network = Network(self._base, Codec(self._base / SENTENCEPIECE_FILE), settings.dropout)
        if self.init:
            self._network.start_from(self.init.folder)
        if settings.copy_task:
            self._network.add_copy_task(settings.copy_task)
        self._network.shortlist = choose_shortlist(dataset["examples"], self._network.codec)
        self._network.to(self._device)
        if any(sizes):
            log.info("merging layers")
            shrink(self._network, *sizes, self._merging_sample())

    def _merging_sample(self) -> list[list[Encoded]]:
        drawn = random.Random(self._settings.seed).sample(self._examples, min(len(self._examples), MERGING_PAIRS))
        return epoch_batches([each | {"share": 1.0} for each in drawn], self._network.codec, 32, "merging")

    def _as_asked(self, examples: list[Example]) -> list[Example]:
        if self._settings.augment:
            examples = examples + self.work.stage("augmented", partial(augmented_examples, examples))
        for example in examples if not self._settings.copy_control else ():
            del example["controls"]["copy"]
        return examples

    def fine_tuned(self) -> str:
        if not self._settings.steps:
            self.work.save("step-0", self._network.trained_state())
            return "step-0"
        finetune(self._network, self._network.codec, self._examples, self._settings, self.work)
        return self._best(f"step-{step}" for step in reversed(checkpoint_steps(self._settings)))

    def distilled(self, start: str) -> str:
        settings = self._settings
        sentences = unreferenced_sentences(self._examples, settings.distil_sentences, settings.seed)
        if sentences:
            self._convert(start, self.work.path / "converted")
        taught = []
        # In chunks, which a resumed run need not repeat.
        for at in range(0, len(sentences), TEACHING_CHUNK):
            chunk = sentences[at : at + TEACHING_CHUNK]
            arguments = (chunk, self.conditions | START, settings.seed + at, self._device.type, self._threads)
            taught += self.work.stage(
                f"taught-{at}", partial(consensus_examples, self.work.path / "converted", *arguments)
            )
            log.info("chose among tries for %d of %d sentences", at + len(chunk), len(sentences))
        if not taught:
            return start
        examples = with_originals(taught, self._examples, settings.seed)
        steps = math.ceil(DISTIL_EPOCHS * sum(example["share"] for example in examples) / settings.batch_size)
        second = replace(settings, steps=steps, learning_rate=settings.learning_rate / 2, checkpoints=1)
        tune_cpu(self._threads)  # CTranslate2 has changed the thread count that it shares with torch
        finetune(self._network, self._network.codec, examples, second, self.work.inner("distilled"))
        return self._best((f"distilled/step-{steps}", start))

    def tuner(self, checkpoint: str, folder: Path) -> Tuner:
        self._convert(checkpoint, folder)
        return Tuner(folder, self._held_out, self.conditions, self._device.type, self._threads)

    def _convert(self, checkpoint: str, folder: Path) -> None:
        log.info("converting %s", checkpoint)
        self._network.load_state_dict(self.work.load(checkpoint), strict=False)
        convert(self._network, self._base, folder, sample_pairs(self._examples, self._network.codec))

    def _best(self, checkpoints: Iterable[str]) -> str:
        def sari(checkpoint: str) -> float:
            return self.tuner(checkpoint, self.work.path / "converted").sari(START)

        names = list(checkpoints)
        return (
            max(names, key=lambda name: self.work.stage(f"{name}-sari", partial(sari, name))) if names[1:] else names[0]
        )
