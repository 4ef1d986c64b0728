"""`ta train ensemble`"""

from functools import partial
from pathlib import Path
from typing import Any

import click

from textaccess.chat.linker.ensemble import COMBINATIONS, ROUTABLE
from textaccess.errors import require_extra
from textaccess.train.disentangler.settings import MENTIONS, EnsembleSettings

from . import options
from .output import warn
from .train import listed_scores, out_option, setting_option, start_run

_setting = partial(setting_option, EnsembleSettings)


@click.command("ensemble", cls=options.GreedyCommand)
@click.argument("models", nargs=-1, required=True, metavar="MODEL...")
@click.option(
    "--by", type=click.Choice(ROUTABLE), multiple=True, help="Choose members by this property; may be repeated."
)
@click.option(
    "--share",
    type=click.FloatRange(0, 1, min_open=True),
    help="The share of the pool that decides a message, rounded up.  [default: 0.1 with --by, else 1]",
)
@_setting("--combine", click.Choice(COMBINATIONS), "Take the members' majority, or their mean probabilities.")
@click.option("--dev", metavar="FILE...", multiple=True, help="Annotated logs to choose on.  [default: Ubuntu IRC's]")
@_setting("--mentions", click.Choice(MENTIONS), "Choose on the logs as they are, stripped, or both (varied).")
@_setting("--max-lines", click.IntRange(1), "Use only this many annotated lines.")
@out_option
@options.device
@options.threads
def command(out: Path, device: str, threads: int | None, **settings: Any) -> None:
    """Combine thread models into one folder for `ta disentangle --model`.

    With no --by, all the models vote. With --by, each message goes to the models with the best Thread
    Correctness on dev in its sub-range: `users` is the thesis's U-Count, and `activity` its M-Count.
    """
    require_extra("train", "torch")
    from textaccess.train.disentangler.ensemble import train_ensemble

    manifest = train_ensemble(EnsembleSettings(**settings), out, start_run(out, None)[1], device, threads)
    warn(f"wrote {out} (scores on the logs that chose its members: {listed_scores(manifest)})")
