import csv
import json
from dataclasses import asdict

import pytest
from helpers import ROOT, beside_corpora, corpus, error_of, ta

from textaccess import score_simplifications
from textaccess.corpora.testsets import TEST_SETS, load_test_set
from textaccess.io.lines import read_texts
from textaccess.metrics.edits import main_edit
from textaccess.metrics.readability import count_syllables, fkgl

EXPECTED = list(csv.DictReader((ROOT / "tests/expected/sari.tsv").read_text().splitlines(), delimiter="\t"))
SOURCES = ["The big cat sat on the mat today.", "Many people utilize the old bridge daily."]
GOOD = ["The cat sat on the mat.", "Many people use the old bridge. They do so daily."]


@pytest.fixture
def gold(tmp_path):
    for name, lines in (("orig", SOURCES), ("ref.0", GOOD), ("ref.1", GOOD)):
        (tmp_path / name).write_text("\n".join(lines) + "\n")
    return ["--orig", tmp_path / "orig", "--refs", tmp_path / "ref.0", tmp_path / "ref.1"]


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: f"{row['test_set']}-{row['output']}-{row['variant']}")
def test_the_reference_scores(row):
    corpus(TEST_SETS[row["test_set"]][0])
    data = load_test_set(row["test_set"])
    outputs = (
        data.sources if row["output"] == "(source)" else read_texts(beside_corpora(f"system-outputs/{row['output']}"))
    )
    scores = asdict(score_simplifications(data.sources, outputs, data.references, row["variant"]))
    for name in ("sari", "add", "keep", "delete", "bleu"):
        assert scores[name] == pytest.approx(float(row[name]), abs=1e-4)


def test_a_named_test_set():
    sources = corpus("asset") / "asset.test.orig"
    (report,) = ta("eval-sari", "-t", "asset_test", "--json", sources).records
    assert (report["sari"], report["eq"], report["cr"]) == (20.7338, 100, 1)
    assert report["signature"].startswith("test:asset_test|nrefs:10|variant:easse|case:lc|tok:13a|version:")


def test_the_columns(gold):
    (report,) = ta("eval-sari", *gold, "--json", stdin="\n".join(GOOD)).records
    assert {name: report[name] for name in ("sari", "bleu", "olen", "split", "eq")} == {
        "sari": 100, "bleu": 100, "olen": 8, "split": 50, "eq": 0,
    }  # fmt: skip
    assert report["slen"] == pytest.approx(16 / 3, abs=1e-4)
    assert report["cr"] == pytest.approx((6 / 8 + 10 / 7) / 2, abs=1e-4)
    assert report["new"] == 20
    assert 0 < report["self_bleu"] < 100


def test_reading_grade():
    words = {"cat": 1, "table": 2, "walked": 1, "wanted": 2, "makes": 1, "pollution": 3, "radio": 3, "the": 1}
    assert {word: count_syllables(word) for word in words} == words
    assert fkgl(["Pollution damages human health."]) == pytest.approx(0.39 * 4 + 11.8 * 9 / 4 - 15.59)


def test_sentence_scores_from_records(gold):
    records = "".join(json.dumps({"ta": 1, "text": text}) + "\n" for text in (GOOD[0], SOURCES[1]))
    rows = ta("eval-sari", *gold, "--per-sentence", "--json", stdin=records).records
    assert [(row["line"], row["eq"]) for row in rows] == [(1, 0), (2, 100)]
    assert (rows[0]["keep"], rows[0]["delete"], rows[1]["add"], rows[1]["delete"]) == (100, 100, 0, 0)
    assert ta("eval-sari", *gold, "--per-sentence", stdin=records).lines[1].startswith("1\t91.67\t75.00\t")


def test_the_gate(gold):
    ta("eval-sari", *gold, "--fail-under", 99, stdin="\n".join(GOOD))
    failed = ta("eval-sari", *gold, "--fail-under", 99, stdin="\n".join(SOURCES), status=1)
    assert "SARI" in failed.out and "under the required 99" in failed.err


