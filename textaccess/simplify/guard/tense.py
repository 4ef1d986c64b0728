"""What still holds may not turn into what once held, or the other way round."""

from collections.abc import Iterator

from textaccess.simplify.guard.comparison import Comparison, Fault, Text
from textaccess.simplify.lexicon import load_lexicon

_PRESENT, _PAST = frozenset("is are has".split()), frozenset("was were had".split())
_BEFORE_PARTICIPLE = frozenset("be have get".split())
# After "is" or "has", these do not show that it is the same clause.
_TOO_COMMON = frozenset("a an the in also".split())


def check_tense(pair: Comparison) -> Iterator[Fault]:
    old, new = _tensed_verbs(pair.source), _tensed_verbs(pair.candidate)
    for place, (word, is_past) in new.items():
        if place in old and old[place][1] != is_past and f" {old[place][0]} {place[1]} " not in pair.candidate.spaced:
            yield Fault("tense", f"turns {old[place][0]!r} into {word!r}")


def _tensed_verbs(text: Text) -> dict[tuple[str, str], tuple[str, bool]]:
    """Each verb that shows its tense, by its lemma and the word after it: its form, and whether that is past."""
    found = {}
    for at, (word, lemma) in enumerate(zip(text.lower, text.lemmas, strict=True)):
        if word in _PRESENT or word in _PAST:
            is_tensed, is_past = text.at(at + 1) not in _TOO_COMMON, word in _PAST
        else:
            is_inflected = word != lemma and text.is_content[at] and not word.endswith("ing")
            is_verb = is_inflected and load_lexicon().verb_kind(lemma) is not None
            is_tensed = is_verb and _BEFORE_PARTICIPLE.isdisjoint(text.lemmas[max(at - 2, 0) : at])
            is_past = not word.endswith("s")
        if is_tensed:
            found[lemma, text.at(at + 1)] = word, is_past
    return found
