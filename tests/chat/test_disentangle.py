import json
import re
from dataclasses import replace

import pytest
from helpers import CHANNEL, answer_to, corpus, error_of, start, ta
from hypothesis import given, settings
from hypothesis import strategies as st

from textaccess import DataError, Disentangler, Message, read_chat, score_threads, strip_mentions
from textaccess.chat.threads import in_large_threads, whole_threads

THREADS = [[0], [1, 3, 4, 7, 10], [2, 5, 6, 8, 12], [9, 11, 13]]

any_chat = st.lists(
    st.builds(
        Message,
        text=st.text(max_size=30) | st.sampled_from(["ana: yes", "why?", "ana is now known as bo"]),
        speaker=st.sampled_from(["ana", "bo", "", None]),
        time=st.sampled_from([None, "09:00", "23:59", "99:99", "2020-13-45T01:00", "soon"]),
        kind=st.sampled_from(["message", "message", "action", "event"]),
    ),
    max_size=70,
)


@pytest.fixture(scope="module")
def dev_logs():
    return sorted((corpus("ubuntu-irc") / "dev").glob("*.ascii.txt"))


@pytest.fixture(scope="module")
def busy_log(dev_logs):
    return list(read_chat(dev_logs[0]))[700:]


def test_the_example_splits_into_its_threads():
    records = ta("disentangle", CHANNEL).records
    assert [[record["index"] for record in records if record["thread"] == first] for first, *_ in THREADS] == THREADS
    assert records[3] == {
        "ta": 1, "log": "channel", "index": 3, "kind": "message", "time": "09:03", "speaker": "hask",
        "text": "mirela: is it on usb or on the network?", "addressee": "mirela", "reply_to": 1, "thread": 1,
        "confidence": pytest.approx(0.95, abs=0.05),
    }  # fmt: skip


def test_links_clusters_and_records_score_alike(tmp_path):
    (tmp_path / "gold").write_text("".join(f"channel:{' '.join(map(str, thread))}\n" for thread in THREADS))
    for view in ("jsonl", "links", "clusters"):
        output = ta("disentangle", "--to", view, stdin=CHANNEL.read_bytes()).raw
        ta("eval-threads", "--gold", tmp_path / "gold", "--fail-under", "exact_f1=100", stdin=output)
    assert ta("disentangle", "--to", "links", CHANNEL).lines[2:4] == ["channel:2 2 -", "channel:1 3 -"]


def test_a_live_log_gets_what_the_whole_file_does():
    with start("disentangle") as process:
        live = [answer_to(process, line) for line in CHANNEL.read_text().splitlines()]
    assert live == ta("disentangle", stdin=CHANNEL.read_bytes()).lines


@pytest.mark.parametrize("size", [1, 2, 7, 100])
def test_neither_batch_size_nor_later_lines_change_a_result(disentangler, busy_log, size):
    batches = [busy_log[at : at + size] for at in range(0, 300, size)]
    cut = [message for batch in disentangler.disentangle_batches(batches) for message in batch]
    assert cut == list(disentangler.disentangle(busy_log))[: len(cut)]


def test_worker_threads_change_no_result(disentangler, busy_log):
    assert list(Disentangler(threads=3).disentangle(busy_log)) == list(disentangler.disentangle(busy_log))


def test_a_stream_yields_messages_before_their_batch_is_done(disentangler):
    linked = disentangler._stream([[Message(text="hi", index=index) for index in (5, 2)]])
    assert next(linked).thread == 5
    with pytest.raises(DataError, match="comes after"):
        next(linked)


def test_files_are_separate_logs_and_records_read_the_same(tmp_path):
    (tmp_path / "channel.log").write_bytes(CHANNEL.read_bytes())
    both = ta("disentangle", CHANNEL, tmp_path / "channel.log")
    first, second = both.records[:14], both.records[14:]
    assert first[0]["log"] == "examples/channel" != second[0]["log"]
    assert [record | {"log": ""} for record in first] == [record | {"log": ""} for record in second]
    records = ta("read-chat", CHANNEL, tmp_path / "channel.log").lines
    interleaved = [line for pair in zip(records[:14], records[14:], strict=True) for line in pair]
    assert sorted(ta("disentangle", stdin="\n".join(interleaved)).lines) == sorted(both.lines)


def test_messages_out_of_order_are_refused():
    records = "".join(json.dumps({"ta": 1, "index": index, "text": "x"}) + "\n" for index in (4, 2))
    assert "message 2 of log stdin comes after message 4" in error_of("disentangle", stdin=records, status=3)


@pytest.mark.parametrize(
    ("change", "link_f1"),
    [
        (lambda messages: messages, 74),
        (strip_mentions, 62),
        (lambda messages: (replace(message, time=None) for message in messages), 73),
    ],
    ids=["as it is", "no mentions", "no times"],
)
def test_quality_on_dev(disentangler, dev_logs, change, link_f1):
    linked = (message for path in dev_logs for message in disentangler.disentangle(change(read_chat(path))))
    gold = [str(path).replace(".ascii.", ".annotation.") for path in dev_logs]
    assert score_threads(linked, gold).link_f1 > link_f1


@settings(max_examples=40)
@given(any_chat)
def test_any_chat_becomes_a_forest(disentangler, messages):
    linked = list(disentangler.disentangle(messages))
    assert [message.text for message in linked] == [message.text for message in messages]
    for index, message in enumerate(linked):
        assert message.index == index and 0 <= message.confidence <= 1
        assert message.thread == (index if message.reply_to is None else linked[:index][message.reply_to].thread)


def test_streamed_threads_and_sizes_are_the_true_ones(disentangler, busy_log):
    linked = list(disentangler.disentangle(busy_log))
    threads = {}
    for message in linked:
        threads.setdefault(message.thread, []).append(message.index)
    assert sorted(thread.items for thread in whole_threads(linked, lambda message: message.index)) == list(
        threads.values()
    )
    assert list(in_large_threads(linked, 4)) == [message for message in linked if len(threads[message.thread]) >= 4]


def test_filters():
    assert {record["thread"] for record in ta("disentangle", "--min-size", 4, CHANNEL).records} == {1, 2}
    result = ta("disentangle", "--thread", 9, "--thread", 3, CHANNEL)
    assert [record["index"] for record in result.records] == THREADS[3]
    assert "there is no thread 3" in result.err


def test_the_text_views():
    plain = ta("disentangle", "--to", "text", CHANNEL)
    assert plain.lines[3] == "    #1 │ 09:03           hask  mirela: is it on usb or on the network?"
    coloured = ta("disentangle", "--to", "text", "--color", "always", CHANNEL)
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured.out) == plain.out != coloured.out
    assert len({coloured.lines[index].partition("m")[0] for index in (1, 3, 2, 9)}) == 3
    paragraphs = ta("disentangle", "--group", CHANNEL).out.split("\n\n")
    assert [paragraph.partition("\n")[0] for paragraph in paragraphs] == [
        "#1: 5 messages by mirela, hask",
        "#2: 5 messages by tovik, juno_",
        "#9: 3 messages by oskel, juno_",
    ]


def test_what_people_typed_cannot_drive_the_terminal():
    shown = ta("disentangle", "--to", "text", stdin="ana: \x1b]0;title\x07 \x1b[2J\n").out
    assert "\x1b" not in shown and r"\x1b[2J" in shown
