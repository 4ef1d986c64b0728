"""Whatever happens to a log, it gives messages or one clear error."""

import json
import os

import pytest
from helpers import SAMPLES
from hypothesis import given, settings
from hypothesis import strategies as st

from textaccess import DataError, Message, read_chat, strip_mentions
from textaccess.chat.page import as_page
from textaccess.chat.text_view import TextView

# TA_FUZZ=20000 makes this a real fuzzing run.
EXAMPLES = int(os.environ.get("TA_FUZZ", 150))
ORIGINALS = [path.read_bytes() for path in sorted(SAMPLES.rglob("*.*"))]
SPLINTERS = [
    b"",
    b"\n",
    b"\r",
    b"\t",
    b'"',
    b":",
    b" ",
    b"[",
    b"{",
    b"<",
    b"99",
    b"0",
    b"\xff",
    b"\x03",
    "²".encode(),
    "٣".encode(),
    b"\\ud800",
]
json_value = st.sampled_from([None, True, -1, 1e300, 10**30, "", "x", "99999999999", [], [None], [[]], {}, {"a": 1}])


def check(disentangler, file, data):
    file.write_bytes(data)
    try:
        messages = list(read_chat(file, warn=lambda _: None))
    except DataError as error:
        assert file.name in str(error)
        return
    assert [Message.from_record(message.to_record()) for message in messages] == messages
    if messages and all(message.origin for message in messages):
        assert b"".join(line.encoded(line.text) for message in messages for line in message.origin[0]) == data
    linked = [
        message for batch in disentangler.disentangle_batches([list(strip_mentions(messages))]) for message in batch
    ]
    assert len(linked) == len(messages) <= len(list(TextView(width=60).in_order(linked)))
    assert "".join(as_page(linked)).count("</script>") == 2


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("damaged") / "chat"


@settings(max_examples=EXAMPLES)
@given(
    st.sampled_from(range(len(ORIGINALS))),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(SPLINTERS)), max_size=6),
)
def test_damaged_bytes(disentangler, file, number, edits):
    data = ORIGINALS[number]
    for place, length, splinter in edits:
        at = int(place * len(data))
        data = data[:at] + splinter + data[at + length :]
    check(disentangler, file, data)


@settings(max_examples=EXAMPLES)
@given(
    st.sampled_from(["discord.json", "element.json", "telegram/result.json", "slack/general/2025-03-10.json"]),
    st.data(),
)
def test_json_with_wrong_values(disentangler, file, name, data):
    document = json.loads((SAMPLES / name).read_bytes())
    places, pending = [], [document]
    while pending:
        holder = pending.pop()
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            pending += [holder[key]] if isinstance(holder[key], dict | list) else []
    for at, value in data.draw(st.lists(st.tuples(st.integers(0, len(places) - 1), json_value), max_size=20)):
        places[at][0][places[at][1]] = value
    check(disentangler, file, json.dumps(document).encode())
