import bz2
import codecs
import gzip
import lzma
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textaccess.errors import DataError
from textaccess.io.lines import MAX_LINE_BYTES, read_texts, split_lines
from textaccess.io.records import parse_text

TEXT = "Café “one”\n\nlast line\n"


def lines_of(data, chunk=1 << 16):
    return list(split_lines((data[at : at + chunk] for at in range(0, len(data), chunk)), "f"))


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-32"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.rstrip().encode(),
    ],
)
def test_every_way_of_saving_gives_the_same_lines_and_its_bytes_back(data):
    lines = lines_of(data)
    assert [line.text for line in lines] == ["Café “one”", "", "last line"]
    assert b"".join(line.encoded(line.text) for line in lines) == data


def test_only_newline_ends_a_line():
    text = "a\x1db\u2028c\x0cd\x85e\rf"
    assert [line.text for line in lines_of(f"{text}\n".encode())] == [text]


def test_encodings_may_change_from_line_to_line():
    data = "é\n".encode() + "é€\n".encode("cp1252") + b"\x81\n"
    assert [line.text for line in lines_of(data)] == ["é", "é€", "\x81"]


@given(st.binary(), st.integers(1, 9))
def test_lines_give_back_their_bytes_however_they_arrive(tail, chunk):
    data = b"plain start\n" + bytes(byte for byte in tail if byte > 31 or byte in b"\r\n")
    lines = lines_of(data, chunk)
    assert lines == lines_of(data)
    assert b"".join(line.encoded(line.text) for line in lines) == data


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", gzip.compress(b"text"), random.Random(1).randbytes(500)]
)
def test_binary_data_is_refused(data):
    with pytest.raises(DataError, match="f is binary data"):
        lines_of(data)


def test_a_line_past_the_limit_is_named():
    with pytest.raises(DataError, match=r"f, line 2: .* limit of 1,048,576 bytes"):
        lines_of(b"short\n" + b"x" * (MAX_LINE_BYTES + 1))


@pytest.mark.parametrize(("ending", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files_are_read_and_damaged_ones_named(tmp_path, ending, module):
    file = tmp_path / f"a.{ending}"
    file.write_bytes(module.compress(b"one\ntwo\n"))
    assert read_texts(file) == ["one", "two"]
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(DataError, match=f"cannot read .*a.{ending}"):
        read_texts(file)


@pytest.mark.parametrize("text", ['{braces} open this "ta" sentence', '{"text":"x"}', '{"ta":"thanks"}'])
def test_only_the_mark_makes_a_record(text):
    assert parse_text(lines_of(text.encode())[0]) == (text, None)


@pytest.mark.parametrize(
    ("text", "message"),
    [('{"ta":2,"text":"x"}', "format 2"), ('{"ta":1,"text":"x', "not valid JSON"), ('{"ta":1}', "no text")],
)
def test_bad_records_are_named(text, message):
    with pytest.raises(DataError, match=f"f, line 1: .*{message}"):
        parse_text(lines_of(text.encode())[0])
