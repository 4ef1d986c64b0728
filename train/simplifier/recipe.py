"""From pairs to a model folder: clean, fine-tune, choose a checkpoint, search the defaults, convert."""

from dataclasses import asdict
from pathlib import Path

import torch

from textaccess.corpora.catalog import find_corpus
from textaccess.io.atomic import atomic_path
from textaccess.io.download import sha256_of
from textaccess.models.manifest import Manifest
from textaccess.simplify.codec import SENTENCEPIECE_FILE, Codec
from textaccess.simplify.controls import DEFINITIONS

from ..progress import log
from ..runs import WorkFolder, check_output_folder, choose_device, tune_cpu
from .convert import convert
from .dataset import build_dataset
from .finetune import checkpoint_steps, finetune
from .network import Network, find_base
from .pairs import NAMED, pair_source
from .settings import Settings
from .tuning import CONDITIONS, START, Tuner, levels_around

CONDITION_DEFINITIONS = {
    "faithful": "1 if the pair passes the guard with nothing dropped, else 0",
    "agreement": "rank, from 0 to 1, of the simple side's SARI against its source's other references",
}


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
    torch_device = choose_device(device)
    tune_cpu(threads)
    base = find_base(settings.base)
    own_files = {name: sha256_of(Path(name)) for name in settings.data if name not in NAMED}
    work = WorkFolder(work_dir, asdict(settings) | own_files)

    dataset = work.stage(
        "dataset", lambda: build_dataset(settings.data, settings.held_out, settings.mask_share, settings.seed)
    )
    codec = Codec(base / SENTENCEPIECE_FILE)
    torch.manual_seed(settings.seed)
    network = Network(base, codec, settings.dropout).to(torch_device)
    finetune(network, codec, dataset["examples"], settings, work)
    # The model is told only what it has been taught.
    taught = {name for example in dataset["examples"] for name in example["controls"]}
    conditions = {name: value for name, value in CONDITIONS.items() if name in taught}

    def tuner_for(step: int, folder: Path) -> Tuner:
        log.info("converting step %d", step)
        network.load_state_dict(work.load(f"step-{step}"), strict=False)
        convert(network, base, folder)
        return Tuner(folder, dataset["tuning"], conditions, device, threads)

    def checkpoint_sari(step: int) -> float:
        return work.stage(f"sari-{step}", lambda: tuner_for(step, work_dir / "converted").sari(START))

    best_step = max(reversed(checkpoint_steps(settings)), key=checkpoint_sari)
    with atomic_path(out) as folder:
        tuner = tuner_for(best_step, folder)
        defaults = work.stage("defaults", tuner.search)
        manifest = Manifest(
            kind="simplifier",
            base_model=settings.base,
            training_data=[Path(name).name for name in settings.data],
            licence=_licence(settings.data),
            command=command,
            settings={
                "controls": DEFINITIONS | CONDITION_DEFINITIONS,
                "levels": levels_around(defaults),
                "conditions": conditions,
                "stand_ins": codec.stand_ins,
                "step": best_step,
            },
            tuning_scores=tuner.scores(defaults),
        )
        manifest.write(folder)
    return manifest


def _licence(data: tuple[str, ...]) -> str:
    corpora = [find_corpus(name) for name in data if name in NAMED]
    terms = [f"{corpus.name}: {corpus.licence}" for corpus in corpora]
    terms += [f"{Path(name).name}: its owner's terms" for name in data if name not in NAMED]
    warning = "" if all(corpus.commercial_use for corpus in corpora) else "Non-commercial use only. "
    return f"{warning}The weights inherit the terms of the base model and of the data ({'; '.join(terms)})."
