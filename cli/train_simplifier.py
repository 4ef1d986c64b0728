"""`ta train simplifier`"""

from functools import partial
from pathlib import Path
from typing import Any

import click

from textaccess.errors import UsageError, require_extra
from textaccess.models.lookup import load_model
from textaccess.train.simplifier.pairs import NAMED, OPEN_DATA
from textaccess.train.simplifier.settings import Settings

from .train import report_run, run_options, setting_option, start_run

_setting = partial(setting_option, Settings)


@click.command("simplifier")
@click.argument("data", nargs=-1, metavar="[DATA]...")
@click.option("--open-data", is_flag=True, help="Use only the corpora that allow commercial use.")
@_setting("--base", click.STRING, "A T5 model's folder or Hugging Face id.")
@_setting("--init", click.STRING, "A simplifier made from that base, to go on training.")
@click.option("--encoder", metavar="LAYERSxWIDTH", help="First merge the encoder's layers to this size, such as 6x512.")
@click.option("--decoder", metavar="LAYERSxWIDTH", help="The same for the decoder.")
@_setting("--steps", click.IntRange(0), "Training steps.")
@_setting("--batch-size", click.IntRange(1), "Pairs in a step.")
@_setting("--learning-rate", click.FloatRange(0, min_open=True), "The peak rate.")
@_setting("--dropout", click.FloatRange(0, 1, max_open=True), "Dropout in the T5 layers.")
@_setting("--mask-share", click.FloatRange(0, 1), "Share of the pairs whose entities are masked.")
@click.option("--rewrites", is_flag=True, help="Learn mainly from the model-labelled rewrites of the data's sentences.")
@click.option("--augment", is_flag=True, help="Also pair well-ranked splits and deletions with the references.")
@click.option("--no-copy-control", is_flag=True, help="Do not teach the control of the copy ratio.")
@_setting("--copy-task", click.FloatRange(0), "Weight of the encoder's task of saying which words are copied.")
@_setting("--distil-sentences", click.IntRange(0), "Sentences on which the model learns from its own best tries.")
@_setting("--held-out", click.IntRange(1), "Source sentences kept for tuning.")
@_setting("--checkpoints", click.IntRange(1), "Checkpoints to choose from by SARI.")
@_setting("--seed", click.IntRange(0), "Seeds every random choice.")
@run_options
def command(
    data: tuple[str, ...],
    open_data: bool,
    no_copy_control: bool,
    out: Path,
    work_dir: Path | None,
    device: str,
    threads: int | None,
    **settings: Any,
) -> None:
    """Fine-tune a T5 model into a folder for `ta simplify --model`.

    Each DATA is a file of complex<TAB>simple lines, or one of the corpora asset, turkcorpus,
    onestopenglish, wikisplit, wiki-medical and automets. The default is all of those.
    """
    inherited = load_model(settings["init"], "simplifier").manifest.training_data if settings["init"] else []
    if open_data and (closed := [name for name in (*data, *inherited) if name in NAMED and name not in OPEN_DATA]):
        raise UsageError(f"--open-data rules out {closed[0]}, which does not allow commercial use")
    require_extra("train", "torch", "transformers", "sacremoses", "ftfy")
    from textaccess.train.simplifier.recipe import train_simplifier

    work_dir, made_by = start_run(out, work_dir)
    chosen = Settings(data or (OPEN_DATA if open_data else tuple(NAMED)), copy_control=not no_copy_control, **settings)
    report_run(out, work_dir, train_simplifier(chosen, out, work_dir, made_by, device, threads))
