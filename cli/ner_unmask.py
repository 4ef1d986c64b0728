"""`ta ner-unmask`"""

import click

from textaccess.io.records import dump_record
from textaccess.simplify.placeholders import unmask_entities

from . import options
from .batch.option import batchable
from .output import with_progress, write
from .text_input import Item, blaming, item_batches

BATCH_LINES = 1024


@click.command("ner-unmask")
@options.files
@click.option("--json", "as_json", is_flag=True, help="Keep the records and their other fields.")
@options.field
@batchable(lambda settings: None if settings["as_json"] or settings["field"] else ".txt")
def command(files: tuple[str, ...], as_json: bool, field: str | None) -> None:
    """Turn the records of ner-mask back into text.

    A placeholder that its record does not explain is an error, and is never written.
    """
    ending = "\n"
    for batch in with_progress(item_batches(files, field, BATCH_LINES), "lines"):
        for item in batch:
            with blaming(item.line):
                text = unmask_entities(item.text, item.entities())
                keeps_record = item.record is not None and (as_json or field is not None)
                line = _record(item, text) if keeps_record else text
            # A file's last line may lack its ending, but another file may follow it.
            separator = "" if ending else "\n"
            stored = (item.record or {}).get("eol")
            ending = stored if stored in ("", "\r\n") and not keeps_record else "\n"
            write(separator + line + ending)


def _record(item: Item, text: str) -> str:
    record = {name: value for name, value in (item.record or {}).items() if name not in ("entities", "eol")}
    if isinstance(record.get("source"), str) and "controls" in record:  # from simplify --json
        record["source"] = unmask_entities(record["source"], item.entities())
    return dump_record(record | {item.field: text})
