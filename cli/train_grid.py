"""`ta train grid`"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from textaccess.errors import require_extra
from textaccess.train.fairseq.settings import CORPUS
from textaccess.train.fairseq.settings import Settings as FairseqSettings
from textaccess.train.grid.cells import CELLS
from textaccess.train.simplifier.settings import Settings as T5Settings

from . import options
from .reports import print_json, print_table
from .train import setting_option, start_run
from .train_fairseq import data_argument, network_options

_t5_setting = partial(setting_option, T5Settings)
_grid_options = options.stacked(
    click.option("--cell", multiple=True, type=click.Choice(list(CELLS)), help="Run only this cell; repeatable."),
    click.option(
        "--valid-sentences",
        type=click.IntRange(1),
        metavar="N",
        help="Use only the first N valid sentences, so that the others may be trained on.  [default: all 2,000]",
    ),
    click.option("--no-test", is_flag=True, help="Leave out the columns of the test sets."),
    options.tagger,
    options.as_json,
    click.option("--out", type=click.Path(path_type=Path), required=True, help="The folder for models and outputs."),
    click.option("--work-dir", type=click.Path(path_type=Path), help="Where progress is kept.  [default: OUT.work]"),
    options.device,
    options.threads,
)

command = click.Group(
    "grid",
    help="""Train the models of the thesis's Tables 2.1 and 2.2, and print their BLEU and SARI.

    Each DATA is a file of complex<TAB>simple lines, such as WikiLarge, or a corpus that
    `ta train simplifier` knows. After a kill, the same command carries on.""",
)


@command.command("fairseq")
@data_argument
@click.option(
    "--embeddings",
    metavar="FILE|corpus",
    default=CORPUS,
    show_default=True,
    help="For the Pretrained cells: a fastText .vec or .bin file, or vectors trained on the corpus.",
)
@network_options
@_grid_options
def fairseq(**given: Any) -> None:
    """All eleven cells, with the thesis's Transformer."""
    require_extra("train", "torch", "sacremoses", "ftfy")
    from textaccess.train.fairseq.trainer import FairseqTrainer

    wanted = any(CELLS[name].variant.pretrained for name in given["cell"] or CELLS)
    _run(FairseqSettings, partial(FairseqTrainer, needs_embeddings=wanted), given)


@command.command("t5")
@data_argument
@_t5_setting("--base", click.STRING, "A T5 model's folder or Hugging Face id.")
@_t5_setting("--steps", click.IntRange(1), "Training steps of each cell.")
@_t5_setting("--batch-size", click.IntRange(1), "Pairs in a step.")
@_t5_setting("--learning-rate", click.FloatRange(0, min_open=True), "The peak rate.")
@_t5_setting("--checkpoints", click.IntRange(1), "Checkpoints to choose from by SARI.")
@_t5_setting("--seed", click.IntRange(0), "Seeds every random choice.")
@_grid_options
def t5(**given: Any) -> None:
    """The nine cells without fastText, as fine-tunes of a T5 model."""
    require_extra("train", "torch", "transformers", "sacremoses", "ftfy")
    from textaccess.train.variants.t5 import T5Trainer

    _run(T5Settings, T5Trainer, given)


def _run(settings_type: Any, make_trainer: Callable[..., Any], given: dict[str, Any]) -> None:
    from textaccess.train.grid.recipe import Grid, run_grid

    settings = settings_type(**{name: given[name] for name in given.keys() & settings_type.__dataclass_fields__.keys()})
    out, machine = given["out"], (given["device"], given["threads"])
    work_dir, made_by = start_run(out, given["work_dir"])
    grid = Grid(given["data"], given["valid_sentences"], given["tagger"], given["seed"])
    trainer = make_trainer(settings, *machine)
    table = run_grid(grid, trainer, given["cell"], not given["no_test"], out, work_dir, made_by, *machine)
    if given["as_json"]:
        print_json(table)
        return
    columns = [(own, score) for own in next(iter(table.values())) for score in ("bleu", "sari")]
    print_table(
        [
            ["", *(own if score == "bleu" else "" for own, score in columns)],
            ["Model", *(score.upper() for _, score in columns)],
            *([CELLS[name].label, *(row[own][score] for own, score in columns)] for name, row in table.items()),
        ]
    )
