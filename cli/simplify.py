"""`ta simplify`"""

from typing import Any

import click

from textaccess.io.lines import read_texts
from textaccess.io.records import dump_record, new_record
from textaccess.simplify.levels import LEVELS
from textaccess.simplify.masking import Masked
from textaccess.simplify.placeholders import unmask_entities
from textaccess.simplify.simplifier import BATCH_LINES, Simplification, Simplifier
from textaccess.simplify.tokens import parse_tokens, split_control_tokens

from . import options
from .streams import Item, item_batches, preload_spacy, warn, with_progress, write_lines


@click.command("simplify")
@options.files
@click.option("--level", type=click.Choice(LEVELS), default="standard", show_default=True, help="How much to change.")
@options.controls
@click.option("--keep", "keep_files", metavar="FILE", multiple=True, help="Terms to leave as they are, one a line.")
@click.option("--guard/--no-guard", default=True, help="Check each rewrite against its source.  [default: on]")
@click.option("--ner", is_flag=True, help="Hide named entities from the model.")
@options.tagger
@click.option("--json", "as_json", is_flag=True, help="Write records that say what happened and why.")
@options.field
@options.model
@options.device
@options.threads
def command(
    files: tuple[str, ...],
    keep_files: tuple[str, ...],
    as_json: bool,
    field: str | None,
    model: str | None,
    device: str,
    threads: int | None,
    **settings: Any,
) -> None:
    """Simplify English prose, one line out for each line in.

    Takes text or records, and writes the same kind. Control tokens that lead a line, such as
    <NbChars_0.80>, are obeyed and removed. Names and numbers may be dropped only when --nb-chars
    is below 0.8.
    """
    settings["keep"] = [term for path in keep_files for term in read_texts(path)]
    if settings["ner"] or (as_json and settings["dep_depth"] is not None):
        preload_spacy(settings["tagger"])
    simplifier = Simplifier(model, device, threads)
    for batch in with_progress(item_batches(files, field, BATCH_LINES, _check), "lines"):
        results = simplifier.simplify_batch([Masked(item.text, item.entities()) for item in batch], **settings)
        write_lines(_formatted(item, result, as_json) for item, result in zip(batch, results, strict=True))


def _check(item: Item) -> None:
    parse_tokens(split_control_tokens(item.text)[0])
    if item.entities():
        unmask_entities(item.text, item.entities())


def _formatted(item: Item, result: Simplification, as_json: bool) -> str:
    for warning in result.warnings:
        if warning.startswith("too long"):
            warn(f"{item.line.place}: left as it is: {warning}")
    if not as_json:
        return item.with_text(result.text)
    report = {
        "source": result.source,
        item.field: result.text,
        "controls": result.controls,
        "achieved": result.achieved(),
        "outcome": result.outcome,
        "warnings": result.warnings,
    }
    return dump_record((new_record() if item.record is None else item.record) | report)
