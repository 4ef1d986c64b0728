"""The short cuts in tokenising and counting must change nothing."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from textaccess.metrics.bleu import bleu
from textaccess.metrics.ngrams import tokenize

PIECES = [*"aBé1²_.,-'( \t\n\u00a0", " ", " ", "&amp;", "&quot;", "<skipped>"]
SENTENCES = st.lists(st.sampled_from(["a", "A", "b", "b.", "c,"]), max_size=9).map(" ".join)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
@example("It cost $1,000.50, i.e. 3-4 times more. . .5")
def test_tokens_are_sacrebleus(text):
    assert tokenize(text) == Tokenizer13a()(text).split()


@given(st.lists(st.tuples(SENTENCES, st.tuples(*[SENTENCES.filter(bool)] * 3)), min_size=1, max_size=3))
def test_bleu_is_sacrebleus(rows):
    outputs, references = zip(*rows, strict=True)
    scorer = BLEU(lowercase=True, force=True, effective_order=len(rows) == 1)
    expected = scorer.corpus_score(outputs, list(zip(*references, strict=True))).score
    assert bleu(outputs, references) == pytest.approx(expected)
