import json
import shutil

import pytest
from helpers import answer_to, error_of, start, ta

from textaccess import MissingError
from textaccess.models.lookup import EMBEDDED
from textaccess.models.manifest import read_manifest
from textaccess.simplify.edits.candidate import Candidate
from textaccess.simplify.edits.listing import Lister
from textaccess.simplify.edits.ranker import WEIGHTS_FILE, Ranker

SOURCE = "The exhibition, which opened Oct. 8 and runs through Jan. 3, features 27 self-portraits."


def test_records_come_best_first_while_the_input_is_open():
    with start("candidates", "--no-neural", "--json", "--field", "body") as process:
        record = json.loads(answer_to(process, json.dumps({"id": 7, "body": SOURCE})))
        process.stdin.close()
    assert [record[name] for name in ("ta", "id", "line", "source")] == [1, 7, 1, SOURCE]
    scores = [each["score"] for each in record["candidates"]]
    assert len(set(scores)) > 3 and scores == sorted(scores, reverse=True)
    by_text = {each["text"]: each for each in record["candidates"]}
    assert by_text["The exhibition features 27 self-portraits."]["rules"] == ["delete:relative"]
    assert process.returncode == 0


def test_the_table_has_a_block_for_each_sentence(tmp_path):
    (tmp_path / "terms").write_text("Jan. 3\n")
    lines = ta(
        "candidates", "--no-neural", "--top", 2, "--keep", tmp_path / "terms", stdin=f"{SOURCE} It is free.\n\n"
    ).lines
    assert lines[0] == SOURCE and lines[3:] == ["", "It is free.", "  (no candidate)", ""]
    assert all("split:relative" in line and "Jan. 3" in line for line in lines[1:3])


def test_the_model_adds_candidates_where_no_rule_fits(simplifier):
    source = "The committee subsequently endeavoured to ascertain the whereabouts of the documents."
    listed, code = Lister(Ranker(), simplifier).ranked([source, "x = f(y);"])
    assert ("neural",) in [each.rules for _, each in listed] and code == []
    assert source not in [each.text for _, each in listed]


def test_bad_options_get_one_message():
    assert "--no-neural" in error_of("candidates", "--no-neural", "--model", "simplifier", status=2)
    assert "needs a ranker" in error_of("candidates", "--ranker", "disentangler", status=4)


def test_the_ranker_prefers_a_split_to_a_stump_and_scores_each_alone():
    split = Candidate(
        "The exhibition features 27 self-portraits. It opened Oct. 8 and runs through Jan. 3.",
        ("split:relative",),
        True,
    )
    stump = Candidate("The exhibition.", ("delete:relative", "a rule from a later release"), deletes=True)
    ranker = Ranker()
    scores = ranker.scores(SOURCE, [split, stump])
    assert scores[0] > scores[1] == ranker.scores(SOURCE, [stump])[0]
    assert ranker.scores(SOURCE, []) == []


@pytest.mark.parametrize("fault", ["weights", "rules"])
def test_a_ranker_that_does_not_fit_together_is_reported(tmp_path, fault):
    folder = shutil.copytree(EMBEDDED / "ranker", tmp_path / "ranker")
    manifest = read_manifest(folder)
    if fault == "weights":
        (folder / WEIGHTS_FILE).write_bytes(b"not an archive")
    else:
        manifest.settings["rules"].pop()
    manifest.write(folder)
    with pytest.raises(MissingError, match="damaged"):
        Ranker(folder)
