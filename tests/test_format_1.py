"""Records and model folders that the first release wrote still open, and give the results that it gave."""

import json

import pytest
from helpers import ROOT, ta

STORED = ROOT / "tests" / "format_1"


def records(name):
    return [json.loads(line) for line in (STORED / name).read_bytes().splitlines()]


def holds(new, old):
    """A later release may add fields."""
    return all(new[name] == value for name, value in old.items())


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ("ner-unmask masked.jsonl", "prose.txt"),
        ("ner-unmask masked.simplified.jsonl", "masked.simplified.txt"),
        ("read-chat exports.jsonl", "exports.jsonl"),
        ("read-chat channel.jsonl", "channel.jsonl"),
        ("read-chat --to links exports.jsonl", "exports.links.txt"),
    ],
)
def test_records_give_the_same_bytes(args, expected):
    assert ta(*args.split(), cwd=STORED).raw == (STORED / expected).read_bytes()


def test_simplified_records_go_on_through_a_pipeline():
    stored = records("simplified.jsonl")
    prefixed = ta("annotate-controls", "--nb-chars", 0.8, STORED / "simplified.jsonl").records
    assert prefixed == [each | {"text": each["text"] and f"<NbChars_0.80> {each['text']}"} for each in stored]


def test_masked_records_can_be_simplified_and_unmasked():
    simplified = ta("simplify", STORED / "masked.jsonl")
    assert [each["entities"] for each in simplified.records] == [each["entities"] for each in records("masked.jsonl")]
    assert "São Paulo" in ta("ner-unmask", stdin=simplified.raw).lines[0]


def test_chat_records_score_against_their_own_links():
    (scores,) = ta("eval-threads", "--json", "channel.jsonl", "--gold", "channel.links.txt", cwd=STORED).records
    assert scores["link_f1"] == scores["exact_f1"] == 100


def test_the_simplifier_folder():
    rewritten = ta("simplify", "--model", STORED / "simplifier", "--no-guard", "--json", STORED / "tiny.txt").records
    for new, old in zip(rewritten, records("tiny.jsonl"), strict=True):
        assert holds(new, {name: old[name] for name in ("ta", "source", "text", "controls", "outcome")}), new
        assert old.keys() <= new.keys()


def test_the_disentangler_folder():
    linked = ta("disentangle", "--model", STORED / "disentangler", STORED / "channel.log").records
    for new, old in zip(linked, records("channel.jsonl"), strict=True):
        assert holds(new, old | {"confidence": pytest.approx(old["confidence"], abs=0.011)}), new
