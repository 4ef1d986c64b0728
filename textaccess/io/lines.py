"""Bytes to lines: encodings, line endings and the limit on a line's size."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from textaccess.errors import DataError
from textaccess.io.sources import STDIN, PathLike, display_name, peeked, read_chunks

MAX_LINE_BYTES = 1 << 20

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: None,
    b"": None,
}
# Control bytes that neither terminals nor IRC formatting use.
_NEVER_IN_TEXT = re.compile(rb"[\x00\x05\x06\x0e\x10\x12-\x15\x17-\x19]")
_SNIFFED_BYTES = 4096


class Line(NamedTuple):
    """One line of input, with what it takes to write it back as it came."""

    text: str
    ending: str
    encoding: str
    file: str
    number: int
    mark: bytes = b""  # the byte order mark before a file's first line

    def encoded(self, text: str) -> bytes:
        """The bytes that the line would have with this text."""
        return self.mark + (text + self.ending).encode(self.encoding)

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.number}"


def read_lines(path: PathLike) -> Iterator[Line]:
    """Yield the lines of a file, or of standard input for `-`. Lines end at LF or CRLF only."""
    return split_lines(read_chunks(path), display_name(path))


def read_all(paths: Iterable[PathLike]) -> Iterator[Line]:
    """Yield the lines of several files in turn, or of standard input if there are none."""
    for path in list(paths) or [STDIN]:
        yield from read_lines(path)


def read_texts(path: PathLike) -> list[str]:
    return [line.text for line in read_lines(path)]


def split_lines(chunks: Iterable[bytes], name: str) -> Iterator[Line]:
    return chain.from_iterable(line_groups(chunks, name))


def line_groups(chunks: Iterable[bytes], name: str) -> Iterator[list[Line]]:
    """Yield together the lines that arrived together."""
    mark, wide_encoding, narrow = _sniffed(iter(chunks), name)
    for group in _split(narrow, name):
        if wide_encoding:
            group = [line._replace(encoding=wide_encoding) for line in group]
        if mark and group:
            group[0], mark = group[0]._replace(mark=mark), b""
        yield group


def narrow_chunks(chunks: Iterable[bytes], name: str) -> Iterator[bytes]:
    """The input without its byte order mark, UTF-16 and UTF-32 being turned into UTF-8."""
    return _sniffed(iter(chunks), name)[2]


def _split(chunks: Iterable[bytes], name: str) -> Iterator[list[Line]]:
    count = 0
    rest = b""
    for chunk in chunks:
        *complete, rest = (rest + chunk).split(b"\n")
        yield [
            _decode(raw[:-1], "\r\n", name, number) if raw.endswith(b"\r") else _decode(raw, "\n", name, number)
            for number, raw in enumerate(complete, count + 1)
        ]
        count += len(complete)
        _check_size(rest, name, count + 1)
    if rest:
        yield [_decode(rest, "", name, count + 1)]


def _check_size(raw: bytes, name: str, number: int) -> None:
    if len(raw) > MAX_LINE_BYTES:
        raise DataError(
            f"{name}, line {number}: the line is longer than the limit of {MAX_LINE_BYTES:,} bytes; "
            "break it into shorter lines"
        )


def _decode(raw: bytes, ending: str, name: str, number: int) -> Line:
    _check_size(raw, name, number)
    # Line by line, since chat logs mix encodings. Latin-1 reads the five bytes that Windows-1252 lacks.
    for encoding in ("utf-8", "cp1252"):
        try:
            return Line(raw.decode(encoding), ending, encoding, name, number)
        except UnicodeDecodeError:
            pass
    return Line(raw.decode("latin-1"), ending, "latin-1", name, number)


def _sniffed(chunks: Iterator[bytes], name: str) -> tuple[bytes, str | None, Iterator[bytes]]:
    """Return the byte order mark, the encoding if it is UTF-16 or UTF-32, and the rest with those as UTF-8."""
    head, chunks = peeked(chunks, lambda head: len(head) >= 4 or head.endswith(b"\n"))
    mark = next(mark for mark in _MARKS if head.startswith(mark))
    rest = chain([next(chunks)[len(mark) :]], chunks)
    if encoding := _MARKS[mark] or _unmarked_utf16(head):
        return mark, encoding, _as_utf8(rest, encoding, name)
    if _is_binary(head[:_SNIFFED_BYTES]):
        raise DataError(f"{name} is binary data, not text; unpack it or export it as text first")
    return mark, None, rest


def _as_utf8(chunks: Iterable[bytes], encoding: str, name: str) -> Iterator[bytes]:
    try:
        for text in codecs.iterdecode(chunks, encoding):
            yield text.encode()
    except UnicodeDecodeError as error:
        raise DataError(f"{name} starts as {encoding} but is not: save it as UTF-8") from error


def _unmarked_utf16(head: bytes) -> str | None:
    # English in UTF-16 has a zero in every second byte.
    even, odd = head[:_SNIFFED_BYTES:2], head[1:_SNIFFED_BYTES:2]
    for zeros, letters, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if len(zeros) >= 2 and zeros.count(0) > 0.8 * len(zeros) and not _NEVER_IN_TEXT.search(letters):
            return encoding
    return None


def _is_binary(sample: bytes) -> bool:
    """A stray zero inside a long log is damage, but one in the first line marks a binary format."""
    return b"\0" in sample.partition(b"\n")[0] or len(_NEVER_IN_TEXT.findall(sample)) > max(2, len(sample) // 100)
