"""From pairs to a model folder: clean, fine-tune, choose a checkpoint, distil, search the defaults, convert."""

import math
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import torch

from textaccess.cores import available_cores
from textaccess.corpora.catalog import find_corpus
from textaccess.io.atomic import atomic_path
from textaccess.io.download import sha256_of
from textaccess.models.manifest import Manifest
from textaccess.simplify.codec import SENTENCEPIECE_FILE, Codec
from textaccess.simplify.controls import DEFINITIONS
from textaccess.simplify.tokens import Controls

from ..progress import log
from ..runs import WorkFolder, check_output_folder, choose_device, tune_cpu
from .convert import convert
from .dataset import Example, build_dataset
from .distil import consensus_examples, unreferenced_sentences, with_originals
from .finetune import checkpoint_steps, finetune
from .network import Network, find_base
from .pairs import NAMED, pair_source
from .settings import Settings
from .tuning import CONDITIONS, START, Tuner, levels_around

DISTIL_EPOCHS = 1.4
TEACHING_CHUNK = 500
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
    threads = threads or available_cores()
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
    known = {name for example in dataset["examples"] for name in example["controls"]}
    conditions = {name: value for name, value in CONDITIONS.items() if name in known}

    def tuner_for(checkpoint: str, folder: Path) -> Tuner:
        log.info("converting %s", checkpoint)
        network.load_state_dict(work.load(checkpoint), strict=False)
        convert(network, base, folder)
        return Tuner(folder, dataset["tuning"], conditions, device, threads)

    def checkpoint_sari(checkpoint: str) -> float:
        return work.stage(f"{checkpoint}-sari", lambda: tuner_for(checkpoint, work_dir / "converted").sari(START))

    best = max((f"step-{step}" for step in reversed(checkpoint_steps(settings))), key=checkpoint_sari)
    tuner_for(best, work_dir / "converted")
    taught = _teach(dataset["examples"], conditions | START, settings, work, torch_device.type, threads)
    if taught:
        examples = with_originals(taught, dataset["examples"], settings.seed)
        steps = math.ceil(DISTIL_EPOCHS * sum(example["share"] for example in examples) / settings.batch_size)
        second = replace(settings, steps=steps, learning_rate=settings.learning_rate / 2, checkpoints=1)
        tune_cpu(threads)  # CTranslate2 has changed the thread count that it shares with torch
        finetune(network, codec, examples, second, work.inner("distilled"))
        best = max((f"distilled/step-{steps}", best), key=checkpoint_sari)

    with atomic_path(out) as folder:
        tuner = tuner_for(best, folder)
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
                "checkpoint": best,
            },
            tuning_scores=tuner.scores(defaults),
        )
        manifest.write(folder)
    return manifest


def _teach(
    examples: list[Example], controls: Controls, settings: Settings, work: WorkFolder, device: str, threads: int
) -> list[Example]:
    """The converted model's best tries, in chunks that a resumed run need not repeat."""
    sentences = unreferenced_sentences(examples, settings.distil_sentences, settings.seed)
    taught = []
    for start in range(0, len(sentences), TEACHING_CHUNK):
        chunk, seed = sentences[start : start + TEACHING_CHUNK], settings.seed + start
        write = partial(consensus_examples, work.path / "converted", chunk, controls, seed, device, threads)
        taught += work.stage(f"taught-{start}", write)
        log.info("chose among tries for %d of %d sentences", start + len(chunk), len(sentences))
    return taught


def _licence(data: tuple[str, ...]) -> str:
    corpora = [find_corpus(name) for name in data if name in NAMED]
    terms = [f"{corpus.name}: {corpus.licence}" for corpus in corpora]
    terms += [f"{Path(name).name}: its owner's terms" for name in data if name not in NAMED]
    warning = "" if all(corpus.commercial_use for corpus in corpora) else "Non-commercial use only. "
    return f"{warning}The weights inherit the terms of the base model and of the data ({'; '.join(terms)})."
