import math

import pytest
from helpers import error_of, ta

from textaccess import measure_controls
from textaccess.simplify.controls import copy_ratio, tree_depths, word_rank
from textaccess.simplify.levels import combine
from textaccess.simplify.tokens import quantize

HARD = "It is particularly famous for the cultivation of kiwifruit."
EASY = "It is mainly famous for the growing of kiwifruit."


@pytest.mark.parametrize(("value", "step"), [(0.824, 0.8), (0.825, 0.85), (0.01, 0.0), (7.0, 2.0)])
def test_values_go_in_capped_steps(value, step):
    assert quantize(value) == step


def test_a_pair_is_measured():
    assert ta("annotate-controls", stdin=f"{HARD}\t{EASY}\n\nSame here.\tSame here.\n").lines == [
        f"<NbChars_0.85> <LevSim_0.80> <WordRank_0.90> <DepTreeDepth_1.00> {HARD}\t{EASY}",
        "",
        "<NbChars_1.00> <LevSim_1.00> <WordRank_1.00> <DepTreeDepth_1.00> Same here.\tSame here.",
    ]


def test_a_subset_replaces_earlier_tokens():
    result = ta("annotate-controls", "--controls", "lev-sim,NbChars", stdin="<WordRank_0.50> ab\tabcdefgh\n")
    assert result.lines == ["<NbChars_2.00> <LevSim_0.40> ab\tabcdefgh"]


def test_a_single_sentence_gets_the_values_asked_for():
    result = ta(
        "annotate-controls",
        "--nb-chars",
        0.8,
        "--dep-depth",
        1,
        stdin='One.\n{"ta":1,"text":"Two.","id":7}\n',
    )
    assert result.lines == [
        "<NbChars_0.80> <DepTreeDepth_1.00> One.",
        '{"ta":1,"text":"<NbChars_0.80> <DepTreeDepth_1.00> Two.","id":7}',
    ]


def test_word_rank_is_the_third_quartile_without_stop_words_marks_or_masks():
    ranks = {"the": 1, "cat": 9, "dog": 99, "eel": 999, "person": 5}
    expected = (math.log(100) + math.log(1000)) / 2
    assert word_rank("The cat, the dog and PERSON@1's eel!", ranks) == pytest.approx(expected)


def test_ranks_can_come_from_a_vec_file(tmp_path):
    vectors = tmp_path / "words.vec"
    vectors.write_text("3 2\nfeline 0.1 0.2\nof 0 0\ncat 0.3 0.4\n")
    assert measure_controls("feline", "cat", ["word_rank"], vectors) == {"word_rank": 2.0}
    assert measure_controls("feline", "cat", ["word_rank"])["word_rank"] < 1


def test_depth_and_copy_ratio():
    assert tree_depths(["Dogs bark.", "She sat on the roof of the house.", ""]) == [2, 6, 0]
    assert copy_ratio("The cat sat.", "The cat lay down.") == 0.5


def test_a_level_gives_way_to_what_was_asked():
    level = {"nb_chars": 0.9, "lev_sim": 0.7, "word_rank": 0.8}
    assert combine(level, {"word_rank": 0.6}) == {"nb_chars": 0.9, "lev_sim": 0.5, "word_rank": 0.6}
    assert combine(level, {"word_rank": 0.6, "lev_sim": 0.7}) == {"nb_chars": 0.9, "lev_sim": 0.7, "word_rank": 0.6}
    assert [combine(level, {"dep_depth": depth})["split"] for depth in (0.6, 1.0)] == [1, 0]
    assert combine(level, {"copy": 0.6})["lev_sim"] < combine(level, {"copy": 0.9})["lev_sim"]
    assert combine(level, {"nb_chars": 0.3})["lev_sim"] == 0.4
    assert combine(level, {"lev_sim": 1.0}) == dict.fromkeys(level, 1.0)


@pytest.mark.parametrize(
    ("args", "stdin", "status", "message"),
    [
        (["--lev-sim", "1.5"], "", 2, "--lev-sim: LevSim must be from 0 to 1"),
        (["--nb-chars", "nan"], "", 2, "must be from 0 to 2"),
        (["--controls", "Size"], "", 2, "no control 'Size'"),
        ([], "a\tb\tc\n", 3, "line 1: expected complex<TAB>simple"),
        ([], "\nno tab\n", 3, "line 2: there is no tab"),
        (["--vectors", __file__], "", 3, "fastText .vec"),
    ],
)
def test_bad_input(args, stdin, status, message):
    assert message in error_of("annotate-controls", *args, stdin=stdin, status=status)
