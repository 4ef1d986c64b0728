"""Tell a clause without commas that describes a given thing from one that picks out which things are meant."""

from typing import NamedTuple

from textaccess.simplify.edits.grammar import (
    MIN_WORDS,
    is_name,
    is_noun,
    is_past,
    is_plain_fact,
    main_verbs,
    size,
    subject,
    tensed,
)
from textaccess.simplify.edits.mentions import (
    is_indefinite,
    is_person,
    is_plural,
    is_quantified,
    name_words,
    noun_again,
    subject_again,
)
from textaccess.simplify.edits.supplements import tail_from, word_before
from textaccess.simplify.edits.tree import Clause, Word, Words

# After these, "a house" need not exist, or stands for any house.
_UNSPECIFIC = frozenset(
    """want need seek require look search ask demand lack prefer propose plan call hope wait avoid ban refuse allow
    permit accept apply cover exclude forbid prohibit mean refer define denote describe become resemble""".split()
)
# "It is a way" says nothing until the clause comes.
EMPTY_NOUNS = frozenset("thing way person man one term word name place time point case manner fact".split())
_TAKING_PARTICIPLES = frozenset("have get see find keep leave hear show spend".split())
_SEVERAL = frozenset("several many numerous various some".split())


class Description(NamedTuple):
    subject: Words
    words: Words
    is_sure: bool  # whether the parse is to be trusted


def ends_phrase_of(clause: Clause, noun: Word, following: Words) -> bool:
    """Whether nothing but a noun, or the rest of its name, comes before these words."""
    last = word_before(clause, following[0].at)
    return last is noun or (is_name(noun) and last in name_words(clause, noun))


def is_particular(noun: Word) -> bool:
    """Whether a subject is some one thing, and not a whole kind."""
    is_one = is_name(noun) or noun.tag == "NN" or noun.lower in ("he", "she", "it", "this")
    return is_one and noun.dep != "expl" and not is_indefinite(noun) and not is_quantified(noun)


def is_about_one_thing(clause: Clause) -> bool:
    """ "Oslo is a city that ..." tells of Oslo. "A prime is a number that ..." defines, and must stay whole."""
    noun = subject(clause.root)
    return noun is not None and is_particular(noun)


def described_by(clause: Clause, verb: Word, own: Words) -> Description | None:
    """The makings of a sentence from the clause of `verb`, whose words are `own`."""
    noun, main = verb.head, main_verbs(clause)[-1]
    if not noun or not is_noun(noun) or noun.lemma in EMPTY_NOUNS or noun.child("conj") or size(own) < 3:
        return None
    rest = clause.words[: own[0].at]
    # After ", and", what looks like a participle is likely the verb of a new clause.
    is_new_clause = any(
        word.dep == "cc" and word.head is main and clause.breaks_at(word.at - 1) for word in rest[main.at :]
    )
    if is_new_clause or any(word.lower in ("such", "so") for word in rest) or any(map(subject, verb.all("conj"))):
        return None
    is_adjacent = ends_phrase_of(clause, noun, own)
    if noun is subject(clause.root):
        return _of_subject(clause, noun, own) if is_adjacent and verb.tag != "VBG" else None
    words, owner = tail_from(clause, own[0].at), subject(main) or subject(clause.root)
    has_relative = any(word.tag == "WDT" and clause.breaks_at(word.at - 1) for word in words)
    if size(words) < 3 or has_relative or (verb.tag == "VBG" and not is_adjacent) or noun.at < main.at:
        return None
    is_story = is_past(clause.root)
    if (
        not owner
        or not (is_story or is_particular(owner))
        or not is_plain_fact(rest)
        or not _is_introduced(noun, is_story)
    ):
        return None
    noun = _whole_of(noun)
    has_rival = any(word.tag in ("NN", "NNS") or word.tag[0] == "V" for word in rest[noun.at + 1 :])
    if noun.dep == "attr" and noun.head is main and main.lemma == "be" and owner.dep != "expl":
        again = subject_again(clause, owner) if is_particular(owner) and not is_plural(noun) else []
        return Description(again, words, is_adjacent or not has_rival) if again else None
    again = noun_again(clause, noun) if not has_rival and _exists(noun, main, verb) else []
    return Description(again, words, False) if again else None


def _of_subject(clause: Clause, noun: Word, words: Words) -> Description | None:
    """ "A team led by Rao found it" tells of one team, and "A team led by a fool loses" of any."""
    root = clause.root
    is_event = is_past(root) and is_indefinite(noun) and is_plain_fact(clause.words)
    again = noun_again(clause, noun) if is_event and words[-1].at + 1 == tensed(root).at else []
    return Description(again, words, False) if again and size(clause.words[root.at :]) >= MIN_WORDS else None


def _whole_of(noun: Word) -> Word:
    """In "is a genre of music that ...", the clause tells of the genre."""
    whole = noun.head.head if noun.head and noun.head.lower == "of" else None
    is_mass = noun.tag == "NN" and not noun.child("det")
    return whole if whole and whole.dep == "attr" and is_indefinite(whole) and is_mass else noun


def _exists(noun: Word, main: Word, verb: Word) -> bool:
    """Whether the sentence says that there is such a thing, so that "this" can point to it."""
    path = [each for each in noun.ancestors() if each.at > main.at]
    if main.lemma in _UNSPECIFIC or any(each.tag[0] == "V" and each.dep != "acl" for each in path):
        return False
    # "had a house built" and "with prices rising" are not about a house or prices.
    is_own_clause = (main.lemma in _TAKING_PARTICIPLES and noun.head is main) or (path and path[0].lower == "with")
    is_comparison = any(each.lower in ("as", "like", "than", "without", "for") for each in path)
    return not is_comparison and not (verb.dep == "acl" and is_own_clause)


def _is_introduced(noun: Word, is_story: bool) -> bool:
    """ "a ship" and "two ships" bring in something new. "the ship" needs its clause to say which."""
    if is_indefinite(noun):
        return True
    if noun.child("det", "poss") or is_name(noun):
        return False
    is_counted = any(word.dep == "nummod" or word.lower in _SEVERAL for word in noun.children)
    above = noun.head.head if noun.head and noun.head.lower == "of" else None
    return is_counted or (above is not None and is_indefinite(above)) or (is_story and not is_person(noun))
