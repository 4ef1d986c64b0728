"""One round of practice: the model tries sentences, and each try that could be better becomes a lesson."""

import random
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from textaccess.sentences import count_sentences
from textaccess.simplify.choosing.reward import Reward
from textaccess.simplify.guard.checks import find_faults
from textaccess.simplify.levels import softened, with_split
from textaccess.simplify.recombining import recombined, shared_edits
from textaccess.simplify.tokens import Controls

from .pairs import NAMED
from .sampling import Sampler

# The controls of the standard level, which these lessons give their meaning.
STANDARD = {"nb_chars": 0.85, "lev_sim": 0.5, "word_rank": 0.7}
# How far a try's controls are softened, as a retry's are, and the weight of SARI's delete score there.
BOLDNESS = {0.0: 3.2, 0.3: 2.4, 0.6: 1.6}
SOFTENINGS = (0.0, 0.0, 0.0, 0.0, 0.0, 0.3, 0.3, 0.6)
NO_SPLIT_SHARE = 0.12
SAMPLES = 3
HEAT = 0.9
# In points of SARI. A smaller gain is as likely to be luck.
MIN_GAIN = 2.0
FAULT = 40.0

# corpus -> references
References = Mapping[str, Sequence[str]]


class Lesson(NamedTuple):
    source: str
    controls: Controls
    better: str
    worse: str | None  # the model's own try, if the guard rejects it


def practise(
    sampler: Sampler, sentences: Sequence[tuple[str, References, Sequence[str]]], told: Controls, rng: random.Random
) -> list[Lesson]:
    """Each sentence comes with its references, if it has any, and with the splits that rules find for it."""
    softenings = [rng.choice(SOFTENINGS) for _ in sentences]
    asked = [
        (source, told | _controls(source, share, rng))
        for (source, *_), share in zip(sentences, softenings, strict=True)
    ]
    own = sampler.tries(asked)
    near = sampler.tries(asked, SAMPLES, HEAT)
    far = sampler.tries([(source, _elsewhere(controls, rng)) for source, controls in asked], SAMPLES, HEAT)
    lessons = []
    for at, (source, references, offered) in enumerate(sentences):
        controls, tries = asked[at][1], [*own[at], *near[at], *far[at]]
        if tries and (better := _improved(source, tries, offered, references, controls, BOLDNESS[softenings[at]])):
            lessons.append(Lesson(source, controls, better, tries[0] if find_faults(source, tries[0]) else None))
    return lessons


def _controls(source: str, softening: float, rng: random.Random) -> Controls:
    controls = softened(STANDARD, softening)
    return controls | {"split": 0.0} if rng.random() < NO_SPLIT_SHARE else with_split(controls, source)


def _elsewhere(controls: Controls, rng: random.Random) -> Controls:
    """Other controls draw other edits from the model."""
    choices = {"nb_chars": (0.7, 0.8, 0.9), "lev_sim": (0.4, 0.55, 0.7), "word_rank": (0.65, 0.9)}
    split = 0.0 if controls.get("split") == 0 else rng.choice((0.0, 1.0))
    return controls | {"split": split} | {name: rng.choice(own) for name, own in choices.items()}


def _improved(
    source: str, tries: list[str], offered: Sequence[str], references: References, controls: Controls, boldness: float
) -> str | None:
    """The best rewrite that can be made from the tries, if it is clearly better than the first of them."""
    groups = [(own, NAMED[name].share ** 2 if name in NAMED else 1.0) for name, own in references.items()]
    # Without references, the tries stand in for them, and only what several share counts as attested.
    reward = Reward(source, groups or [(tries, 1.0)], boldness, witnesses=1 if groups else 3)

    @cache
    def worth(text: str) -> float:
        # A request to split binds only where the rules show that it can be done.
        is_split = count_sentences(text) > count_sentences(source)
        disobeys = controls.get("split") == 0 if is_split else bool(controls.get("split") and offered)
        return reward(text) - FAULT * (bool(find_faults(source, text)) + disobeys / 2)

    pool = [*tries, *offered]
    shared = shared_edits(source, [each for own in references.values() for each in own])
    best = recombined(source, max([*pool, source], key=worth), [*pool, *shared], worth)
    return best if best != source and worth(best) > worth(tries[0]) + MIN_GAIN else None
