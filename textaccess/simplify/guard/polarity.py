"""The meaning may not flip: no negation lost, added or moved, and no word turned into its antonym."""

from collections.abc import Iterator
from itertools import compress

from textaccess.simplify.guard.comparison import Comparison, Fault, Text
from textaccess.simplify.guard.equivalents import related_by_list
from textaccess.simplify.lexicon import load_lexicon

_NEGATORS = frozenset("not no never none nobody nothing nowhere neither without non".split())
# Words that negate by their meaning, and may be traded for a "not".
_NEGATIVE_WORDS = frozenset(
    """avoid ban cease discontinue decline deny disallow exclude fail failure forbid lack prevent prohibit refrain
    refuse reject stop hardly scarcely barely seldom rarely absence absent""".split()
)
_NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non")
_CLAUSE_ENDS = frozenset(". ; ! ? but while whereas although".split())
# Opposites that WordNet does not list.
_OPPOSITES = [
    (set(one.split()), set(other.split()))
    for one, other in (
        (
            "increase raise rise grow boost more higher maximum",
            "decrease reduce lower fall drop cut less fewer minimum",
        ),
        ("before prior precede earlier", "after follow later"),
        ("allow permit accept approve", "forbid prohibit ban prevent deny refuse reject"),
        ("start begin commence continue", "stop end cease finish discontinue terminate"),
        ("above over", "below under beneath"),
        ("buy purchase", "sell"),
        ("send give pay", "receive"),
        ("add install insert connect", "remove delete uninstall disconnect"),
        ("all always", "some sometimes"),
    )
]


def check_negation(pair: Comparison) -> Iterator[Fault]:
    old, new = _negations(pair.source), _negations(pair.candidate)
    lost = [word for word in pair.lost if _is_negative(word, pair)]
    gained = [word for word in pair.new if _is_negative(word, pair)]
    if len(old) > len(new) + len(gained):
        # Deleting a whole negated clause flips nothing.
        kept = sum(not scope or scope[0] in pair.candidate.lemma_counts for scope in old)
        is_cut = kept <= len(new) and not pair.new
        yield Fault("negation", "loses a negation", dropped=is_cut)
    elif len(new) > len(old) + len(lost):
        yield Fault("negation", "adds a negation")
    elif len(old) == len(new) and bool(lost) != bool(gained):
        yield from _check_negative_words(pair, lost, gained)
    for scopes, others, other_text in ((old, new, pair.candidate), (new, old, pair.source)):
        for scope in scopes:
            head = scope[0] if scope else ""
            if others and head in other_text.lemma_counts and not any(head in other for other in others):
                yield Fault("negation", f"moves the negation of {head!r}")


def _check_negative_words(pair: Comparison, lost: list[str], gained: list[str]) -> Iterator[Fault]:
    """Catch "failed to pay" becoming "paid", where no other word takes over."""
    for word in lost + gained:
        others = pair.new if word in lost else pair.lost
        verb = "loses" if word in lost else "adds"
        lemma, lexicon = load_lexicon().lemma(word), load_lexicon()
        is_replaced = any(
            lexicon.are_related(lemma, other) or {lemma, other} in related_by_list() for other in others.values()
        )
        # "stopped" may well stand for "phased out", so a gained word is doubted only where none was lost.
        is_bare = not others if word in gained else _is_listed_negative(word) or bool(others)
        if is_bare and not is_replaced:
            yield Fault("negation", f"{verb} {word!r}")


def _negations(text: Text) -> list[list[str]]:
    """For each negator, the lemmas of the content words from it to the end of its clause."""
    scopes = []
    for index, word in enumerate(text.lower):
        if word not in _NEGATORS or (word, text.at(index + 1)) in (("not", "only"), ("no", ".")):
            continue
        scope = []
        for at in range(index + 1, len(text.lower)):
            if text.lower[at] in _CLAUSE_ENDS:
                break
            if text.is_content[at]:
                scope.append(text.lemmas[at])
        scopes.append(scope)
    return scopes


def _is_listed_negative(word: str) -> bool:
    return word in _NEGATIVE_WORDS or load_lexicon().lemma(word) in _NEGATIVE_WORDS


def _is_negative(word: str, pair: Comparison) -> bool:
    """Whether a word that only one side has can stand for a "not" on the other side."""
    lexicon = load_lexicon()
    opposites = lexicon.antonyms(word) - {"mediate"}  # "immediate" denies nothing
    return (
        _is_listed_negative(word)
        or (word.endswith("less") and word not in ("less", "unless", "nevertheless", "nonetheless"))
        or any(word.startswith(prefix) and word[len(prefix) :] in opposites for prefix in _NEGATIVE_PREFIXES)
        or (word.startswith("un") and word.endswith(("ed", "able", "ly")) and word[2:] in lexicon)
        or (word.startswith(("in", "un")) and word.endswith("ity") and word[2:] in lexicon)
    )


def check_choice(pair: Comparison) -> Iterator[Fault]:
    """ "And" and "or" may not change places before the same word."""
    old, new = (set(_conjoined(text)) for text in (pair.source, pair.candidate))
    for link, word in sorted(old - new):
        if (other := "or" if link == "and" else "and", word) in new - old:
            yield Fault("antonym", f"turns {link!r} into {other!r}")


def _conjoined(text: Text) -> Iterator[tuple[str, str]]:
    for at, link in enumerate(text.lower):
        if link in ("and", "or"):
            yield link, next(compress(text.lemmas[at:], text.is_content[at:]), "")


def check_antonyms(pair: Comparison) -> Iterator[Fault]:
    lexicon = load_lexicon()
    fewer, more = _rarer_in(pair.candidate, pair.source), _rarer_in(pair.source, pair.candidate)
    # "unknown" may become "not known".
    trades = abs(len(_negations(pair.source)) - len(_negations(pair.candidate)))
    for old, old_lemma in fewer.items():
        opposites = lexicon.antonyms(old) | {prefix + old for prefix in _NEGATIVE_PREFIXES}
        for one, other in _OPPOSITES:
            if old in one or old_lemma in one:
                opposites |= other
            elif old in other or old_lemma in other:
                opposites |= one
        for new, new_lemma in more.items():
            is_stripped = new in lexicon and len(new) > 3 and old in ("un" + new, "non" + new, "dis" + new)
            if new in opposites or new_lemma in opposites or is_stripped:
                if trades:
                    trades -= 1
                    break
                yield Fault("antonym", f"turns {old!r} into {new!r}")


def _rarer_in(text: Text, other: Text) -> dict[str, str]:
    """The words of `other`, with their lemmas, that occur less often in `text`."""
    return {
        word: lemma
        for word, lemma in zip(other.lower, other.lemmas, strict=True)
        if text.lemma_counts[lemma] < other.lemma_counts[lemma]
        and len(word) > 1
        and lemma not in ("be", "have", "no", "to")
    }
