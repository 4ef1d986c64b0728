import subprocess
import sys

import ctranslate2
import numpy as np
import pytest
from helpers import ROOT

from textaccess.errors import DataError
from textaccess.models.lookup import EMBEDDED
from textaccess.plots.attention import cross_attention
from textaccess.simplify.codec import END, SENTENCEPIECE_FILE, Codec


def test_the_weights_cover_the_controls_and_the_words_and_are_not_one_heads():
    plain, protected = cross_attention(
        ["<NbChars_0.90> The committee tried to ascertain the cause.", "See www.a.org now."]
    )
    assert "<nb_chars=0.90>" in plain.source[: plain.controls] and plain.source[plain.controls] == "The"
    assert plain.weights.shape == (len(plain.output), len(plain.source))
    assert np.allclose(plain.weights.sum(axis=1), 1, atol=1e-3)
    assert "www.a.org" in protected.source

    folder = EMBEDDED / "simplifier"
    words = Codec(folder / SENTENCEPIECE_FILE).encode("The committee tried to ascertain the cause.")
    (one_head,) = ctranslate2.Translator(str(folder), compute_type="int8_float32").translate_batch(
        [[*plain.source[: plain.controls], *words, END]], beam_size=1, return_attention=True
    )
    assert not np.allclose(one_head.attention[0][0], plain.weights[0], atol=0.01)


def test_an_empty_sentence_is_refused():
    with pytest.raises(DataError, match="give one sentence"):
        cross_attention(["<NbChars_0.90> "])


def test_the_script_draws_the_thesis_example(tmp_path):
    subprocess.run([sys.executable, ROOT / "benchmarks/cross_attention.py", tmp_path / "plot.svg"], check=True)
    drawn = (tmp_path / "plot.svg").read_text()
    assert "September" in drawn and "nb_chars=" in drawn
