"""The samples of every format, and the traps that the samples lack."""

import csv
import json
import shutil
import zipfile

import pytest
from helpers import SAMPLES, error_of, ta

from textaccess import DataError, read_chat

EXPECTED = list(csv.DictReader((SAMPLES / "expected.tsv").read_text().splitlines(), delimiter="\t"))
FILES = [row["file"] for row in EXPECTED]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        file = tmp_path / "chat"
        file.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return list(read_chat(file, **{"warn": pytest.fail} | options))

    return read


def said(messages):
    return [(message.speaker, message.text) for message in messages if message.kind != "event"]


@pytest.mark.parametrize("row", EXPECTED, ids=FILES)
def test_the_samples_give_their_counts(row):
    posted = [message for message in read_chat(SAMPLES / row["file"], warn=pytest.fail) if message.kind != "event"]
    assert len(posted) == int(row["user_messages"])
    assert len({message.speaker_id or message.speaker for message in posted}) == int(row["speakers"])
    assert sum(message.addressee is not None for message in posted) == int(row["direct_mentions"])


@pytest.mark.parametrize("name", FILES)
def test_however_a_sample_is_saved_it_reads_the_same(tmp_path, name):
    copy = shutil.copytree(SAMPLES, tmp_path / "samples") / name
    text = copy.read_text("utf-8-sig")
    savings = [
        text.encode("utf-8-sig"),
        text.encode("utf-16"),
        text.replace("\n", "\r\n").encode(),
        text.rstrip().encode(),
    ]
    if text == text.encode("cp1252", "replace").decode("cp1252"):
        savings.append(text.encode("cp1252"))
    for data in savings:
        copy.write_bytes(data)
        assert said(read_chat(copy)) == said(read_chat(SAMPLES / name))


@pytest.mark.parametrize(
    ("header", "time"),
    [
        ("13-03-2025 9:05 - ", "2025-03-13T09:05"),
        ("2025/03/13, 21:05 - ", "2025-03-13T21:05"),
        ("13. 3. 2025. 9.05 - ", "2025-03-13T09:05"),
        ("13.3.2025 klo 9.05 - ", "2025-03-13T09:05"),
        ("13/3/25, 9:05 p.\xa0m. - ", "2025-03-13T21:05"),
        ("13/3/25, 12:05 a.m. - ", "2025-03-13T00:05"),
        ("\u200f١٣\u200f/٣\u200f/٢٠٢٥، ٩:٠٥ م - ", "2025-03-13T21:05"),
        ("[2025/3/13 下午9:05:01] ", "2025-03-13T21:05:01"),
        ("3/13/25, 9:05:01 PM: ", "2025-03-13T21:05:01"),
    ],
)
def test_whatsapp_locales(read, header, time):
    (message,) = read(f"{header}Ana: at 9:30: yes\n")
    assert (message.time, message.speaker, message.text) == (time, "Ana", "at 9:30: yes")


def test_the_order_of_day_and_month(read):
    def chat(*days):
        return "".join(f"{day}/25, 09:00 - Ana: hi\n" for day in days)

    assert read(chat("1/2", "1/13"))[0].time == "2025-01-02T09:00"
    assert read(chat("5/1", "2/3"))[0].time == "2025-01-05T09:00"
    assert read(chat("1/2", "1/3"), date_order="dmy")[0].time == "2025-02-01T09:00"
    assert "--date-order dmy|mdy" in ta("read-chat", stdin=chat("1/2", "1/3")).err
    with pytest.raises(DataError, match="1/14/25 is no date in the order dmy"):
        read(chat("13/1", "1/14"))


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ("20:00:31< ana> hi\n20:00:40<%bo> yo\n20:01:00 -ChanServ:#c- rules\n", [("ana", "hi"), ("bo", "yo")]),
        ("--- Log opened Di Mär 04 23:55:02 2025\n23:56 (@ana) hi\n", [("ana", "hi")]),
        ("2025-02-11 18:00:01\t****  Beginning of log  ****\n2025-02-11 18:00:02\t\tnote\n"
         "2025-02-11 18:00:03\t *\t@ana nods\n", [("ana", "nods")]),
        ("[2025-01-20 09:14:30] <ana> hi\n[2025-01-20 09:14:31] *** bo sets mode: +o ana\n", [("ana", "hi")]),
        ("Mär 03 10:00:00 *\tbo (~b@host) ist beigetreten\nMär 03 10:00:01 *\tbo has left the oven on\n",
         [("bo", "has left the oven on")]),
        ("13/3/25, 9:05\xa0– Ana: a \nb\n13/3/25, 9:06 - Bo: c\n", [("Ana", "a\nb"), ("Bo", "c")]),
        ("00:01:02\tAna Li:\thello\n", [("Ana Li", "hello")]),
        ("2025-01-02 10:00:12 From Ana To Back to Work (direct message):\n\thi\n10:00:13 Von Bo an Alle:\n\tja\n",
         [("Ana", "hi"), ("Bo", "ja")]),
        ("WEBVTT\n\nSTYLE\n::cue {}\n\n00:01.000 --> 00:02.000\n<v A &amp; B>one <v Cy>two\n",
         [("A & B", "one"), ("Cy", "two")]),
        ("WEBVTT\n\n1\n00:01.000 --> 00:02.000\nAna Li: one\n\n00:02.000 --> 00:03.000\nNOTE this\n",
         [("Ana Li", "one"), (None, "NOTE this")]),
        ("Export of May\n\nsep=;\nMESSAGE;User Name\na, b, c;Ana\n;\n\n42;NA\n", [("Ana", "a, b, c"), ("NA", "42")]),
        ('from\ttext\nAna\t"Quoted" and more\n', [("Ana", '"Quoted" and more')]),
        ('{"user":{"name":"Ana"},"body":"hi"}\n{"user":"Bo","body":7}\n', [("Ana", "hi"), ("Bo", "7")]),
        ('[{"sender":"Ana","content":"hi"}]', [("Ana", "hi")]),
        ('{"guild":{},"messages":[{"type":"DEFAULT","author":{"name":"Ana"},"content":"hi"}]}', [("Ana", "hi")]),
    ],
)  # fmt: skip
def test_traps(read, log, expected):
    assert said(read(log)) == expected


