"""A user's own JSON: one object a line, or one array of objects."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from textaccess.chat.formats.base import JsonFormat, Post, Reading, TextFormat
from textaccess.chat.formats.columns import find_columns, has_chat_columns, missing_columns, read_rows
from textaccess.errors import DataError
from textaccess.io.lines import Line
from textaccess.io.records import parse_object


def _fit(head: Sequence[Line], reading: Reading) -> float:
    first = parse_object(head[0]) or {}
    return float(bool(find_columns(first, reading.columns).keys() & {"text", "speaker"}))


def _read_lines(lines: Iterable[Line], reading: Reading) -> Iterator[Post]:
    return _read_objects(((line.place, parse_object(line)) for line in lines if line.text.strip()), reading)


def _read_array(values: Iterable[tuple[str, Any]], reading: Reading) -> Iterator[Post]:
    return _read_objects(((f"{reading.name}, item {at}", value) for at, (_, value) in enumerate(values, 1)), reading)


def _read_objects(objects: Iterable[tuple[str, Any]], reading: Reading) -> Iterator[Post]:
    columns_of = lru_cache(maxsize=64)(lambda names: find_columns(names, reading.columns))
    # Only the text and the speaker must show at once: a reply field may come later.
    needed = {role: name for role, name in reading.columns.items() if role in ("text", "speaker")}

    def rows() -> Iterator[tuple[dict, dict]]:
        for number, (place, row) in enumerate(objects):
            if not isinstance(row, dict):
                raise DataError(f"{place}: expected a JSON object")
            if not number and not has_chat_columns(row, needed):
                raise missing_columns(place, row, needed)
            yield row, columns_of(tuple(row))

    return read_rows(rows(), reading)


LINES = TextFormat("jsonl", _fit, _read_lines)
ARRAY = JsonFormat("json", r'^\s*\[|"messages"\s*:\s*\[', frozenset({"item", "messages.item"}), _read_array)
