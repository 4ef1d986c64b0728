"""BLEU. The formula is sacrebleu's own; the matches are counted here, which is several times as fast."""

from collections import Counter
from collections.abc import Iterable, Sequence

from textaccess.metrics.ngrams import MAX_ORDER, Ngram, ngrams_by_order, tokenize


def bleu(outputs: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    """Lower-cased corpus BLEU. `references[i]` holds all the references of `outputs[i]`."""
    from sacrebleu.metrics import BLEU

    correct, total = [0] * MAX_ORDER, [0] * MAX_ORDER
    reference_length = 0
    for output, own in zip(outputs, references, strict=True):
        output, *own = (text.lower().rstrip() for text in (output, *own))
        length, *lengths = (len(tokenize(text)) for text in (output, *own))
        reference_length += min((abs(other - length), other) for other in lengths)[1]
        for order, (found, *wanted) in enumerate(zip(*map(ngrams_by_order, (output, *own)), strict=True)):
            counts = Counter(found)
            correct[order] += _matches(counts, wanted)
            total[order] += counts.total()
    return BLEU.compute_bleu(
        correct, total, total[0], reference_length, smooth_method="exp", effective_order=len(outputs) == 1
    ).score


def _matches(found: Counter[Ngram], wanted: Iterable[Iterable[Ngram]]) -> int:
    """An n-gram counts no more often than any one reference has it."""
    repeated = [ngram for ngram, count in found.items() if count > 1]
    if not repeated:
        return len(found) - len(set(found).difference(*wanted))
    lists = list(map(list, wanted))
    missed = set(found).difference(*lists)
    again = (min(found[ngram], max(each.count(ngram) for each in lists)) - 1 for ngram in set(repeated) - missed)
    return len(found) - len(missed) + sum(again)
