"""From pairs to the model folder of one variant."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from textaccess.models.manifest import Manifest, read_manifest

from ..runs import WorkFolder, check_output_folder
from ..simplifier.pairs import fingerprints
from ..variants.data import TrainingData
from ..variants.recipe import Experiment
from ..variants.variant import Variant
from .settings import Settings
from .trainer import FairseqTrainer


def train_fairseq(
    settings: Settings,
    variant: Variant,
    names: Sequence[str],
    tagger: str,
    held_out: int,
    out: Path,
    work_dir: Path,
    command: str,
    device: str = "auto",
    threads: int | None = None,
) -> Manifest:
    check_output_folder(out)
    about_data = {"data": names, "tagger": tagger, "held_out": held_out} | fingerprints(names)
    trainer = FairseqTrainer(settings, device, threads)
    work = WorkFolder(work_dir, trainer.identity | asdict(variant) | about_data)
    data = TrainingData(names, tagger, settings.seed, work, held_out, reserved=[])
    Experiment(trainer, data, data.held_out(), command, device, threads).write_model(variant, out, work)
    return read_manifest(out)
