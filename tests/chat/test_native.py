"""Replies and threads that an export states itself."""

import pytest
from helpers import SAMPLES, ta

from textaccess import Message, read_chat
from textaccess.chat.message import NATIVE_REACH
from textaccess.chat.native import Remembered
from textaccess.chat.threads import whole_threads

SLACK = SAMPLES / "slack/general/2025-03-10.json"


def test_a_native_reply_is_obeyed_however_far_back(disentangler):
    messages = [Message(speaker=f"p{at}", text=f"hello {at}?", message_id=str(at)) for at in range(200)]
    messages[1].reply_to, messages[199].reply_to = 0, 1
    linked = list(disentangler.disentangle(messages))
    assert (linked[199].reply_to, linked[199].thread, linked[199].confidence, linked[199].native) == (1, 0, 1, "reply")
    assert [
        thread.items[-1] for thread in whole_threads(linked, lambda message: message.index) if thread.first == 0
    ] == [199]
    ignored = list(disentangler.disentangle(messages, ignore_native=True))[199]
    assert ignored.reply_to != 1 and ignored.native is None


def test_only_the_latest_ids_are_remembered():
    remembered = Remembered()
    for number in range(2 * NATIVE_REACH + 10):
        remembered.put(f"id {number}", number)
    oldest = NATIVE_REACH + 10
    assert [remembered.get(key) for key in (f"id {oldest - 1}", f"id {oldest}", None)] == [None, oldest, None]


def test_in_a_native_thread_the_model_picks_the_parent(disentangler):
    linked = list(disentangler.disentangle(read_chat(SLACK)))
    assert [(linked[at].thread, linked[at].native) for at in (1, 3, 5, 9)] == [(1, "thread")] * 4
    assert (linked[1].reply_to, linked[3].reply_to, linked[5].reply_to) == (None, 1, 3)
    assert (linked[4].reply_to, linked[4].native) == (2, None)


@pytest.mark.parametrize(
    ("path", "links"),
    [
        (SLACK, ["1 1", "1 3", "3 5", "5 9"]),
        (SAMPLES / "discord.json", ["1 3", "5 8"]),
        (SAMPLES / "element.json", ["2 4", "1 5", "4 11"]),
        (SAMPLES / "zoom-chat.txt", ["0 2"]),
    ],
)
def test_native_links_are_gold_to_score_against(tmp_path, path, links):
    gold = ta("read-chat", "--to", "links", path)
    assert [line.partition(":")[2] for line in gold.lines] == [f"{link} -" for link in links]
    (tmp_path / "gold").write_text(gold.out)
    predicted = ta("disentangle", "--ignore-native", path)
    assert '"native"' not in predicted.out
    assert ta("eval-threads", "--json", "--gold", tmp_path / "gold", stdin=predicted.raw).records[0]["lines"] == len(
        links
    )


def test_records_carry_native_links_through_a_pipe():
    direct = ta("disentangle", SLACK).raw
    assert ta("disentangle", stdin=ta("read-chat", SLACK).raw).raw == direct
    assert ta("disentangle", stdin=direct).raw == direct


def test_simplify_keeps_every_field_and_the_addressee():
    log = "=== ana [~a@h]  has joined #c\n[09:00] <ana> hi\n"
    log += "[09:01] <bo> ana, we attempted to ascertain the cause of the fire\n"
    linked = ta("disentangle", stdin=log)
    simple = ta("simplify", stdin=linked.raw).records
    assert simple[:2] == linked.records[:2]
    assert simple[2] | {"text": ""} == linked.records[2] | {"text": ""}
    assert simple[2]["text"].startswith("ana, we ") and "ascertain" not in simple[2]["text"]
