"""Train a variant, choose its checkpoint by SARI (section 2.4.3), and write its model folder."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any, Protocol

from textaccess.io.atomic import atomic_path
from textaccess.metrics.sari import corpus_sari
from textaccess.models.manifest import Manifest
from textaccess.simplify.codec import STAND_INS
from textaccess.simplify.controls import DEFINITIONS
from textaccess.simplify.levels import softened

from ..progress import log
from ..runs import WorkFolder
from ..simplifier.dataset import Example
from ..simplifier.provenance import licence_of
from .data import ReferenceSets, TrainingData
from .decoding import Outputs, decode, outputs_for
from .variant import Variant

# How far each level lies from the thesis's controls, toward a plain copy.
LEVEL_SHARES = {"light": 0.5, "standard": 0.0, "strong": -0.5}


class Trainer(Protocol):
    """A kind of network. Making one checks that all it needs is there."""

    base_model: str | None
    takes_embeddings: bool
    identity: dict[str, Any]  # all that decides its models

    def train(self, variant: Variant, examples: Sequence[Example], work: WorkFolder) -> list[Path]:
        """Train, or carry on. Return the checkpoints in order, each a CTranslate2 folder with its pieces."""


@dataclass(frozen=True)
class Experiment:
    trainer: Trainer
    data: TrainingData
    valid: ReferenceSets
    command: str
    device: str
    threads: int | None

    def write_model(self, variant: Variant, out: Path, work: WorkFolder) -> Outputs:
        """Return what the chosen checkpoint makes of the valid sentences."""
        checkpoints = self.trainer.train(variant, self.data.examples(variant), work)
        outputs = {folder: self._valid_outputs(folder, variant, work) for folder in checkpoints}
        scores = {folder: self._scores(folder, outputs[folder]) for folder in checkpoints}
        best = max(reversed(checkpoints), key=lambda folder: fmean(scores[folder].values()))
        with atomic_path(out) as folder:
            shutil.copytree(best, folder)
            self._manifest(variant, best.name, scores[best]).write(folder)
        return outputs[best]

    def decode(self, folder: Path, variant: Variant, sets: ReferenceSets) -> Outputs:
        sources = (source for each in sets.values() for source in each.sources)
        return decode(folder, variant, sources, self.data.tagger, self.device, self.threads)

    def _valid_outputs(self, folder: Path, variant: Variant, work: WorkFolder) -> Outputs:
        return work.stage(f"{folder.name}-outputs", lambda: self.decode(folder, variant, self.valid))

    def _scores(self, folder: Path, outputs: Outputs) -> dict[str, float]:
        scores = {
            name: round(corpus_sari(each.sources, outputs_for(each.sources, outputs), each.references).sari, 2)
            for name, each in self.valid.items()
        }
        log.info("SARI of %s: %s", folder.name, scores)
        return scores

    def _manifest(self, variant: Variant, checkpoint: str, scores: dict[str, float]) -> Manifest:
        return Manifest(
            kind="simplifier",
            base_model=self.trainer.base_model,
            training_data=[Path(name).name for name in self.data.names],
            licence=licence_of(tuple(self.data.names)),
            command=self.command,
            settings={
                "controls": {name: DEFINITIONS[name] for name in variant.controls},
                "levels": {level: softened(variant.values(), share) for level, share in LEVEL_SHARES.items()},
                "conditions": {},
                "stand_ins": STAND_INS,
                "checkpoint": checkpoint,
                "ner": variant.ner,
                "pretrained_embeddings": variant.pretrained,
            },
            tuning_scores=scores,
        )
