"""Measure the control attributes of sentence pairs (thesis, section 2.3)."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rapidfuzz.distance import Indel

from textaccess.errors import UsageError
from textaccess.io.sources import PathLike
from textaccess.metrics.readability import fkgl
from textaccess.sentences import count_sentences
from textaccess.simplify.placeholders import PLACEHOLDER
from textaccess.simplify.tokens import TOKEN_NAMES, Controls, quantize
from textaccess.simplify.word_ranks import Ranks, load_ranks
from textaccess.simplify.words import STOP_WORDS, lower_words

DEFINITIONS = {
    "nb_chars": "characters of the simple side over those of the complex side",
    "lev_sim": "Levenshtein similarity of the two sides, a substitution costing two edits",
    "word_rank": "ratio of the third quartiles of log word ranks, without stop words, punctuation or masks",
    "dep_depth": "ratio of the depths of the deepest dependency trees",
    "copy": "share of the simple side's words that the complex side has",
    "split": "sentences of the simple side minus those of the complex side",
}

Pair = tuple[str, str]


def measure_controls(
    source: str, simple: str, controls: Iterable[str] = tuple(TOKEN_NAMES), vectors: PathLike | None = None
) -> Controls:
    """Measure a pair, in steps of 0.05 up to 2. `vectors` is a fastText .vec file to take ranks from."""
    measured = measure_pairs([(source, simple)], controls, vectors)[0]
    return {name: quantize(value) for name, value in measured.items()}


def measure_pairs(pairs: Sequence[Pair], names: Iterable[str], vectors: PathLike | None = None) -> list[Controls]:
    """Measure the named controls of each pair, without rounding."""
    results: list[Controls] = [{} for _ in pairs]
    for name in names:
        for result, value in zip(results, _measure(name, pairs, vectors), strict=True):
            result[name] = value
    return results


def _measure(name: str, pairs: Sequence[Pair], vectors: PathLike | None) -> list[float]:
    match name:
        case "nb_chars":
            return _ratios(pairs, lambda texts: [len(text) for text in texts])
        case "lev_sim":
            return [Indel.normalized_similarity(source, simple) for source, simple in pairs]
        case "word_rank":
            ranks = load_ranks(None if vectors is None else str(vectors))
            return _ratios(pairs, lambda texts: [word_rank(text, ranks) for text in texts])
        case "dep_depth":
            return _ratios(pairs, tree_depths)
        case "copy":
            return [copy_ratio(source, simple) for source, simple in pairs]
        case "grade":
            return [fkgl([simple]) for _, simple in pairs]
        case "split":
            return [count_sentences(simple) - count_sentences(source) for source, simple in pairs]
    raise UsageError(f"there is no control {name!r}; choose from {', '.join(TOKEN_NAMES)}")


def _ratios(pairs: Sequence[Pair], attribute: Callable[[list[str]], Sequence[float]]) -> list[float]:
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    values = dict(zip(texts, attribute(texts), strict=True))
    return [values[simple] / values[source] if values[source] else 1.0 for source, simple in pairs]


def word_rank(text: str, ranks: Ranks) -> float:
    """The third quartile of log ranks. An unknown word ranks after all the known ones."""
    words = [word for word in lower_words(PLACEHOLDER.sub(" it", text)) if word[0].isalpha()]
    # A text of stop words alone is ranked by those, so that its ratio still means something.
    counted = [word for word in words if word not in STOP_WORDS] or words
    logs = sorted(math.log(1 + ranks.get(word, len(ranks) + 1)) for word in counted)
    if not logs:
        return 0.0
    position = 0.75 * (len(logs) - 1)
    below = int(position)
    return logs[below] + (position - below) * (logs[math.ceil(position)] - logs[below])


def tree_depths(texts: list[str]) -> list[int]:
    """The number of words on the longest path down from a root."""
    from textaccess.models.spacy_model import load_pipeline, parse

    def depth(doc: Any) -> int:
        words = (token for token in doc if not token.is_space)
        return max((1 + sum(1 for _ in word.ancestors) for word in words), default=0)

    return parse(load_pipeline("tok2vec", "parser"), texts, depth)


def copy_ratio(source: str, simple: str) -> float:
    known, words = set(lower_words(source)), lower_words(simple)
    return sum(word in known for word in words) / len(words) if words else 1.0
