"""How outputs differ from their sources: the columns of Table 2 in Maddela et al. 2021, and its kinds of edit."""

from collections.abc import Sequence
from statistics import fmean

from textaccess.metrics.bleu import bleu
from textaccess.metrics.ngrams import tokenize
from textaccess.metrics.readability import count_words, sentence_count

EDITS = ("split", "delete", "paraphrase")
DELETION_BELOW = 0.7
PARAPHRASE_FROM = 0.9


def edit_statistics(sources: Sequence[str], outputs: Sequence[str]) -> dict[str, float]:
    pairs = list(zip(sources, outputs, strict=True))
    tokens = [(tokenize(source.lower()), tokenize(output.lower())) for source, output in pairs]
    words = [count_words(output) for output in outputs]
    sentences = [sentence_count(output) for output in outputs]
    return {
        "slen": sum(words) / max(1, sum(sentences)),
        "olen": fmean(words),
        "cr": fmean(_compression(*pair) for pair in pairs),
        "split": 100 * fmean(own > sentence_count(source) for own, source in zip(sentences, sources, strict=True)),
        "self_bleu": bleu(outputs, [[source] for source in sources]),
        "new": 100 * fmean(_new_share(source, output) for source, output in tokens),
        "eq": 100 * fmean(source == output for source, output in tokens),
    }


def main_edit(source: str, simple: str) -> str | None:
    """The one of EDITS that the pair shows, if it shows one clearly."""
    if sentence_count(simple) > sentence_count(source):
        return "split"
    compression = _compression(source, simple)
    if 0 < compression < DELETION_BELOW:
        return "delete"
    is_reworded = _new_share(tokenize(source.lower()), tokenize(simple.lower())) > 0
    return "paraphrase" if compression >= PARAPHRASE_FROM and is_reworded else None


def edit_section(sources: Sequence[str], references: Sequence[Sequence[str]], edit: str) -> dict[int, list[str]]:
    """The references that make this edit, by their source's place. A source that has none is left out."""
    section = (
        [reference for reference in own if main_edit(source, reference) == edit]
        for source, own in zip(sources, references, strict=True)
    )
    return {place: own for place, own in enumerate(section) if own}


def _compression(source: str, output: str) -> float:
    return count_words(output) / max(1, count_words(source))


def _new_share(source: list[str], output: list[str]) -> float:
    words = [token for token in output if token.isalnum() or count_words(token)]
    return sum(word not in source for word in words) / len(words) if words else 0.0
