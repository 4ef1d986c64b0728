"""Train and score each cell in turn. A finished cell is never trained again."""

import shutil
from collections.abc import Collection
from dataclasses import asdict, dataclass
from pathlib import Path

from textaccess.errors import UsageError
from textaccess.io.atomic import atomic_path
from textaccess.models.manifest import MANIFEST_FILE

from ..progress import log
from ..runs import WorkFolder, check_output_folder
from ..simplifier.pairs import fingerprints
from ..variants.data import ReferenceSets, TrainingData
from ..variants.decoding import Outputs, outputs_for
from ..variants.recipe import Experiment, Trainer
from .cells import CELLS
from .scoring import Scorer, load_split

# cell -> set -> score's name -> value
Table = dict[str, dict[str, dict[str, float]]]


@dataclass(frozen=True)
class Grid:
    data: tuple[str, ...]
    valid_sentences: int | None = None
    tagger: str = "spacy"
    seed: int = 1


def run_grid(
    grid: Grid,
    trainer: Trainer,
    cells: Collection[str],
    with_test: bool,
    out: Path,
    work_dir: Path,
    command: str,
    device: str = "auto",
    threads: int | None = None,
) -> Table:
    """Leave in `out` a model folder for each cell, and its outputs as CELL.SET.txt. No `cells` means all."""
    chosen = _chosen_cells(cells, trainer)
    if out.is_file():
        raise UsageError(f"{out} is a file; name a folder with --out")
    for name in chosen:
        check_output_folder(out / name)
    own_files = fingerprints(grid.data)
    valid, test = load_split("valid", grid.valid_sentences), load_split("test")
    out.mkdir(parents=True, exist_ok=True)
    work = WorkFolder(work_dir, trainer.identity | asdict(grid) | own_files)
    reserved = [source for each in (valid | test).values() for source in each.sources]
    data = TrainingData(grid.data, grid.tagger, grid.seed, work, held_out=0, reserved=reserved)
    experiment = Experiment(trainer, data, valid, command, device, threads)

    scored = test | valid if with_test else valid
    scorers = {name: Scorer(each, data.tagger) for name, each in sorted(scored.items())}
    table: Table = {}
    for number, name in enumerate(chosen, 1):
        log.info("cell %d of %d: %s", number, len(chosen), CELLS[name].label)
        outputs = _run_cell(name, experiment, test if with_test else {}, out / name, work)
        table[name] = {own: scorer.score(name, outputs, CELLS[name].baseline) for own, scorer in scorers.items()}
        for own, each in scored.items():
            with atomic_path(out / f"{name}.{own}.txt") as partial:
                partial.write_text("".join(f"{text}\n" for text in outputs_for(each.sources, outputs)), "utf-8")
    return table


def _chosen_cells(asked: Collection[str], trainer: Trainer) -> list[str]:
    possible = [name for name, cell in CELLS.items() if trainer.takes_embeddings or not cell.variant.pretrained]
    if impossible := [name for name in asked if name not in possible]:
        raise UsageError(f"this network has no cell {impossible[0]}; choose from {', '.join(possible)}")
    return [name for name in possible if name in asked or not asked]


def _run_cell(name: str, experiment: Experiment, test: ReferenceSets, folder: Path, work: WorkFolder) -> Outputs:
    variant = CELLS[name].variant
    if not (folder / MANIFEST_FILE).is_file():
        for split in ("valid", "test"):
            (work.path / f"{name}-{split}.json").unlink(missing_ok=True)
    outputs = work.stage(f"{name}-valid", lambda: experiment.write_model(variant, folder, work.inner(name)))
    shutil.rmtree(work.path / name, ignore_errors=True)  # the checkpoints of a full grid would fill a disk
    return outputs | (work.stage(f"{name}-test", lambda: experiment.decode(folder, variant, test)) if test else {})
