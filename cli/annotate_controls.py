"""`ta annotate-controls`"""

import click

from textaccess.errors import DataError
from textaccess.simplify.controls import measure_pairs
from textaccess.simplify.tokens import (
    TOKEN_NAMES,
    Controls,
    checked_controls,
    format_tokens,
    parse_tokens,
    quantize,
    split_control_tokens,
)
from textaccess.simplify.word_ranks import load_ranks

from . import options
from .batch.option import batchable
from .output import with_progress, write_lines
from .text_input import Item, item_batches, preload_spacy

BATCH_LINES = 256


@click.command("annotate-controls")
@options.files
@click.option(
    "--controls",
    "chosen",
    metavar="LIST",
    help="The controls to measure, such as NbChars,LevSim.  [default: all four]",
)
@options.controls
@click.option("--vectors", metavar="FILE", help="Rank words by their order in this fastText .vec file.")
@options.field
@batchable(lambda _: None)
def command(
    files: tuple[str, ...], chosen: str | None, vectors: str | None, field: str | None, **values: float | None
) -> None:
    """Prefix each line with control tokens.

    A complex<TAB>simple pair gets its measured values, in steps of 0.05 up to 2. A single
    sentence gets the values given by --nb-chars and its kin.
    """
    names = options.control_names(chosen) if chosen is not None else list(TOKEN_NAMES)
    asked = checked_controls(values)
    if vectors:
        load_ranks(vectors)

    def check(item: Item) -> None:
        tokens, text = split_control_tokens(item.text)
        parse_tokens(tokens)
        sides = text.split("\t")
        if text.strip() and len(sides) > 1 and (len(sides) > 2 or not all(map(str.strip, sides))):
            raise DataError("expected complex<TAB>simple: one tab, with text on both sides")
        if text.strip() and len(sides) == 1 and not asked:
            raise DataError("there is no tab, so nothing to measure; give a pair, or values such as --nb-chars 0.8")

    for batch in with_progress(item_batches(files, field, BATCH_LINES, check), "lines"):
        lines = [split_control_tokens(item.text) for item in batch]
        pairs = [(text.partition("\t")[0], text.partition("\t")[2]) for _, text in lines if _is_pair(text)]
        if pairs and "dep_depth" in names:
            preload_spacy()
        measured = iter(measure_pairs(pairs, names, vectors) if pairs else ())
        write_lines(
            item.with_text(_prefixed(text, next(measured) if _is_pair(text) else parse_tokens(tokens) | asked))
            for item, (tokens, text) in zip(batch, lines, strict=True)
        )


def _is_pair(text: str) -> bool:
    return "\t" in text.strip()


def _prefixed(text: str, controls: Controls) -> str:
    return format_tokens({name: quantize(value) for name, value in controls.items()}) + text if text.strip() else text
