"""Turn examples into batches of piece ids, afresh and seeded for each epoch."""

import random
import re
from collections.abc import Sequence

from textaccess.simplify.codec import END, Codec
from textaccess.simplify.spans import Span, replace_spans
from textaccess.simplify.words import STOP_WORDS

from .dataset import Example

# How often a control is left out, so that the model works without it. The defaults use few of them.
LEFT_OUT = {
    "nb_chars": 0.1,
    "lev_sim": 0.1,
    "word_rank": 0.15,
    "dep_depth": 0.6,
    "copy": 0.6,
    "split": 0.6,
    "faithful": 0.1,
    "agreement": 0.1,
}
# Beside the default controls, a model also meets lines with only one or two.
SPARSE_SHARE = 0.1
KEPT_TERM_SHARE = 0.06
NEAR_COPY_SHARE = 0.3
BATCHES_SORTED_TOGETHER = 400
SOURCE_LENGTH_STEP = 3
SAMPLE_PAIRS = 128

Encoded = tuple[list[str], list[str]]


def epoch_batches(examples: Sequence[Example], codec: Codec, size: int, seed: str) -> list[list[Encoded]]:
    rng = random.Random(seed)
    drawn = [example for example in examples if rng.random() < _chance(example)] or list(examples)
    rng.shuffle(drawn)
    encoded = [pair for example in drawn if (pair := encode_example(example, codec, rng))]
    batches = []
    # Pairs of like length share a batch, so that little of it is padding.
    for start in range(0, len(encoded), size * BATCHES_SORTED_TOGETHER):
        pool = sorted(encoded[start : start + size * BATCHES_SORTED_TOGETHER], key=_lengths)
        batches += [pool[at : at + size] for at in range(0, len(pool), size)]
    rng.shuffle(batches)
    return batches


def sample_pairs(examples: Sequence[Example], codec: Codec) -> list[Encoded]:
    """A few pairs from all over the data, the same ones each time."""
    drawn = random.Random(0).sample(examples, min(len(examples), SAMPLE_PAIRS))
    return [pair for example in drawn if (pair := encode_example(example, codec, random.Random(0)))]


def _lengths(pair: Encoded) -> tuple[int, int]:
    """Targets rise and fall in turn, so that a batch across two steps of source length still has like targets."""
    step = len(pair[0]) // SOURCE_LENGTH_STEP
    return step, len(pair[1]) * (-1) ** step


def _chance(example: Example) -> float:
    """Near copies teach little, so fewer of them are drawn."""
    controls = example["controls"]
    is_near_copy = controls["lev_sim"] >= 0.95 and not controls.get("split")
    return example["share"] * (NEAR_COPY_SHARE if is_near_copy else 1)


def encode_example(example: Example, codec: Codec, rng: random.Random) -> Encoded | None:
    """None if the simple side has a protected span that the source lacks, which no model could write."""
    source, simple = example["masked"] or (example["source"], example["simple"])
    term = _shared_word(source, simple, rng) if rng.random() < KEPT_TERM_SHARE else None
    source_spans, simple_spans = (codec.protected_spans(text, _find(term, text)) for text in (source, simple))
    hidden = codec.hide(source, source_spans, rotation=rng.randrange(len(codec.stand_ins)))
    if hidden is None:
        return None
    stand_in_of = {original: stand_in for stand_in, original in hidden.originals.items()}
    if any(simple[span.start : span.end] not in stand_in_of for span in simple_spans):
        return None
    target = replace_spans(simple, simple_spans, lambda original, _: " " + stand_in_of[original])
    is_sparse = rng.random() < SPARSE_SHARE
    told = example["controls"] if example.get("is_exact") else example.get("always_told", ())
    controls = {
        name: value
        for name, value in example["controls"].items()
        if name in told or rng.random() >= (0.7 if is_sparse and name != "faithful" else LEFT_OUT[name])
    }
    return codec.source_pieces(hidden, controls), [*codec.encode(target), END]


def _shared_word(source: str, simple: str, rng: random.Random) -> str | None:
    """A word to hide on both sides, as `--keep` would."""
    words = [set(re.findall(r"\b[A-Za-z]{4,}\b(?!@)", text)) for text in (source, simple)]
    shared = sorted(words[0] & words[1] - STOP_WORDS)
    return rng.choice(shared) if shared else None


def _find(term: str | None, text: str) -> list[Span]:
    return [Span(*match.span(), "") for match in re.finditer(rf"\b{term}\b", text)] if term else []
