"""`ta train`, and what its recipes share."""

import logging
import shlex
import sys
from pathlib import Path

import click

from textaccess.models.manifest import Manifest

from . import options
from .groups import LazyGroup
from .output import warn

command = LazyGroup(
    "train",
    {
        "simplifier": "Fine-tune a T5 model on complex and simple pairs.",
        "ranker": "Train the model that ranks splits and deletions.",
        "fairseq": "Train the thesis's Transformer from scratch, with fairseq.",
        "grid": "Rerun the thesis's tables of controls, masking and embeddings.",
        "disentangler": "Train or fine-tune the thread model on annotated logs.",
        "ensemble": "Combine thread models into one that votes or takes turns.",
    },
    module_prefix="train_",
    help="Train a model of your own. After a kill, the same command carries on.",
)

out_option = click.option("--out", type=click.Path(path_type=Path), required=True, help="The model folder to write.")
run_options = options.stacked(
    out_option,
    click.option("--work-dir", type=click.Path(path_type=Path), help="Where checkpoints go.  [default: OUT.work]"),
    options.device,
    options.threads,
)
_ABOUT_THE_MACHINE = ("out", "work_dir", "device", "threads")


def setting_option(settings: type, flag: str, kind: click.ParamType, help: str) -> options.Decorator:
    """An option whose default is that of a recipe's settings."""
    default = getattr(settings, flag.removeprefix("--").replace("-", "_"))
    return click.option(flag, type=kind, default=default, show_default=True, help=help)


def start_run(out: Path, work_dir: Path | None) -> tuple[Path, str]:
    """Send the recipe's progress to standard error. Return its work folder, and the command for its manifest."""
    log = logging.getLogger("textaccess.train")
    log.setLevel(logging.INFO)
    log.addHandler(_AboveProgressBars())
    log.propagate = False
    context = click.get_current_context()
    words = context.command_path.split()
    for param in context.command.params:
        value = context.params.get(str(param.name))
        if param.name in _ABOUT_THE_MACHINE or value is None or value is False:
            continue
        flag = param.opts[:1] if isinstance(param, click.Option) else []
        for each in value if isinstance(value, tuple) else [value]:
            words += flag if each is True else [*flag, str(each)]
    return work_dir or Path(f"{out.resolve()}.work"), shlex.join([*words, "--out", out.resolve().name])


def report_run(out: Path, work_dir: Path, manifest: Manifest) -> None:
    warn(f"wrote {out} (held-out scores: {listed_scores(manifest)}); {work_dir} can be deleted")


def listed_scores(manifest: Manifest) -> str:
    return ", ".join(f"{name} {score:.2f}" for name, score in manifest.tuning_scores.items())


class _AboveProgressBars(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        from tqdm import tqdm

        tqdm.write(record.getMessage(), file=sys.stderr)
