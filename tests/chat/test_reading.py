import pytest
from helpers import CHANNEL, corpus, error_of, ta

from textaccess import read_chat
from textaccess.chat.clock import Clock
from textaccess.chat.names import log_names


def parsed(line):
    (record,) = ta("read-chat", stdin=f"{line}\n").records
    return record["kind"], record["time"], record["speaker"], record["text"]


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("[07:12] <[dov]> a <b> c: d", ("message", "07:12", "[dov]", "a <b> c: d")),
        ("[07:12] <ana>", ("message", "07:12", "ana", "")),
        ("[07:12]  * ana waves", ("action", "07:12", "ana", "waves")),
        ("=== ana has to go", ("action", None, "ana", "has to go")),
        ("=== ana [~a@host]  has joined #c", ("event", None, "ana", "ana [~a@host]  has joined #c")),
        ("=== ana is now known as bo", ("event", None, "ana", "ana is now known as bo")),
        ("=== mode/#c [+o ana]  by bo", ("event", None, None, "mode/#c [+o ana]  by bo")),
        (
            "wiki 2013-01-26 [15:04:04] <bot>\t \x0303(mod)\x0f \x02x\x1d ",
            ("message", "2013-01-26T15:04:04", "bot", "(mod) x"),
        ),
        ("wiki 2013-01-26 [19:47:20] * ana  nods  ", ("action", "2013-01-26T19:47:20", "ana", "nods")),
        ("meet 2010-11-09 [19:14] -bot- Bug 6", ("message", "2010-11-09T19:14", "bot", "Bug 6")),
        ("meet 2010-11-09 === a` is now known as a ", ("event", None, "a`", "a` is now known as a")),
        ("Ana Silva: see: this", ("message", None, "Ana Silva", "see: this")),
    ],
)
def test_layouts(line, fields):
    assert parsed(line) == fields


def test_addressees_are_earlier_speakers():
    log = "Ana Silva: hi\nbo: ana silva, hello\ncy: @Bo yes\nbo: note: dee: no\ncy: bo said so\n"
    assert [record["addressee"] for record in ta("read-chat", stdin=log).records] == [
        None,
        "Ana Silva",
        "bo",
        None,
        None,
    ]


def test_lines_that_cannot_be_parsed_keep_their_numbers():
    result = ta(
        "read-chat",
        stdin=b"A title\n[09:00] <ana> caf\xe9\n\n[09:01] <bo> caf\xc3\xa9\n???\n[09:02] <bo> x\n",
    )
    assert [(record["index"], record["kind"], record["text"]) for record in result.records] == [
        (0, "event", "A title"),
        (1, "message", "café"),
        (2, "event", ""),
        (3, "message", "café"),
        (4, "event", "???"),
        (5, "message", "x"),
    ]
    assert "kept 2 lines that could not be parsed as events, from line 1" in result.err


def test_records_read_back_unchanged_with_unknown_fields():
    records = ta("read-chat", CHANNEL).out.replace("}\n", ',"mine":[1]}\n')
    assert ta("read-chat", stdin=records).out == records


def test_every_line_of_the_corpora_is_a_message():
    for path in [
        *corpus("other-channels").glob("*.ascii.txt"),
        *(corpus("ubuntu-irc") / "dev").glob("*.ascii.txt"),
    ]:
        messages = list(read_chat(path))
        assert len(messages) == path.read_bytes().count(b"\n")
        assert sum(message.speaker is None for message in messages) < 0.02 * len(messages)


@pytest.mark.parametrize(
    ("stamps", "minutes"),
    [
        (["12:58", "01:01"], [0, 3]),
        (["23:58", None, "00:01"], [0, 0, 3]),
        (["13:00", "12:00"], [0, 23 * 60]),
        (["11:59 PM", "12:01 AM"], [0, 2]),
        (["10:05", "10:04", "10:06"], [0, 0, 1]),
        ([None, "2020-01-31T23:00:10", "2020-02-02T23:00"], [None, 0, 48 * 60]),
    ],
)
def test_the_clock_rolls_over(stamps, minutes):
    clock = Clock()
    assert [clock.minutes(stamp) for stamp in stamps] == minutes


def test_log_names():
    paths = [
        "x/a/day.log",
        "x/b/day.log.gz",
        "2016-06-08_07.ascii.txt",
        "rust.0.annotation.txt",
        "c.log",
        "c.txt",
        "-",
    ]
    assert log_names(paths) == ["a/day", "b/day", "2016-06-08_07", "rust.0", "c", "c~2", "stdin"]


@pytest.mark.parametrize(
    "text", ["It was a dark night.\nNote: it rained.\nThe end came.\n", '{"a": 1}\n', "a,b\n1,2\n"]
)
def test_what_is_no_chat_log_gets_the_list_of_formats(text):
    message = error_of("disentangle", stdin=text, status=3)
    assert all(name in message for name in ("ubuntu-irc", "transcript", "records"))


def test_a_bad_record_is_named():
    assert "line 1: `index` must be of type int" in error_of(
        "read-chat", stdin='{"ta":1,"text":"","index":"1"}', status=3
    )
