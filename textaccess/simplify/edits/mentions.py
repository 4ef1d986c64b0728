"""How a new sentence names something that the one before it has named."""

import re

from textaccess.simplify.articles import article_before
from textaccess.simplify.edits.grammar import conjuncts, is_name, is_noun, is_time, subject, tensed
from textaccess.simplify.edits.tree import ASIDE, Clause, Word, Words, new
from textaccess.simplify.lexicon import load_lexicon
from textaccess.simplify.words import STOP_WORDS, lower_words

MAX_REPEATED_WORDS = 2

_QUANTIFIERS = frozenset("no any each every either neither few only none nobody nothing anyone everyone".split())
# Nouns that say little without their "of".
_PARTS = frozenset(
    """number part one type kind sort form variety range series set lot majority rest half member group pair amount
    couple portion piece percent % total""".split()
)
SHARES = frozenset("half many most some several both all none % percent majority".split())
_NAME_SUFFIXES = frozenset("Jr. Jr Sr. Sr I II III IV V VI VII VIII".split())
_DEFINITE = frozenset("the his her its their our your my".split())
# WordNet's first sense of these is not a person.
_ROLES = frozenset("founder head judge queen coach chair principal guard".split())
_INSTITUTIONS = frozenset(
    """academy act agency army association award bank bridge church college commission committee company council court
    empire festival foundation hotel institute league library museum park party railway river school society station
    treaty university war""".split()
)
_OWN_SUBJECTS = frozenset("i you he she it we they".split())


def is_person(noun: Word) -> bool:
    if is_name(noun):
        return noun.entity == "PERSON"
    return noun.lower in ("he", "she") or noun.lemma in _ROLES or load_lexicon().is_person(noun.lemma)


def is_plural(noun: Word) -> bool:
    """A subject's verb knows best."""
    if noun.head and noun is subject(noun.head) and (plural := verb_is_plural(noun.head)) is not None:
        return plural
    is_list = bool(noun.child("conj")) and any(each.child("cc") for each in (noun, *conjuncts(noun)))
    return is_list or noun.tag in ("NNS", "NNPS") or noun.lower in ("they", "we", "you", "these", "those")


def phrase_is_plural(words: Words) -> bool | None:
    """By the tags alone. "half of the men" is, and "half of the land" is not. None if there is no noun."""
    end = next((at for at, word in enumerate(words) if at and word.dep == "prep"), len(words))
    heads = [word for word in words[:end] if is_noun(word) or word.lower in SHARES or word.tag == "CD"]
    if not heads:
        return None
    if heads[-1].lower in SHARES:
        heads = [word for word in words[end:] if is_noun(word)] or heads
    is_counted = heads[-1].lower in SHARES or (heads[-1].tag == "CD" and heads[-1].lower != "one")
    return is_counted or heads[-1].tag in ("NNS", "NNPS") or any(word.lower == "and" for word in words[:end])


def verb_is_plural(verb: Word) -> bool | None:
    word = tensed(verb)
    if word.tag == "VBP" or word.lower == "were":
        return True
    return False if word.tag == "VBZ" or word.lower == "was" else None


def is_quantified(noun: Word) -> bool:
    return any(word.lower in _QUANTIFIERS for word in (noun, *noun.children))


def is_indefinite(noun: Word) -> bool:
    return any(word.lower in ("a", "an") for word in noun.all("det"))


def indefinite_article(word: Word) -> str:
    if re.fullmatch(r"[A-Z]{2,3}", word.text):
        return "an" if word.text[0] in "AEFHILMNORSX" else "a"
    return article_before(word.lower)


def pronoun(text: str) -> Words:
    return [new(text, "PRP", "nsubj")]


