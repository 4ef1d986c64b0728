"""`ta train fairseq`"""

from functools import partial
from pathlib import Path
from typing import Any

import click

from textaccess.errors import require_extra
from textaccess.train.fairseq.settings import Settings
from textaccess.train.variants.variant import Variant

from . import options
from .output import warn
from .train import report_run, run_options, setting_option, start_run

_setting = partial(setting_option, Settings)

data_argument = click.argument("data", nargs=-1, required=True, metavar="DATA...")
network_options = options.stacked(
    _setting("--layers", click.IntRange(1), "Layers of the encoder, and of the decoder."),
    _setting("--dim", click.IntRange(4), "Width of the embeddings and layers."),
    _setting("--heads", click.IntRange(1), "Attention heads; they must divide --dim."),
    _setting("--ffn-dim", click.IntRange(1), "Width of the feed-forward layers."),
    _setting("--dropout", click.FloatRange(0, 1, max_open=True), "Dropout."),
    _setting("--learning-rate", click.FloatRange(0, min_open=True), "The rate after the warm-up."),
    _setting("--warm-up", click.IntRange(0), "Steps over which the rate rises."),
    _setting("--epochs", click.IntRange(1), "Passes over the data. The best by SARI is kept."),
    _setting("--batch-pieces", click.IntRange(256), "Word pieces in a step."),
    _setting("--vocabulary", click.IntRange(200), "The most word pieces to learn."),
    _setting("--label-smoothing", click.FloatRange(0, 1, max_open=True), "Label smoothing."),
    _setting("--seed", click.IntRange(0, 2**31 - 1), "Seeds every random choice."),
)


@click.command("fairseq")
@data_argument
@click.option(
    "--controls",
    metavar="LIST",
    default="NbChars,LevSim,WordRank",
    show_default=True,
    help="The controls that the model reads: any of these and DepTreeDepth, or none.",
)
@click.option("--ner", is_flag=True, help="Mask the named entities of every pair.")
@options.tagger
@click.option(
    "--embeddings",
    metavar="FILE|corpus",
    help="Start from a fastText .vec or .bin file, or from vectors trained on the corpus.  [default: random]",
)
@click.option(
    "--held-out", type=click.IntRange(1), default=300, show_default=True, help="Sources that choose the epoch."
)
@network_options
@run_options
def command(
    data: tuple[str, ...],
    controls: str,
    ner: bool,
    tagger: str,
    held_out: int,
    out: Path,
    work_dir: Path | None,
    device: str,
    threads: int | None,
    **network: Any,
) -> None:
    """Train the thesis's Transformer from scratch, into a folder for `ta simplify --model`.

    Each DATA is a file of complex<TAB>simple lines, such as WikiLarge, or a corpus that
    `ta train simplifier` knows. fairseq runs in an environment of its own, in the cache or at
    $TA_FAIRSEQ_ENV. If that is missing, the message says how to make it.
    """
    settings = Settings(**network)
    names = () if controls.lower() == "none" else tuple(sorted(set(options.control_names(controls))))
    variant = Variant(names, ner, settings.embeddings is not None)
    require_extra("train", "torch", "sacremoses", "ftfy")
    from textaccess.train.fairseq.recipe import train_fairseq

    work_dir, made_by = start_run(out, work_dir)
    manifest = train_fairseq(settings, variant, data, tagger, held_out, out, work_dir, made_by, device, threads)
    report_run(out, work_dir, manifest)
    if ner:
        warn("the model has seen only masked entities, so run it with `ta simplify --ner`")
