"""How outputs differ from their sources: the columns of Table 2 in Maddela et al. 2021."""

from collections.abc import Sequence
from statistics import fmean

from textaccess.metrics.readability import count_words
from textaccess.metrics.sari import tokenize
from textaccess.sentences import count_sentences


def edit_statistics(sources: Sequence[str], outputs: Sequence[str]) -> dict[str, float]:
    pairs = list(zip(sources, outputs, strict=True))
    tokens = [(tokenize(source.lower()), tokenize(output.lower())) for source, output in pairs]
    words = [count_words(output) for output in outputs]
    sentences = [count_sentences(output) for output in outputs]
    return {
        "slen": sum(words) / max(1, sum(sentences)),
        "olen": fmean(words),
        "cr": fmean(own / max(1, count_words(source)) for own, source in zip(words, sources, strict=True)),
        "split": 100 * fmean(own > count_sentences(source) for own, source in zip(sentences, sources, strict=True)),
        "self_bleu": bleu(outputs, [[source] for source in sources]),
        "new": 100 * fmean(_new_share(source, output) for source, output in tokens),
        "eq": 100 * fmean(source == output for source, output in tokens),
    }


def bleu(outputs: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    """Lower-cased corpus BLEU, by sacrebleu."""
    from itertools import zip_longest

    from sacrebleu.metrics import BLEU

    columns = list(zip_longest(*references))
    return BLEU(lowercase=True, force=True, effective_order=len(outputs) == 1).corpus_score(outputs, columns).score


def _new_share(source: list[str], output: list[str]) -> float:
    words = [token for token in output if count_words(token)]
    return sum(word not in source for word in words) / len(words) if words else 0.0
