"""The order of tries, with the model's words given."""

import pytest

from textaccess import Simplifier
from textaccess.simplify.engine import Written

SOURCE = "The old bridge in Leeds was repainted by the town, which had purchased it in 1990."
SOUND = "The old bridge in Leeds was repainted by the town. It had bought it in 1990."
MENDABLE = "The old bridge in York was repainted by the town, which had bought it in 1990."
HOPELESS = "The town sold it."


@pytest.fixture
def answering(monkeypatch):
    """A simplifier whose model gives these answers in turn. An answer is a list of what a try writes."""

    def make(*answers):
        simplifier = Simplifier(device="cpu", threads=1)
        rewriter, waiting = simplifier._rewriter, list(answers)

        def finish(batch, _):
            return {task: [Written(rewriter.codec.encode(text), -1.0) for text in waiting.pop(0)] for task in batch}

        monkeypatch.setattr(rewriter.engine, "_start", lambda batch: [])
        monkeypatch.setattr(rewriter.engine, "_finish", finish)
        return simplifier

    return make


def test_a_first_try_that_can_be_mended_needs_no_other(answering):
    result = answering([MENDABLE]).simplify(SOURCE)
    assert result.text == MENDABLE.replace("York", "Leeds") and "mended: name: loses Leeds" in result.warnings[0]


def test_a_sound_entry_of_the_beam_comes_before_one_that_needs_mending(answering):
    result = answering([HOPELESS], [MENDABLE, SOURCE, SOUND]).simplify(SOURCE)
    assert result.text == SOUND
    assert [warning.partition(":")[0] for warning in result.warnings] == ["rejected"]


def test_gentler_tries_follow_and_at_last_the_source_is_kept(answering):
    assert answering([HOPELESS], [HOPELESS], [SOUND]).simplify(SOURCE).text == SOUND
    result = answering([HOPELESS], [], [HOPELESS.replace("sold", "lost")], []).simplify(SOURCE)
    assert (result.text, result.outcome, len(result.warnings)) == (SOURCE, "kept", 5)
