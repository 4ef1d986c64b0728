"""CSV and TSV. The header row gives the delimiter, since commas in the text would mislead a guess."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from textaccess.chat.formats.base import Post, Reading, TextFormat
from textaccess.chat.formats.columns import find_columns, has_chat_columns, missing_columns, read_rows
from textaccess.errors import DataError
from textaccess.io.lines import MAX_LINE_BYTES, Line

DELIMITERS = ",;\t|"
# A title, blank rows or `sep=;` may stand above the header.
_OPENING_LINES = 20


def _cells(line: Line, delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line.text], delimiter=delimiter, skipinitialspace=True), [])]
    except csv.Error:
        return []


def _header_delimiter(line: Line, reading: Reading) -> str | None:
    return next((each for each in DELIMITERS if has_chat_columns(_cells(line, each), reading.columns)), None)


def _fit(head: Sequence[Line], reading: Reading) -> float:
    return float(any(_header_delimiter(line, reading) for line in head[:_OPENING_LINES]))


def _read(lines: Iterable[Line], reading: Reading) -> Iterator[Post]:
    lines = iter(lines)
    widest: list[str] = []
    for line in islice((line for line in lines if line.text.strip()), _OPENING_LINES):
        if delimiter := _header_delimiter(line, reading):
            return read_rows(_rows(line, lines, delimiter, reading), reading)
        widest = widest if widest[1:] else max((_cells(line, each) for each in DELIMITERS), key=len)
    if widest:
        raise missing_columns(reading.name, widest, reading.columns)
    return iter(())


def _rows(header: Line, lines: Iterator[Line], delimiter: str, reading: Reading) -> Iterator[tuple[dict, dict]]:
    names = _cells(header, delimiter)
    columns = find_columns(names, reading.columns)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))
    rows = csv.reader(
        _quoted_if_bare(lines, delimiter, len(names)), delimiter=delimiter, strict=True, skipinitialspace=True
    )
    start = header.number + 1
    try:
        for cells in rows:
            while len(cells) > len(names) and not cells[-1].strip():
                cells.pop()
            if len(cells) > len(names):
                raise csv.Error(f"the row has {len(cells)} cells, and the header {len(names)}")
            if any(map(str.strip, cells)) and [cell.strip() for cell in cells] != names:
                yield (
                    {name: cell for name, cell in zip(names, cells, strict=False) if name in columns.values()},
                    columns,
                )
            start = header.number + rows.line_num + 1
    except csv.Error as error:
        raise DataError(
            f"{reading.name}, line {start}: {error}; quote each cell that holds {delimiter!r} or a quotation mark"
        ) from error


def _quoted_if_bare(lines: Iterator[Line], delimiter: str, width: int) -> Iterator[str]:
    """Most TSV has no quoting, and a message there may well start with a quotation mark."""
    for line in lines:
        cells = line.text.split("\t") if delimiter == "\t" else []
        if len(cells) == width and any(_is_bare_quote(cell) for cell in cells):
            yield "\t".join('"{}"'.format(cell.replace('"', '""')) for cell in cells) + "\n"
        else:
            yield line.text + "\n"


def _is_bare_quote(cell: str) -> bool:
    return cell.startswith('"') and '"' in cell[1:].replace('""', "").removesuffix('"')


FORMAT = TextFormat("csv", _fit, _read)
