"""JSON Lines records, recognised by their `"ta"` format version alone."""

import json
from typing import Any

from textaccess.errors import DataError
from textaccess.io.lines import Line

FORMAT_VERSION = 1
MAX_JSON_DEPTH = 100

Record = dict[str, Any]

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def new_record(**fields: Any) -> Record:
    return {"ta": FORMAT_VERSION, **fields}


def dump_record(record: Record) -> str:
    return _encode(record)


def parse_record(line: Line) -> Record | None:
    """Return the line as a record, or None if it is text. Prose can begin with `{` too."""
    text = line.text.lstrip()
    if not text.startswith("{") or '"ta"' not in text:
        return None
    record = parse_object(line)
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
    elif (record := parse_object(line)) is None:
        raise DataError(f"{line.place}: --field needs a JSON object on each line")
    text = record.get(field or "text")
    if not isinstance(text, str):
        raise DataError(
            f"{line.place}: the record has no text in {field or 'text'!r}; its fields are {', '.join(record)}"
        )
    return text, record


def parse_object(line: Line) -> Record | None:
    """The line as a JSON object, or None if it is anything else."""
    try:
        value = json.loads(line.text) if line.text.lstrip().startswith("{") else None
        may_be_deep = line.text.count("{") + line.text.count("[") > MAX_JSON_DEPTH
        if not may_be_deep or _depth(value) <= MAX_JSON_DEPTH:
            return value
    except ValueError:
        return None
    except RecursionError:
        pass
    raise DataError(f"{line.place}: the JSON nests deeper than the limit of {MAX_JSON_DEPTH} levels")


def _depth(value: Any) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)