def test_the_paired_test_is_seeded_and_tells_systems_apart():
    corpus("asset")
    better, worse = (beside_corpora(f"system-outputs/{name}.txt") for name in ("muss", "access"))

    def run(system, seed):
        return ta("eval-sari", "-t", "asset_test", "--json", "--baseline", worse, "--seed", seed, system).records[0][
            "paired_test"
        ]

    test = run(better, 1)
    assert test["difference"] == pytest.approx(44.9043 - 40.1261, abs=1e-3)
    assert 0 < test["low"] < test["difference"] < test["high"] and test["p_value"] < 0.01
    assert run(better, 1) == test != run(better, 2)
    assert run(worse, 1)["p_value"] == 1


def test_bad_input(gold, tmp_path):
    assert "has 1 line, but needs one line for each of 2 source sentences" in error_of(
        "eval-sari", *gold, stdin="one\n", status=3
    )
    assert "standard input is empty" in error_of("eval-sari", *gold, status=3)
    assert "either -t NAME" in error_of("eval-sari", status=2)
    assert "choose from asset_test" in error_of("eval-sari", "-t", "newsela", status=2)
    assert "unset TA_DATA" in error_of("eval-sari", "-t", "asset_test", status=4, env={"TA_DATA": tmp_path})
    (tmp_path / "ref.1").write_text("one\n")
    assert "ref.1 has 1 line but" in error_of("eval-sari", *gold, stdin="a\nb\n", status=3)


LONG = "The big cat sat on the old mat all day."
BY_EDIT = {
    "split": "The big cat sat . it did so all day .",
    "delete": "The cat sat all day.",
    "paraphrase": "The large cat sat on the old rug all day.",
}


def test_the_kinds_of_edit():
    assert {main_edit(LONG, simple): simple for simple in BY_EDIT.values()} == BY_EDIT
    assert [main_edit(LONG, simple) for simple in (LONG, "", "The large cat sat on the rug today.")] == [None] * 3


@pytest.mark.parametrize("edit", BY_EDIT)
def test_a_subset_keeps_the_references_that_make_its_edit(edit, tmp_path):
    for name, simple in {"orig": LONG, **BY_EDIT}.items():
        (tmp_path / name).write_text(f"Nobody edits this.\n{simple}\n")
    gold = ["--orig", tmp_path / "orig", "--refs", *(tmp_path / name for name in BY_EDIT), "--subset", edit, "--json"]
    (report,) = ta("eval-sari", *gold, "--baseline", tmp_path / "orig", stdin=f"Wrong.\n{BY_EDIT[edit]}\n").records
    alone, unedited = (score_simplifications([LONG], [text], [[BY_EDIT[edit]]]) for text in (BY_EDIT[edit], LONG))
    assert (report["sentences"], report["references"], report["bleu"]) == (1, 1, 100)
    assert (report["sari"], report["paired_test"]["baseline"]) == pytest.approx((alone.sari, unedited.sari), abs=1e-4)
    assert f"subset:{edit}|" in report["signature"]


def test_a_subset_keeps_line_numbers_and_may_be_empty(gold):
    rows = ta("eval-sari", *gold, "--subset", "split", "--per-sentence", "--json", stdin="\n".join(GOOD)).records
    assert [(row["line"], row["text"]) for row in rows] == [(2, GOOD[1])]
    assert "no reference belongs" in error_of("eval-sari", *gold, "--subset", "delete", stdin="a\nb\n", status=3)


def test_hsplit_is_tokenised_and_its_splits_still_count():
    (report,) = ta("eval-sari", "-t", "hsplit_test", "--json", corpus("hsplit") / "hsplit.tok.2").records
    assert report["bleu"] == 100 and report["split"] > 80
    assert "|nrefs:4|" in report["signature"]
