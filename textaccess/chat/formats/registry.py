"""The formats, and the choice among them."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from textaccess.chat.formats import (
    discord,
    element,
    hexchat,
    irssi,
    json_rows,
    records,
    slack,
    table,
    telegram,
    transcript,
    ubuntu_irc,
    webvtt,
    weechat,
    whatsapp,
    znc,
    zoom,
)
from textaccess.chat.formats.base import JsonFormat, Post, Reading, TextFormat
from textaccess.errors import DataError, UsageError
from textaccess.io.json_stream import json_values
from textaccess.io.lines import Line, line_groups, narrow_chunks
from textaccess.io.sources import CHUNK_BYTES, STDIN, PathLike, peeked, read_chunks

# Of two formats that fit equally well, the earlier wins.
_TEXT_FORMATS = (
    records.FORMAT, json_rows.LINES, webvtt.FORMAT, ubuntu_irc.FORMAT, znc.FORMAT, irssi.FORMAT, hexchat.FORMAT,
    table.FORMAT, weechat.FORMAT, zoom.FORMAT, whatsapp.FORMAT, transcript.FORMAT,
)  # fmt: skip
_JSON_FORMATS = (element.FORMAT, discord.FORMAT, telegram.FORMAT, slack.FORMAT, json_rows.ARRAY)
FORMATS: dict[str, TextFormat | JsonFormat] = {each.name: each for each in (*_TEXT_FORMATS, *_JSON_FORMATS)}
FORMATS["tsv"] = table.FORMAT

HEAD_LINES = 200
PATIENCE_LINES = 20
GOOD_FIT = 0.5
# A format with stamps is believed on little evidence. Prose often has a colon, so a transcript is not.
WEAK_FIT = 0.1

_ZIP = b"PK\x03\x04"
_OPENS_JSON = re.compile(r'\s*(?:\{\s*(?:"|$)|\[\s*(?:[{\[]|\]\s*$|$))')


def read_posts(path: PathLike, format: str | None, reading: Reading) -> Iterator[Post]:
    if format is not None and format not in FORMATS:
        raise UsageError(f"there is no chat format {format!r}; choose from {', '.join(FORMATS)}")
    if path != STDIN and Path(path).is_dir():
        if format != "slack" and not slack.is_export(Path(path).absolute()):
            raise DataError(f"{reading.name} is a folder, but no Slack export; name its files, or give --out-dir")
        return slack.read_folder(Path(path).absolute(), reading)
    start, chunks = peeked(read_chunks(path), lambda start: len(start) >= len(_ZIP) or b"\n" in start)
    if start.startswith(_ZIP):
        return _read_zip(chunks, reading)
    chosen = FORMATS[format] if format else None
    if chosen is None:
        chosen, chunks = _detect_json(chunks, reading)
    if isinstance(chosen, JsonFormat):
        return chosen.read(json_values(narrow_chunks(chunks, reading.name), chosen.paths, reading.name), reading)
    groups = line_groups(chunks, reading.name)
    chosen, lines = (chosen, chain.from_iterable(groups)) if chosen else _detect_text(groups, reading)
    return chosen.read(lines, reading)


def _read_zip(chunks: Iterator[bytes], reading: Reading) -> Iterator[Post]:
    import tempfile

    with tempfile.TemporaryFile() as seekable:
        seekable.writelines(chunks)
        yield from slack.read_zip(seekable, reading)


def _detect_json(chunks: Iterator[bytes], reading: Reading) -> tuple[JsonFormat | None, Iterator[bytes]]:
    """Tell one JSON document, which may be a single huge line, from lines of text or of JSON."""

    def opening(start: bytes) -> str:
        # Enough for the marks, which are ASCII, in any encoding.
        return start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").decode("latin-1")

    def is_enough(start: bytes) -> bool:
        text = opening(start)
        return len(start) >= CHUNK_BYTES or ("\n" in text.lstrip() and not _is_document(text))

    start, chunks = peeked(chunks, is_enough)
    text = opening(start)
    if not _is_document(text):
        return None, chunks
    chosen = next((each for each in _JSON_FORMATS if re.search(each.marks, text)), None)
    if chosen is None and len(start) < CHUNK_BYTES and not text.lstrip().startswith('{"ta"'):
        raise _no_format(reading)
    return chosen, chunks


def _is_document(text: str) -> bool:
    if not _OPENS_JSON.match(text) or re.match(r'\s*\{\s*"ta"', text):
        return False
    try:
        first = json.loads(text.lstrip().partition("\n")[0])
    except (ValueError, RecursionError):
        return True
    return not isinstance(first, dict) or isinstance(first.get("messages"), list) or "chats" in first


def _detect_text(groups: Iterator[list[Line]], reading: Reading) -> tuple[TextFormat, Iterator[Line]]:
    """Decide as soon as the lines that have arrived allow, so that a live log is not held up."""
    seen: list[Line] = []
    head: list[Line] = []
    best, fit = transcript.FORMAT, 1.0
    for group in groups:
        seen += group
        head = (head + [line for line in group if line.text.strip()])[:HEAD_LINES]
        if len(seen) == 1 and not seen[0].ending and "\r" in seen[0].text.strip():
            raise DataError(f"{reading.name} ends its lines with CR alone; save it with LF or CRLF line endings")
        if head:
            best, fit = max(((each, each.fit(head, reading)) for each in _TEXT_FORMATS), key=lambda pair: pair[1])
        if (head and fit > GOOD_FIT) or len(head) >= PATIENCE_LINES or len(seen) > HEAD_LINES * PATIENCE_LINES:
            break
    if fit < (GOOD_FIT if best is transcript.FORMAT else WEAK_FIT):
        if not reading.columns:
            raise _no_format(reading)
        best = json_rows.LINES if head[0].text.lstrip().startswith("{") else table.FORMAT
    return best, chain(seen, chain.from_iterable(groups))


def _no_format(reading: Reading) -> DataError:
    return DataError(
        f"{reading.name} is not a chat log in a known format ({', '.join(FORMATS)}); name one with --from, "
        "or a table's columns with --column text=NAME --column speaker=NAME"
    )
