"""`ta train disentangler`"""

from functools import partial
from pathlib import Path
from typing import Any

import click

from textaccess.errors import require_extra
from textaccess.train.disentangler.settings import Settings

from .options import GreedyCommand
from .train import report_run, run_options, setting_option, start_run

_setting = partial(setting_option, Settings)


@click.command("disentangler", cls=GreedyCommand)
@click.argument("train", nargs=-1, metavar="[LOG]...")
@click.option(
    "--dev", metavar="FILE...", multiple=True, help="Logs for early stopping.  [default: the end of each LOG]"
)
@click.option("--init", metavar="MODEL", help="Fine-tune this model; `disentangler` is the embedded one.")
@_setting("--word-model", click.STRING, "The encoder that gives words their fixed vectors, or `none`.")
@_setting("--epochs", click.IntRange(1), "The most epochs for each of the two networks.")
@_setting("--patience", click.IntRange(1), "Stop after this many epochs with no gain on dev.")
@_setting("--learning-rate", click.FloatRange(0, min_open=True), "The peak rate; a quarter of it with --init.")
@_setting("--loss-power", click.FloatRange(0, 1), "Weigh rare reply distances by this power of their rarity.")
@_setting("--seed", click.IntRange(0), "Seeds every random choice.")
@run_options
def command(out: Path, work_dir: Path | None, device: str, threads: int | None, **settings: Any) -> None:
    """Train a model folder for `ta disentangle --model`.

    Each LOG has its links beside it: NAME.annotation.txt for NAME.log or NAME.ascii.txt. With no
    LOG, the Ubuntu IRC corpus's train and dev splits are used.
    """
    require_extra("train", "torch", "transformers", "onnx")
    from textaccess.train.disentangler.recipe import train_disentangler

    work_dir, made_by = start_run(out, work_dir)
    report_run(out, work_dir, train_disentangler(Settings(**settings), out, work_dir, made_by, device, threads))
