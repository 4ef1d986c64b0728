"""Choose a sentence's controls from the level and from what was asked, and soften them for a retry."""

from collections.abc import Mapping
from typing import NamedTuple

from textaccess.simplify.tokens import STEP, Controls, quantize, within_range

LEVELS = ("light", "standard", "strong")
DELETION_BELOW = 0.8
SPLIT_FROM_WORDS = 12
SPLIT_BELOW_SIMILARITY = 0.9
SPLIT_BELOW_DEPTH = 0.9
_USUAL_COPY = 0.7
_WORDING_AT_USUAL_COPY = {"lev_sim": 0.6, "word_rank": 0.8}
# What each edit tells the model, unless the user says otherwise.
EDIT_CONTROLS: dict[str, Controls] = {
    "split": {"nb_chars": 1.05, "lev_sim": 0.95, "word_rank": 1.0, "split": 1.0},
    "delete": {"nb_chars": 0.65, "lev_sim": 0.8, "word_rank": 1.0, "split": 0.0},
    "paraphrase": {"nb_chars": 1.0, "split": 0.0},
    "auto": {},
}


class Try(NamedTuple):
    softening: float  # how far it moves from the controls asked for toward a plain copy
    width: int = 1  # of the beam


TRIES = (Try(0.0), Try(0.0, width=3), Try(0.4), Try(0.8))
# For a sentence that came back as it was.
BOLDER_TRY = Try(-0.5)


def asks_for_deletion(asked: Mapping[str, float]) -> bool:
    return asked.get("nb_chars", 1.0) < DELETION_BELOW


def combine(level: Mapping[str, float], asked: Mapping[str, float]) -> Controls:
    """What was asked for wins, and the level's other controls give way where they would contradict it."""
    level = {**level, **_leaning(level, asked)}
    controls = {**level, **asked}
    if asked.get("lev_sim", 0.0) > level.get("lev_sim", 1.0):
        # Text can only be as similar as its length and wording allow.
        share = (asked["lev_sim"] - level["lev_sim"]) / (1 - level["lev_sim"])
        return {**softened(level, share), **asked}
    if "lev_sim" not in asked and "lev_sim" in controls and "nb_chars" in asked:
        length = asked["nb_chars"]
        highest = 2 * min(length, 1) / (1 + length)
        controls["lev_sim"] = min(controls["lev_sim"], quantize(max(highest - STEP, 0)))
    return controls


def _leaning(level: Mapping[str, float], asked: Mapping[str, float]) -> Controls:
    """The model heeds similarity and splitting far more than the other controls, so those two follow their lead."""
    leaning = {}
    if "copy" in asked and "lev_sim" not in asked:
        leaning = softened(_WORDING_AT_USUAL_COPY, (asked["copy"] - _USUAL_COPY) / (1 - _USUAL_COPY))
    elif "word_rank" in asked and "lev_sim" in level and "lev_sim" not in asked:
        leaning["lev_sim"] = within_range("lev_sim", level["lev_sim"] + min(max(asked["word_rank"] - 0.8, -0.2), 0.2))
    if "dep_depth" in asked and "split" not in level:
        leaning["split"] = float(asked["dep_depth"] < SPLIT_BELOW_DEPTH)
    return leaning


def with_split(controls: Controls, sentence: str) -> Controls:
    """Ask for a split where the controls leave room for one. Left to itself, the model seldom splits."""
    is_free = controls.get("lev_sim", 0.0) < SPLIT_BELOW_SIMILARITY and "dep_depth" not in controls
    is_wanted = is_free and not asks_for_deletion(controls) and len(sentence.split()) >= SPLIT_FROM_WORDS
    return {"split": 1.0} | controls if is_wanted else controls


def softened(controls: Mapping[str, float], share: float) -> Controls:
    return {
        name: value if name == "split" else quantize(max(0, value + share * (1 - value)))
        for name, value in controls.items()
    }
