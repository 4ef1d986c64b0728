"""`ta train ranker`"""

from functools import partial
from pathlib import Path
from typing import Any

import click

from textaccess.errors import require_extra
from textaccess.train.ranker.settings import Settings
from textaccess.train.simplifier.pairs import NAMED

from .train import report_run, run_options, setting_option, start_run

_setting = partial(setting_option, Settings)


@click.command("ranker")
@click.argument("data", nargs=-1, metavar="[DATA]...")
@_setting("--encoder", click.STRING, "BERTScore's encoder: a folder or a Hugging Face id.")
@_setting("--sentences", click.IntRange(1), "The most source sentences to train on.")
@_setting("--references", click.IntRange(1), "The most references to score a candidate against.")
@_setting("--neural-share", click.FloatRange(0, 1), "Share of the sentences that also get the neural model's rewrites.")
@_setting("--length-penalty", click.FloatRange(0), "How much a length unlike the reference's lowers the gold score.")
@_setting("--epochs", click.IntRange(1), "Passes over the sentences.")
@_setting("--held-out", click.IntRange(1), "Source sentences kept for scoring.")
@_setting("--seed", click.IntRange(0), "Seeds every random choice.")
@run_options
def command(
    data: tuple[str, ...], out: Path, work_dir: Path | None, device: str, threads: int | None, **settings: Any
) -> None:
    """Train a model folder for `ta candidates --ranker`.

    Each DATA is a file of complex<TAB>simple lines, or one of the corpora asset, turkcorpus,
    onestopenglish, wikisplit, wiki-medical and automets. The default is all of those. The
    sentences with the most references are used first.
    """
    require_extra("train", "torch", "transformers", "sacremoses", "ftfy")
    from textaccess.train.ranker.recipe import train_ranker

    work_dir, made_by = start_run(out, work_dir)
    chosen = Settings(data or tuple(NAMED), **settings)
    report_run(out, work_dir, train_ranker(chosen, out, work_dir, made_by, device, threads))