def subject_again(clause: Clause, noun: Word) -> Words:
    """The subject of a clause as the subject of the next. Empty if there is no safe way to say it."""
    if noun.lower in _OWN_SUBJECTS or noun.lower == "this":
        return [noun.under_root("nsubj")]
    if noun.dep == "expl" or is_quantified(noun) or any(each.lower in ("or", "nor") for each in noun.all("cc")):
        return []
    words = clause.phrase(noun)
    if len(words) == 1 and noun.text[0].isupper() and verb_is_plural(noun.head or noun) is not True:
        return [noun.under_root("nsubj")]  # a name, whatever its tag
    if is_plural(noun):
        return pronoun("they")
    if clause.breaks_at(noun.at + 1):
        words = [word for word in words if word.at <= noun.at]
    if not is_name(noun) and len(words) == 2 and words[0].lower in _DEFINITE:
        return [words[0], noun.under_root("nsubj")]
    # "The founder Ali Jinnah" is best called by his name.
    named = next((each for each in reversed(noun.all("appos")) if is_name(each) and each.at < noun.at + 4), noun)
    if is_name(named) and (named is noun or not clause.breaks_at(noun.at + 1) or is_person(noun)):
        kind = noun.head.child("attr") if noun.head else None
        is_human = is_person(noun) or is_person(named) or bool(kind and is_person(kind))
        if name := name_again(clause, named, is_human):
            return name
        return pronoun("it") if not is_human and (kind or named.entity or noun.child("det")) else []
    if not is_noun(noun):
        return pronoun("this") if noun.tag == "VBG" else pronoun("it") if noun.lower in ("much", "that") else []
    if noun.lemma in _PARTS:
        whole = next((each.child("pobj") for each in noun.all("prep")), None)
        is_thing = noun.lemma in ("part", "type", "form", "series", "amount") and not (whole and is_person(whole))
        return pronoun("it") if is_thing else []
    return _with_determiner("the", noun) if is_person(noun) else pronoun("it")


def noun_again(clause: Clause, noun: Word, is_human: bool = False) -> Words:
    """Any noun of a clause as the subject of the next: its name, or "this" and the noun."""
    if is_quantified(noun) or is_time(noun) or noun.dep == "conj" or noun.child("conj"):
        return []
    if is_name(noun):
        return name_again(clause, noun, is_human)
    if not is_noun(noun) or noun.lemma in _PARTS or not noun.text.islower():
        return []
    return _with_determiner("these" if is_plural(noun) else "this", noun)


def name_again(clause: Clause, noun: Word, is_human: bool = False) -> Words:
    """A short name whole, and a person's long name by its last word."""
    words = name_words(clause, noun)
    if not words or words[0].text in _NAME_SUFFIXES:
        return []
    content = [part for word in words for part in lower_words(word.text) if part not in STOP_WORDS]
    if len(content) <= MAX_REPEATED_WORDS or len(words) == 1:
        return [word.under_root("nsubj") if word is noun else word for word in words]
    if (is_human or is_person(noun)) and words[-1] is noun and noun.text not in _NAME_SUFFIXES:
        return [] if noun.child("det") else [noun.under_root("nsubj")]
    if noun.child("det") and noun.lower in _INSTITUTIONS:
        return _with_determiner("the", noun)
    return []


def name_words(clause: Clause, noun: Word) -> Words:
    """The capitalised words around a name's head, with their "the" and "of". Empty if the name is in doubt."""
    inside = {word.at for word in noun.subtree()}

    def belongs(at: int) -> bool:
        return at in inside and (clause.words[at].text[0].isupper() or clause.words[at].text[0].isdigit())

    start, end = noun.at, noun.at + 1
    while belongs(start - 1) or (clause.lower(start - 1) in ("de", "van", "von", "&") and belongs(start - 2)):
        start -= 1
    while belongs(end):
        end += 1
    if clause.lower(end) == "of" and end in inside:
        end += 1 + (clause.lower(end + 1) == "the")
        if not belongs(end):
            return []
        while belongs(end):
            end += 1
    if clause.lower(end) in ("for", "and", "on") and end in inside and belongs(end + 1) and not is_person(noun):
        return []
    # In "the German chemist Otto Hahn", the article is the chemist's.
    start -= clause.lower(start - 1) == "the" and start - 1 in inside
    words = clause.words[start:end]
    has_lost_article = noun.child("det", "poss") and words[0].lower != "the" and not is_noun(clause.words[start - 1])
    is_cut = (
        (clause.tag(start - 1) in ("NNP", "FW") and start - 1 in inside)
        or not clause.can_cut(start)
        or not clause.can_cut(end)
    )
    return [] if is_cut or has_lost_article or any(word.tag == ASIDE for word in words) else words


def _with_determiner(text: str, noun: Word) -> Words:
    determiner = new(text, "DT", "det")
    determiner.head_key = noun.key
    head = noun.under_root("nsubj")
    head.glued = False
    return [determiner, head]
