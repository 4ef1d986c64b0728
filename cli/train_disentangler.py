"""`ta train disentangler`"""

from functools import partial
from pathlib import Path
from typing import Any

import click

from textaccess.errors import require_extra
from textaccess.train.disentangler.configs import CONFIGS
from textaccess.train.disentangler.settings import HEAD_NAMES, MENTIONS, POOLINGS, Settings

from .options import GreedyCommand
from .train import report_run, run_options, setting_option, start_run

_setting = partial(setting_option, Settings)


def _as_defaults(context: click.Context, _: click.Parameter, name: str | None) -> str | None:
    context.default_map = CONFIGS[name] if name else None
    return name


@click.command("disentangler", cls=GreedyCommand)
@click.argument("train", nargs=-1, metavar="[LOG]...")
@click.option(
    "--dev", metavar="FILE...", multiple=True, help="Logs for early stopping.  [default: the end of each LOG]"
)
@click.option(
    "--config",
    type=click.Choice(list(CONFIGS)),
    metavar="NAME",
    is_eager=True,
    callback=_as_defaults,
    help=f"A variant, which sets the defaults of the options below: {', '.join(CONFIGS)}.",
)
@click.option("--init", metavar="MODEL", help="Fine-tune this model; `disentangler` is the embedded one.")
@_setting("--encoder", click.STRING, "`light`, a BERT-like model to train as a cross-encoder, or `none`.")
@_setting("--head", click.Choice(HEAD_NAMES), "The layers across a message's candidates.")
@_setting("--networks", click.IntRange(1, 2), "Light encoder: 2 adds a network that reads the first one's drafts.")
@_setting("--word-model", click.STRING, "Light encoder: the model that gives words their fixed vectors, or `none`.")
@_setting("--pooling", click.Choice(POOLINGS), "Cross-encoder: a pair's first token, or the mean of its tokens.")
@_setting("--max-tokens", click.IntRange(8), "Cross-encoder: the longest pair.")
@_setting("--mentions", click.Choice(MENTIONS), "Train on varied copies of the logs, on the logs, or on stripped logs.")
@_setting("--epochs", click.IntRange(1), "The most epochs for each network.")
@_setting("--patience", click.IntRange(1), "Stop after this many epochs with no gain on dev.")
@_setting("--learning-rate", click.FloatRange(0, min_open=True), "The peak rate; a quarter of it with --init.")
@_setting("--batch-messages", click.IntRange(1), "Messages in a step, each with its 50 candidates.")
@_setting("--loss-power", click.FloatRange(0, 1), "Weigh rare reply distances by this power of their rarity.")
@_setting("--thread-loss", click.FloatRange(0), "The weight of a second loss, for missing the thread.")
@_setting("--max-lines", click.IntRange(1), "Use only this many annotated lines, and a fifth as many of dev.")
@_setting("--copies", click.IntRange(1), "Light encoder: store this many copies' features, and cycle through them.")
@_setting("--seed", click.IntRange(0), "Seeds every random choice.")
@click.option(
    "--cache-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Share word vectors and --copies between runs.",
)
@run_options
def command(
    config: str | None,
    cache_dir: Path | None,
    out: Path,
    work_dir: Path | None,
    device: str,
    threads: int | None,
    **settings: Any,
) -> None:
    """Train a model folder for `ta disentangle --model`.

    Each LOG has its links beside it: NAME.annotation.txt for NAME.log or NAME.ascii.txt. With no
    LOG, the Ubuntu IRC corpus's train and dev splits are used.
    """
    require_extra("train", "torch", "transformers", "onnx")
    from textaccess.train.disentangler.recipe import train_disentangler

    del click.get_current_context().params["cache_dir"]  # where a cache lies is no part of how a model was made
    work_dir, made_by = start_run(out, work_dir)
    manifest = train_disentangler(Settings(**settings), out, work_dir, made_by, device, threads, cache_dir)
    report_run(out, work_dir, manifest)
