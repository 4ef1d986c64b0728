"""From pairs to a ranker's folder: make candidates, score them against the references, and fit."""

from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from textaccess.errors import DataError
from textaccess.io.atomic import atomic_path
from textaccess.models.manifest import Manifest
from textaccess.simplify.edits.features import MEASURES
from textaccess.simplify.edits.ranker import WEIGHTS_FILE, Ranker
from textaccess.simplify.simplifier import Simplifier

from ..progress import log
from ..runs import WorkFolder, check_output_folder, choose_device, tune_cpu
from ..simplifier.pairs import fingerprints, pair_source
from ..simplifier.provenance import licence_of
from .examples import Example, Sentence, choose_sentences, make_examples
from .fitting import fit
from .gold import BertScore
from .settings import Settings
from .tuning import baselines, pairwise_accuracy

CHUNK = 100


def train_ranker(
    settings: Settings, out: Path, work_dir: Path, command: str, device: str = "auto", threads: int | None = None
) -> Manifest:
    check_output_folder(out)
    for name in settings.data:
        pair_source(name)
    torch_device = choose_device(device)
    tune_cpu(threads)
    scorer = BertScore(settings.encoder, torch_device)
    own_files = fingerprints(settings.data)
    work = WorkFolder(work_dir, asdict(settings) | own_files)
    sentences = work.stage("sentences", lambda: choose_sentences(settings))
    simplifier = cache(lambda: Simplifier(device=torch_device.type, threads=threads) if settings.neural_share else None)

    def scored(chunk: list[Sentence], neural_share: float) -> list[Example]:
        return make_examples(chunk, scorer, simplifier(), neural_share, settings.length_penalty)

    def examples(part: str, neural_share: float) -> list[Example]:
        found = []
        for start in range(0, len(sentences[part]), CHUNK):
            chunk = sentences[part][start : start + CHUNK]
            found += work.stage(f"{part}-{start}", partial(scored, chunk, neural_share))
            log.info("scored the candidates of %d of %d %s sentences", start + len(chunk), len(sentences[part]), part)
        if not found:
            raise DataError(f"no {part} sentence has two candidates; the data needs more or longer English sentences")
        return found

    training, tuning = examples("training", settings.neural_share), examples("tuning", 1.0)
    rules = sorted({rule for example in training for _, applied, *_ in example["candidates"] for rule in applied})
    weights: dict[str, Any] = fit(training, rules, settings.epochs, settings.seed)
    manifest = Manifest(
        kind="ranker",
        base_model=None,
        training_data=[Path(name).name for name in settings.data],
        licence=licence_of(settings.data),
        command=command,
        settings={"measures": list(MEASURES), "rules": rules, "encoder": settings.encoder},
    )
    with atomic_path(out) as folder:
        folder.mkdir()
        np.savez(folder / WEIGHTS_FILE, **weights)
        manifest.write(folder)
        scorers = {"pairwise_accuracy": Ranker(folder).scores} | {
            f"baseline_{name}": each for name, each in baselines(training).items()
        }
        manifest.tuning_scores = {name: round(pairwise_accuracy(tuning, each), 2) for name, each in scorers.items()}
        manifest.write(folder)
    return manifest
