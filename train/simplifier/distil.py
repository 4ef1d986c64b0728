"""Teach the model to write at once what it would choose among several tries.

On sentences that have no references, the model writes several candidates. The one that passes the guard and
agrees most with the others becomes a training target.
"""

import random
from collections.abc import Sequence
from pathlib import Path

from textaccess.metrics.sari import corpus_sari
from textaccess.sentences import split_sentences
from textaccess.simplify.guard.checks import find_faults
from textaccess.simplify.guard.comparison import Comparison
from textaccess.simplify.guard.grounding import ungrounded_words
from textaccess.simplify.levels import with_split
from textaccess.simplify.tokens import Controls, quantize

from .dataset import Example
from .sampling import Sampler

SENTENCE_WORDS = (7, 36)
SIMILARITY_STEPS = (0.0, -0.1, 0.1)
SAMPLES = 4
# In points of SARI, for a candidate that passes the guard with a word that stands for nothing.
UNGROUNDED_PENALTY = 6
# The share of original pairs beside the new ones, which keeps the controls working.
ORIGINAL_SHARE = 0.5


def unreferenced_sentences(examples: Sequence[Example], count: int, seed: int) -> list[str]:
    """Sentences that training has barely seen. The halves of a split are not simple yet, so they count."""
    single = [example for example in examples if "agreement" not in example["controls"]]
    texts = [example["source"] for example in single] + [each["simple"] for each in single if each["controls"]["split"]]
    sentences = {sentence.strip() for text in texts for sentence in split_sentences(text)}
    fitting = sorted(each for each in sentences if SENTENCE_WORDS[0] <= len(each.split()) <= SENTENCE_WORDS[1])
    return random.Random(seed).sample(fitting, min(count, len(fitting)))


def consensus_examples(
    folder: Path, sentences: Sequence[str], controls: Controls, seed: int, device: str, threads: int
) -> list[Example]:
    sampler = Sampler(folder, seed, device, threads)
    pools: dict[str, list[str]] = {sentence: [] for sentence in sentences}
    for step, samples in (*((step, 0) for step in SIMILARITY_STEPS), (0.0, SAMPLES)):
        asked = controls | {"lev_sim": quantize(controls["lev_sim"] + step)}
        tries = sampler.tries([(sentence, with_split(asked, sentence)) for sentence in pools], samples)
        for pool, own in zip(pools.values(), tries, strict=True):
            pool += own
    return [
        Example(
            source=sentence, simple=best, masked=None, controls=with_split(controls, sentence), share=1.0, is_exact=True
        )
        for sentence, pool in pools.items()
        if (best := _consensus(sentence, pool))
    ]


def _consensus(source: str, pool: list[str]) -> str | None:
    def worth(candidate: str) -> float:
        penalty = UNGROUNDED_PENALTY * len(ungrounded_words(Comparison(source, candidate)))
        return corpus_sari([source], [candidate], [pool]).sari - penalty

    passing = [
        candidate for candidate in dict.fromkeys(pool) if candidate != source and not find_faults(source, candidate)
    ]
    return max(passing, key=worth, default=None)


def with_originals(taught: list[Example], originals: Sequence[Example], seed: int) -> list[Example]:
    count = min(
        len(originals),
        round(ORIGINAL_SHARE * len(taught) / (sum(each["share"] for each in originals) / len(originals))),
    )
    return taught + random.Random(seed).sample(originals, count)
