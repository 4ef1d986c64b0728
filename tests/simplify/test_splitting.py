"""How the model's splits compete with the rules', with its words and their probabilities given."""

import pytest

from textaccess.simplify.rewriting import Rewriter

NO_RULE = "Although the original manuscript was destroyed in a fire, numerous copies survived in private collections."
CUT = "The original manuscript was destroyed in a fire. But numerous copies survived in private collections."
GUESSED = "She opened a large new shoe factory in 1990."
OTHER_CUT = "She opened a shoe factory in 1990. It was large and new."
SURE = "The river flooded the town, but nobody was hurt."


@pytest.fixture
def split(simplifier, monkeypatch):
    def run(source, found):
        monkeypatch.setattr(Rewriter, "search", lambda self, asked, width: [found] * len(asked))
        return simplifier.simplify(source, edit="split")

    return run


def test_the_likeliest_split_that_loses_no_word_wins(split):
    shorter = CUT.replace("private ", "")
    assert split(NO_RULE, {shorter: -0.5, CUT: -1.0, CUT.replace("But", "However,"): -1.2}).text == CUT


@pytest.mark.parametrize("found", [{CUT: -9.0}, {f"{NO_RULE} The copies survived.": -0.1}])
def test_an_unlikely_or_empty_split_is_refused(split, found):
    assert split(NO_RULE, found).outcome == "kept"


def test_a_likely_split_overrules_a_rules_guess_but_no_sure_rule(split):
    assert split(GUESSED, {OTHER_CUT: -0.2}).text == OTHER_CUT
    assert split(GUESSED, {OTHER_CUT: -1.5}).rules == ("split:phrase",)
    assert split(SURE, {"The river flooded the town. However, nobody was hurt.": 0.0}).rules == ("split:clauses",)
