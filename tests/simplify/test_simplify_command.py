import json

import pytest
from helpers import ROOT, error_of, ta

HARD = "The committee attempted to ascertain the cause of the fire, but the evidence was insufficient."


def test_the_main_job(simplifier):
    source = "Experts say China's air pollution exacts a tremendous toll on human health."
    result = ta("simplify", stdin=f"{source}\n", env={"HF_HUB_OFFLINE": 1})
    assert (result.lines, result.err) == ([simplifier.simplify(source).text], "")
    assert "tremendous" not in result.out and "China" in result.out


def test_each_line_gives_one_line_of_its_own_kind(simplifier):
    simple = simplifier.simplify(HARD).text
    record = {"ta": 1, "text": HARD, "id": [1, None]}
    lines = ta("simplify", stdin=f"\n{HARD}\r\n{json.dumps(record)}\n{{\n\nOK").lines
    assert json.loads(lines.pop(2)) == record | {"text": simple}
    assert lines == ["", simple, "{", "", "OK"]


def test_json_says_what_happened():
    done, skipped = ta("simplify", "--json", "--dep-depth", 0.8, stdin=f"{HARD}\nx = 1\n").records
    assert (done["ta"], done["source"], done["outcome"]) == (1, HARD, "simplified")
    assert done["controls"]["dep_depth"] == 0.8 and done["achieved"].keys() == done["controls"].keys()
    assert done["achieved"]["nb_chars"] == round(len(done["text"]) / len(HARD), 2)
    assert (skipped["outcome"], skipped["warnings"]) == ("skipped", ["skipped: not prose"])


def test_own_json_and_kept_terms(tmp_path):
    (tmp_path / "terms").write_text("ascertain\n\n")
    args = ["--field", "body", "--keep", tmp_path / "terms"]
    (record,) = ta("simplify", *args, stdin=json.dumps({"id": 7, "body": HARD})).records
    assert list(record) == ["id", "body"] and record["body"] != HARD and "ascertain" in record["body"]


def test_the_masking_pipe_gives_what_ner_does():
    text = (
        ROOT / "examples" / "notice.txt"
    ).read_text() + "<NbChars_0.60> Barack Obama, who wrote GPE@1, subsequently relocated to London.\n"
    masked = ta("simplify", stdin=ta("ner-mask", stdin=text).raw)
    assert "GPE@1" in masked.records[0]["text"]
    piped = ta("ner-unmask", stdin=masked.raw).out
    assert piped == ta("simplify", "--ner", stdin=text).out
    assert "China" in piped and "tremendous" not in piped


def test_a_sentence_too_long_for_the_model_stays_whole_with_a_warning():
    line = "The committee reviewed " + "the report and " * 100 + "the budget."
    result = ta("simplify", stdin=f"{line}\n")
    assert result.lines == [line] and "line 1: left as it is: too long" in result.err


def test_lines_before_a_bad_one_are_still_written():
    result = ta("simplify", stdin="OK\n<LevSim_1.50> text\n", status=3)
    assert result.lines == ["OK"] and "line 2: LevSim must be from 0 to 1" in result.err


@pytest.mark.parametrize(
    ("args", "stdin", "status", "message"),
    [
        (["--nb-chars", "2.5"], "", 2, "--nb-chars: NbChars must be from 0 to 2"),
        (["--word-rank", "-1"], "", 2, "must be from 0 to 2"),
        (["--model", "nowhere"], "", 4, "no model nowhere"),
        (["--model", "disentangler"], "", 4, "holds a disentangler"),
        (["--device", "cuda"], "", 4, "no CUDA device"),
        (["--keep", "nowhere"], "", 3, "cannot read nowhere"),
        (["--field", "body"], "prose\n", 3, "needs a JSON object"),
        pytest.param([], "x" * (1 << 21), 3, "limit of 1,048,576 bytes", id="long line"),
    ],
)
def test_bad_input(args, stdin, status, message):
    assert message in error_of("simplify", *args, stdin=stdin, status=status, env={"CUDA_VISIBLE_DEVICES": ""})