@pytest.mark.parametrize(
    "stamp",
    [
        "2025-01-14T09:00:00Z",
        "14/01/2025 09:00:00",
        "1/14/25 9:00:00 AM",
        "Jan 14, 2025 9:00",
        "1736845200",
        "1736845200000",
        "45671.375",
    ],
)
def test_date_spellings_in_a_table(read, stamp):
    assert read(f"time;author;text\n{stamp};Ana;hi\n")[0].time == "2025-01-14T09:00:00"


def test_columns_by_flag_and_channels_as_logs():
    table = "Wer,Was,room,id,parent\nAna,hi,a,1,\nBo,yo,b,2,\nCy,re,a,3,1\n"
    assert "--column" in error_of("read-chat", stdin=table, status=3)
    assert "no column gives the text" in error_of("read-chat", "--column", "speaker=Wer", stdin=table, status=3)
    records = ta("read-chat", "--column", "speaker=Wer", "--column", "text=was", stdin=table).records
    assert [(record["log"], record["index"], record.get("reply_to")) for record in records] == [
        ("stdin/a", 0, None),
        ("stdin/b", 0, None),
        ("stdin/a", 1, 0),
    ]


def test_lines_that_end_in_cr_alone_are_named(read):
    with pytest.raises(DataError, match="CR alone"):
        read("[09:00] <ana> one\r[09:01] <bo> two\r")


def test_a_broken_row_is_named(read):
    with pytest.raises(DataError, match="line 3: the row has 3 cells"):
        read("author,text\nAna,hi\nBo,yes, please\n")
    with pytest.raises(DataError, match="line 2: unexpected end of data"):
        read('author,text\nAna,"hi\nBo,yes\n')


def test_slack_as_a_day_a_folder_and_a_zip(tmp_path):
    export = shutil.copytree(SAMPLES / "slack", tmp_path / "team")
    late_reply = {
        "type": "message",
        "user": "U9",
        "text": "&amp;lt;",
        "ts": "1741700000.1",
        "thread_ts": "1741622430.000100",
    }
    (export / "general/2025-03-11.json").write_text(json.dumps([late_reply, {"type": "message"}]))
    (export / "random").mkdir()
    (export / "random/2025-03-11.json").write_text(json.dumps([late_reply]))
    folder = ta("read-chat", export).records
    assert folder[3]["text"] == "@imke can you paste the error?" and folder[3]["speaker"] == "Rafe Okonta"
    assert [(record["log"], record["index"], record["thread"]) for record in folder if record["text"] == "&lt;"] == [
        ("team/general", 12, 1),
        ("team/random", 0, 0),
    ]
    assert ta("read-chat", shutil.make_archive(tmp_path / "team", "zip", export)).records == folder
    assert said(read_chat(export / "general"))[:10] == said(read_chat(export / "general/2025-03-10.json"))


def test_a_whole_telegram_account(read):
    def chat(number, **name):
        return {**name, "type": "personal_chat", "id": number, "messages": [
            {"id": 1, "type": "message", "date": "2025-06-02T09:00:00", "from": "Ana", "text": "hi"},
            {"id": 2, "type": "unsupported"},
            {"id": 3, "type": "message", "from": "Bo", "text": "", "reply_to_message_id": 1, "reply_to_peer_id": "c"},
        ]}  # fmt: skip

    messages = read(
        {
            "about": "",
            "chats": {"list": [chat(7, name="Bo"), chat(8), chat(9, name="Bo")]},
            "left_chats": {"list": [chat(10, name="Old")]},
        }
    )
    assert [message.log for message in messages[::3]] == ["chat/Bo", "chat/chat 8", "chat/Bo 9", "chat/Old"]
    assert [(message.kind, message.reply_to) for message in messages[:3]] == [
        ("message", None),
        ("event", None),
        ("message", None),
    ]


def test_limits_and_damage(tmp_path):
    whole = (SAMPLES / "discord.json").read_bytes()
    assert "not valid JSON" in error_of("read-chat", stdin=whole[:-200], status=3)
    for deep in ('{"guild":' + "[" * 5000, '{"ta":1,"text":"","x":' + "[" * 5000 + "]" * 5000 + "}"):
        assert "limit of 100 levels" in error_of("read-chat", stdin=deep, status=3)
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("general/2025-01-01.json", b" " * (257 << 20))
    assert "more than its limit of 256 MiB" in error_of("read-chat", tmp_path / "bomb.zip", status=3)
    assert "no Slack export" in error_of("read-chat", tmp_path, status=3)


def test_line_formats_are_stripped_in_place_and_others_as_records():
    for name, before, after in (
        ("znc/2025-01-20.log", "\x0304tovi\x03: far", "far"),
        ("irssi.log", "Wrenna: that", "that"),
        ("whatsapp-ios.txt", "@\u2068Noor Haddow\u2069 try", "try"),
    ):
        original = (SAMPLES / name).read_bytes()
        assert ta("strip-mentions", "--rate", 0, SAMPLES / name).raw == original
        line = next(line for line in original.decode().split("\n") if before in line)
        assert line.replace(before, after) in ta("strip-mentions", SAMPLES / name).lines
    records = ta("strip-mentions", SAMPLES / "discord.json").records
    assert records[5]["text"] == "what about you?" and not any(record["addressee"] for record in records)
