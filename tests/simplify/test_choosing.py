"""`edit`, `copy`, `strict`, `grade`, `candidates` and `nbest`, with the embedded models."""

from statistics import mean

import pytest
from helpers import error_of, ta
from hypothesis import given
from hypothesis import strategies as st

from textaccess import Masked, UsageError
from textaccess.metrics.readability import fkgl
from textaccess.sentences import count_sentences
from textaccess.simplify.choosing.reward import Reward
from textaccess.simplify.controls import copy_ratio
from textaccess.simplify.guard.checks import find_faults
from textaccess.simplify.recombining import edited, recombined, separate_edits
from textaccess.simplify.rewriting import Rewriter

EXHIBITION = "The exhibition, which opened Oct. 8 and runs through Jan. 3, features 27 self-portraits."
PROSE = [
    EXHIBITION,
    "The committee attempted to ascertain the cause of the fire, but the evidence was insufficient.",
    "The village, situated on the northern bank of the river, was subsequently abandoned by its inhabitants.",
    "Although the original manuscript was destroyed in a fire, numerous copies survived in private collections.",
]


def ratios(results):
    return [len(result.text) / len(result.source) for result in results]


def test_each_edit_does_only_its_own_kind(simplifier):
    split, delete, paraphrase = (
        simplifier.simplify_batch(PROSE, edit=edit) for edit in ("split", "delete", "paraphrase")
    )
    assert all(count_sentences(each.text) > 1 for each in split)
    # The parser misreads the last sentence, so no rule fits it and the model splits it alone.
    assert [each.rules[0] for each in split] == ["split:relative", "split:clauses", "split:participle", "neural"]
    assert all(count_sentences(each.text) == 1 for each in delete + paraphrase)
    assert max(ratios(delete)) < 0.8 <= min(ratios(paraphrase))
    assert sum(each.outcome == "simplified" for each in paraphrase) >= 3
    for each in [*split, *paraphrase, *simplifier.simplify_batch(PROSE, edit="auto")]:
        assert not find_faults(each.source, each.text)
    assert not any(find_faults(each.source, each.text, may_delete=True) for each in delete)


def test_a_sentence_that_cannot_be_split_is_kept_and_says_why(simplifier):
    result = simplifier.simplify("Do not exceed the stated dose.", edit="split")
    assert (result.text, result.outcome) == (result.source, "kept") and "split" in result.warnings[-1]


@pytest.mark.parametrize("options", [{"edit": "split"}, {"edit": "delete"}, {"candidates": 4}, {"grade": 4}])
def test_protected_spans_and_masks_survive(simplifier, options):
    text = "PERSON@1, who maintains https://example.org/a_(b), subsequently relocated to a remote village."
    result = simplifier.simplify(Masked(text, {"PERSON@1": "Ada"}), keep=["remote village"], **options)
    assert all(span in result.text for span in ("PERSON@1", "https://example.org/a_(b)", "remote village"))


def test_a_lower_copy_ratio_brings_more_new_words(simplifier):
    low, high = (
        mean(copy_ratio(each.source, each.text) for each in simplifier.simplify_batch(PROSE, copy=copy, guard=False))
        for copy in (0.5, 0.95)
    )
    assert low < high - 0.05


def test_strict_comes_nearer_and_reports_what_was_asked(simplifier):
    def error(**options):
        return mean(abs(ratio - 0.75) for ratio in ratios(simplifier.simplify_batch(PROSE, nb_chars=0.75, **options)))

    assert error(strict=True) < min(error(), 0.06)
    result = simplifier.simplify(PROSE[2], nb_chars=0.75, strict=True)
    assert result.controls == {"nb_chars": 0.75} and result.achieved().keys() == {"nb_chars"}


def test_a_grade_is_approached_from_above_only(simplifier):
    low, high = (fkgl(each.text for each in simplifier.simplify_batch(PROSE, grade=grade)) for grade in (4, 10))
    assert low < high < fkgl(PROSE)
    easy = simplifier.simplify("The dog ran to the park and sat down.", grade=8)
    assert (easy.outcome, easy.controls) == ("unchanged", {"grade": 8}) and easy.achieved()["grade"] < 8


def test_alternatives_differ_and_pass_the_guard(simplifier):
    result = simplifier.simplify(PROSE[1], candidates=6, nbest=3, seed=5)
    texts = [result.text, *result.alternatives]
    assert len(set(texts)) == 3 and not any(find_faults(PROSE[1], text) for text in texts)


def test_candidates_stray_far_only_from_a_levels_own_controls(simplifier, monkeypatch):
    asked, draft = [], Rewriter.draft
    monkeypatch.setattr(Rewriter, "draft", lambda self, own: asked.extend(own) or draft(self, own))

    def lowest_similarity(text, **options):
        asked.clear()
        simplifier.simplify(text, candidates=4, **options)
        return min(controls["lev_sim"] for _, controls in asked)

    assert lowest_similarity(PROSE[1]) <= 0.45
    assert lowest_similarity(PROSE[1], lev_sim=0.75) >= 0.65
    assert lowest_similarity(f"<LevSim_0.75> {PROSE[1]}") >= 0.65


def test_the_command_is_seeded_and_reports_edits_and_alternatives():
    args = ["simplify", "--edit", "split", "--nbest", 2, "--candidates", 3, "--seed", 7]
    (record,) = ta(*args, "--json", stdin=EXHIBITION + "\n").records
    assert record["edit"] == "split" and len(record["alternatives"]) == 1
    assert ta(*args, stdin=f"\n{EXHIBITION}\n").lines == ["", "\t".join([record["text"], *record["alternatives"]])]


@pytest.mark.parametrize(
    "options",
    [
        {"edit": "delete", "nb_chars": 1.0},
        {"edit": "paraphrase", "nb_chars": 0.5},
        {"edit": "paraphrase", "copy": 1.0},
        {"edit": "split", "lev_sim": 1.0},
        {"edit": "shuffle"},
        {"copy": 0.6, "lev_sim": 1.0},
        {"copy": 1.2},
        {"grade": 6, "nb_chars": 0.9},
        {"grade": float("nan")},
        {"candidates": 2, "nbest": 3},
        {"candidates": 0},
        {"candidates": 1, "strict": True},
    ],
)
def test_contradictions_are_refused(simplifier, options):
    with pytest.raises(UsageError):
        simplifier.simplify("", **options)


def test_the_command_refuses_contradictions():
    assert "--nb-chars 1.2" in error_of("simplify", "--edit", "delete", "--nb-chars", 1.2, status=2)
    assert "add --json" in error_of("simplify", "--nbest", 2, "--diff", status=2)
    assert "needs --edit" in error_of("simplify", "--ranker", "ranker", status=2)
    assert "line 1" in error_of("simplify", "--grade", 5, stdin="<NbChars_0.80> It rained.\n", status=3)


words = st.lists(st.sampled_from(["the", "old", "bridge", "fell", "which", "was", "1,500", ",", "."]), min_size=1)


@given(words, words)
def test_all_of_a_rewrites_edits_give_the_rewrite(old, new):
    source, rewrite = " ".join(old), " ".join(new)
    assert edited(source, [span for edit in separate_edits(source, rewrite) for span in edit]) == rewrite


def test_recombining_takes_the_agreed_edits_and_leaves_the_odd_one():
    source = "Numerous old houses stood there and the town council purchased them last year."
    references = [source.replace("Numerous", "Many").replace("purchased", "bought")] * 2
    start, donor = source.replace("Numerous", "Many").replace("there", "proud"), source.replace("purchased", "bought")
    assert recombined(source, start, [donor], Reward(source, references)) == references[0]
