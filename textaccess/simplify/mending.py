"""Take back what spoils a rewrite, which is faster than asking the model again and keeps more."""

from collections import Counter
from collections.abc import Callable, Sequence

from textaccess.sentences import split_sentences
from textaccess.simplify.guard.comparison import Comparison, Fault, read_text
from textaccess.simplify.guard.grounding import stands_for, ungrounded_words, unreplaced_words
from textaccess.simplify.recombining import changes, edited, moved_words
from textaccess.simplify.spans import Span
from textaccess.simplify.words import STOP_WORDS, lower_words

# A longer change has mostly reshaped its clause, so that the source's words no longer fit in.
MAX_WORDS_TAKEN_BACK = 3
FAULT_WEIGHT = 10
UNGROUNDED_WEIGHT = 3

Verdict = Callable[[str], Sequence[Fault]]


def is_beyond_doubt(source: str, rewrite: str, faults: Verdict) -> bool:
    return not faults(rewrite) and not ungrounded_words(Comparison(source, rewrite))


def mended(source: str, rewrite: str, faults: Verdict) -> str:
    """Put the source's words back wherever that removes a fault, or a new word that stands for nothing."""

    def doubts(text: str) -> int:
        pair, found = Comparison(source, text), faults(text)
        cut = len(unreplaced_words(pair)) if any(fault.kind == "cut off" for fault in found) else 0
        return FAULT_WEIGHT * len(found) + UNGROUNDED_WEIGHT * len(ungrounded_words(pair)) + cut

    if not (least := doubts(rewrite)):
        return rewrite
    kept = changes(source, rewrite)
    if moved_words(source, kept):
        return rewrite
    for change in [each for each in kept if _can_take_back(source, each)]:
        others = [each for each in kept if each != change]
        if least and (left := doubts(text := edited(source, others))) < least:
            rewrite, kept, least = text, others, left
    return rewrite


def without_idle_sentence(source: str, rewrite: str) -> str:
    """Made to split what has no joint, the model adds a sentence that says nothing more, such as "It was one"."""
    sentences = split_sentences(rewrite)
    said = [Counter(read_text(each).content) for each in sentences] if sentences[1:] else []
    for at in range(len(said) - 1, 0, -1):
        elsewhere = sum(said[:at] + said[at + 1 :], Counter())
        missing = Counter(read_text(source).content) - elsewhere
        if said[at] and not any(
            word in missing or (word not in elsewhere and any(stands_for(word, old) for old in missing))
            for word in said[at]
        ):
            return "".join(sentences[:at] + sentences[at + 1 :]).rstrip()
    return rewrite


def _can_take_back(source: str, change: Span) -> bool:
    """Words that were only added may be what makes a new sentence whole."""
    replaces = not STOP_WORDS.issuperset(lower_words(source[change.start : change.end]))
    return replaces and "." not in change.label and len(change.label.split()) <= MAX_WORDS_TAKEN_BACK
