"""`ta ner-mask`"""

import click

from textaccess.errors import DataError
from textaccess.io.records import dump_record, new_record
from textaccess.simplify.masking import Masked, mask_batch
from textaccess.simplify.taggers import load_tagger

from . import options
from .batch.option import batchable
from .output import with_progress, write_lines
from .text_input import Item, item_batches, preload_spacy

BATCH_LINES = 256


@click.command("ner-mask")
@options.files
@options.tagger
@click.option("--plain", is_flag=True, help="Write only the masked text, which cannot be unmasked.")
@options.field
@batchable(lambda settings: None if settings["plain"] else ".jsonl")
def command(files: tuple[str, ...], tagger: str, plain: bool, field: str | None) -> None:
    """Replace named entities with placeholders such as PERSON@1.

    Writes records whose `entities` let ner-unmask give back the input exactly. The two sides of
    a tab-separated pair share their placeholders.
    """
    preload_spacy(tagger)
    tag = load_tagger(tagger)
    for batch in with_progress(item_batches(files, field, BATCH_LINES, _check), "lines"):
        results = mask_batch([item.text for item in batch], tag)
        write_lines(
            masked.text if plain else _record(item, masked) for item, masked in zip(batch, results, strict=True)
        )


def _check(item: Item) -> None:
    if item.record and item.record.get("entities"):
        raise DataError("the record already has `entities`, which would be lost; run ner-unmask first")


def _record(item: Item, masked: Masked) -> str:
    record = (new_record() if item.record is None else item.record) | {
        item.field: masked.text,
        "entities": masked.entities,
    }
    if item.record is None and item.line.ending != "\n":
        record["eol"] = item.line.ending
    return dump_record(record)
