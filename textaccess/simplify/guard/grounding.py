"""New words must stand for something in the source, and lost words must have something standing for them."""

from collections.abc import Iterator

from rapidfuzz.distance import Prefix

from textaccess.sentences import split_sentences
from textaccess.simplify.guard.comparison import Comparison, Fault, read_text
from textaccess.simplify.guard.equivalents import related_by_list
from textaccess.simplify.guard.swaps import is_attested
from textaccess.simplify.lexicon import load_lexicon
from textaccess.simplify.words import STOP_WORDS

MAX_UNGROUNDED = 1
MAX_UNREPLACED = 3
STEM_LETTERS = 5

# Lemmas that hold a sentence together and claim little of their own.
_LIGHT_WORDS = frozenset(
    """however later happen occur include call know name locate find use get make go come take put give become like
    lot many much one people person thing way time place area part kind type well along instead even still often
    usually mainly mostly able mean""".split()
)
# Lemmas that a plain rewrite may leave out.
_PADDING = frozenset(
    """although though whereas whilst thus therefore hence moreover furthermore addition additional subsequent
    eventual ultimate current actual indeed quite rather somewhat relative particular specific various total overall
    entire order situate serve within throughout amongst among upon respective simply fact term purpose process period
    consist comprise involve regard refer base since yet""".split()
)
_CONNECTIVES = {
    "contrast": (
        "however but",
        """although though while whilst whereas yet despite nevertheless nonetheless instead spite unlike albeit
        contrast conversely except rather""",
    ),
    "cause": ("because", "since as due owing so therefore thus hence result reason for consequently by from thanks"),
}


def ungrounded_words(pair: Comparison) -> list[str]:
    new = _content_lemmas(pair.new) - _LIGHT_WORDS
    return [word for word in new if not any(stands_for(word, old) for old in pair.source.content)]


def unreplaced_words(pair: Comparison) -> list[str]:
    lost = _content_lemmas(pair.lost) - _LIGHT_WORDS - _PADDING
    return [word for word in lost if not any(stands_for(new, word) for new in pair.new.values())]


def check_grounding(pair: Comparison) -> Iterator[Fault]:
    ungrounded, unreplaced = ungrounded_words(pair), unreplaced_words(pair)
    if len(ungrounded) > MAX_UNGROUNDED:
        yield Fault("invention", f"adds {', '.join(sorted(ungrounded))}")
    if len(unreplaced) > MAX_UNREPLACED:
        yield Fault("cut off", f"loses {', '.join(sorted(unreplaced))}", dropped=True)
    yield from _check_filler(pair, ungrounded)
    for kind, (marks, grounds) in _CONNECTIVES.items():
        if not pair.candidate.words.isdisjoint(marks.split()) and pair.source.words.isdisjoint(
            f"{marks} {grounds}".split()
        ):
            yield Fault("invention", f"adds a {kind}")


def _check_filler(pair: Comparison, ungrounded: list[str]) -> Iterator[Fault]:
    """Where the model does not understand, it writes words that fit anywhere."""
    new = _content_lemmas(pair.new)
    light = (word for word in new & _LIGHT_WORDS if not any(is_attested(old, word) for old in pair.lost.values()))
    filler = {*ungrounded, *light}
    for stretch in pair.lost_stretches() if len(filler) > 1 else ():
        lost = {pair.lost[word] for word in stretch} - _LIGHT_WORDS - _PADDING
        if sum(not any(stands_for(other, word) for other in new - filler) for word in lost) > 1:
            yield Fault("invention", f"puts {', '.join(sorted(filler))} in place of {' '.join(stretch)!r}")
    for sentence in split_sentences(pair.candidate.text)[1:]:
        if set(read_text(sentence).content).isdisjoint(set(pair.candidate.content) - filler - _LIGHT_WORDS):
            yield Fault("invention", f"adds {sentence.strip()!r}")


def _content_lemmas(words: dict[str, str]) -> set[str]:
    return {lemma for word, lemma in words.items() if word not in STOP_WORDS and len(word) > 2}


def stands_for(new: str, old: str) -> bool:
    has_same_stem = Prefix.similarity(new, old) >= min(STEM_LETTERS, max(4, min(len(new), len(old))))
    is_listed = is_attested(old, new) or frozenset((new, old)) in related_by_list()
    return has_same_stem or is_listed or load_lexicon().are_related(new, old)
