"""JSON Lines records, recognised by their `"ta"` format version alone."""

import json
from typing import Any

from textaccess.errors import DataError
from textaccess.io.lines import Line

FORMAT_VERSION = 1

Record = dict[str, Any]

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def new_record(**fields: Any) -> Record:
    return {"ta": FORMAT_VERSION, **fields}


def dump_record(record: Record) -> str:
    return _encode(record)


def parse_record(line: Line) -> Record | None:
    """Return the line as a record, or None if it is text. Prose can begin with `{` too."""
    text = line.text.lstrip()
    if not text.startswith("{") or '"ta"' not in text:
        return None
    record = _parse_object(text)
    if record is None and text.replace(" ", "").startswith(f'{{"ta":{FORMAT_VERSION},'):
        raise DataError(f"{line.place}: the record is not valid JSON; was it cut short?")
    if record is None or type(record.get("ta")) is not int:
        return None
    if record["ta"] != FORMAT_VERSION:
        raise DataError(
            f"{line.place}: the record has format {record['ta']}, and this release reads format "
            f"{FORMAT_VERSION}; upgrade textaccess"
        )
    return record


def parse_text(line: Line, field: str | None = None) -> tuple[str, Record | None]:
    """Return a line's text and the record that holds it, if any. `field` names it in a user's own JSON."""
    if field is None or not line.text.strip():
        record = parse_record(line)
        if record is None:
            return line.text, None
    elif (record := _parse_object(line.text)) is None:
        raise DataError(f"{line.place}: --field needs a JSON object on each line")
    text = record.get(field or "text")
    if not isinstance(text, str):
        raise DataError(
            f"{line.place}: the record has no text in {field or 'text'!r}; its fields are {', '.join(record)}"
        )
    return text, record


def _parse_object(text: str) -> Record | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
