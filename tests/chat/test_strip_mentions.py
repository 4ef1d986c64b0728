import pytest
from helpers import corpus, error_of, ta

from textaccess import read_chat, strip_mentions
from textaccess.chat.annotations import read_threadings

# A line, and what is left of it if that differs.
LINES = [
    (b"\xef\xbb\xbf[09:00] <ana> bo: not here yet\r\n", None),
    (b"[09:00] <bo> ana:  caf\xe9  \r\n", b"[09:00] <bo> caf\xe9  \r\n"),
    (b"[09:01] <ana> ?bo!, caf\xc3\xa9 bo\n", b"[09:01] <ana> caf\xc3\xa9 bo\n"),
    (b"[09:01] <ana> bo\n", b"[09:01] <ana> \n"),
    (b"[09:01] <ana> \x02bo\x02: \x0304red\n", b"[09:01] <ana> \x0304red\n"),
    (b"[09:01] <ana> Bo: another case\n", b"[09:01] <ana> another case\n"),
    (b"[09:01] <ana> Bo has no mark\n", None),
    (b"[09:01] <ana> bo:no space\n", None),
    (b"=== cy [~c@host]  has joined #c\n", None),
    (b"[09:02] <bo> cy: has only joined\n", None),
    (b"[09:02]  * bo ana\n", None),
    (b"unparsed ana:\n", None),
    (b"[09:03] <bo> ana, bye", b"[09:03] <bo> bye"),
]


def test_only_the_mentions_go():
    result = ta("strip-mentions", "--stats", stdin=b"".join(line for line, _ in LINES))
    assert result.raw == b"".join(left or line for line, left in LINES)
    assert "6 direct mentions in 11 messages (54.5%); 6 stripped" in result.err


def test_records_lose_their_addressee_too():
    records = ta("strip-mentions", stdin=ta("read-chat", stdin="ana: hi\nbo: ana: hello\n").raw).records
    assert (records[1]["text"], records[1]["addressee"]) == ("hello", None)


def test_a_share_is_seeded():
    log = "ana: hi\n" + "".join(f"bo: ana: {number}\n" for number in range(400))

    def run(rate, seed):
        return ta("strip-mentions", "--rate", rate, "--seed", seed, stdin=log).out

    assert run(0, 1) == log
    assert run(0.25, 1) == run(0.25, 1) != run(0.25, 2)
    assert 270 < run(0.25, 1).count("bo: ana:") < 330
    assert "from 0 to 1" in error_of("strip-mentions", "--rate", 2, status=2)


@pytest.mark.parametrize(("split", "thesis"), [("train", 26_349), ("dev", 931), ("test", 1_910)])
def test_the_counts_are_near_the_thesis(split, thesis):
    count = 0
    for path in (corpus("ubuntu-irc") / split).glob("*.ascii.txt"):
        (gold,) = read_threadings([str(path).replace(".ascii.", ".annotation.")]).values()
        messages = list(read_chat(path))
        pairs = zip(messages, strip_mentions(messages), strict=True)
        count += sum(before.index in gold.threads and before.text != after.text for before, after in pairs)
    assert count == pytest.approx(thesis, rel=0.02)


def test_a_missing_line_ending_between_files_is_written_in_their_encoding(tmp_path):
    (tmp_path / "day.log").write_text("[10:00] <ana> hi\n[10:01] <bo> ana: hello", "utf-16-le")
    stripped = ta("strip-mentions", tmp_path / "day.log", tmp_path / "day.log").raw.decode("utf-16-le")
    assert stripped.split("\n") == ["[10:00] <ana> hi", "[10:01] <bo> hello"] * 2
