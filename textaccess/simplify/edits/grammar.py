"""What rules ask of a clause: is it whole, when does it hold, and does anything in it limit the rest?"""

import re
from collections.abc import Iterable

from textaccess.simplify.edits.tree import ASIDE, Clause, Word, Words
from textaccess.simplify.words import MONTHS, YEAR

MIN_WORDS = 4  # in what a rule leaves of a sentence
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
AUXILIARIES = ("aux", "auxpass")
FINITE = frozenset(("VBD", "VBZ", "VBP", "MD"))
RELATIVE_TAGS = frozenset(("WDT", "WP", "WP$", "WRB"))
NEGATIONS = frozenset("not n't n’t no never none nobody nothing neither nor cannot hardly rarely seldom few".split())

_CONDITION = re.compile(
    r" (?:if|unless|whenever|wherever|otherwise|(?:provided|providing|assuming) that|, provided|long as|in case"
    r"|in the event|subject to|on condition|only (?:when|after|where|with|for|by|on|in|to)|depending on) "
)
# These limit their own verb, and do not reach into the next clause.
_EXCEPTION = re.compile(r" (?:until|till|whether|except|excluding|other than|apart from|rather than|instead of) ")
# With one of these, a sentence is true only together with all its phrases.
_LIMITERS = frozenset("only every each any all always too enough solely".split())
_RANKS = frozenset("first last second third".split())
_TIME_NOUNS = frozenset(
    "year month week day night morning evening century decade season summer winter spring autumn period era".split()
)
_CANNOT_END = frozenset(("CC", "PRP$", "TO", "WDT", "WP", "MD", "IN"))
_CANNOT_END_WORDS = frozenset("a an the is are was were be been such both either".split())


def subject(verb: Word) -> Word | None:
    return verb.child(*SUBJECTS)


def tensed(verb: Word) -> Word:
    """The word that carries a verb's tense."""
    return verb.child(*AUXILIARIES) or verb


def is_finite(verb: Word) -> bool:
    return tensed(verb).tag in FINITE


def is_past(verb: Word) -> bool:
    return tensed(verb).tag == "VBD"


def is_command(verb: Word) -> bool:
    return verb.tag == "VB" and not subject(verb) and all(aux.lower == "do" for aux in verb.all(*AUXILIARIES))


def is_statement(verb: Word) -> bool:
    """Whether a verb has its tense, and one subject before that."""
    subjects = verb.all(*SUBJECTS)
    return len(subjects) == 1 and is_finite(verb) and subjects[0].at < tensed(verb).at


def is_whole(clause: Clause) -> bool:
    """Whether a clause can stand as a sentence."""
    root = clause.root
    if not (is_statement(root) or is_command(root)) or len(clause) < 3:
        return False
    is_subordinate = any(word.at == 0 and word.lower != "while" for word in root.all("mark"))
    last = next(word for word in reversed(clause.words) if word.tag != ASIDE)
    is_cut = last.tag in _CANNOT_END or last.text in _CANNOT_END_WORDS
    return not (is_subordinate or is_cut or any(map(_is_stray_relative, clause.words[:3])))


def _is_stray_relative(word: Word) -> bool:
    is_relative = word.tag in ("WDT", "WP$") or (word.tag == "WP" and word.head and word.head.dep == "ROOT")
    return bool(is_relative) and not any(each.dep == "relcl" for each in word.ancestors())


def has_condition(words: Words) -> bool:
    return bool(_CONDITION.search(_spaced(words))) or any(map(_opens_condition, words))


def has_exception(words: Words) -> bool:
    return bool(_EXCEPTION.search(_spaced(words)))


def _spaced(words: Words) -> str:
    return f" {' '.join(word.lower for word in words)} "


def _opens_condition(word: Word) -> bool:
    """ "When it rains" and "Should it rain" are conditions. "When it rained" is a time."""
    verb = word.head
    if verb is None or verb.dep != "advcl":
        return False
    if word.lower in ("should", "had", "were"):
        return any(word.at < each.at for each in verb.all(*SUBJECTS))
    return word.lower in ("when", "once", "where", "after", "before") and is_finite(verb) and not is_past(verb)


def has_negation(words: Iterable[Word]) -> bool:
    return any(word.lower in NEGATIONS and word.text != "No" and not _is_a_few(word) for word in words)


def _is_a_few(word: Word) -> bool:
    nearby = [*word.children, *(word.head.children if word.head else ())] if word.lower == "few" else []
    return any(each.lower == "a" and each.at == word.at - 1 for each in nearby)


def has_modal(words: Iterable[Word]) -> bool:
    return any(word.tag == "MD" for word in words)


def is_plain_fact(words: Words, may_rank: bool = False) -> bool:
    """Whether what the words say stays true when a phrase is taken from them. "the tallest" needs its "in Rome"."""
    is_ranked = any(word.lower in _RANKS or word.tag in ("JJS", "RBS") for word in words)
    is_limited = (is_ranked and not may_rank) or any(word.lower in _LIMITERS for word in words)
    return not (is_limited or has_negation(words) or has_modal(words) or has_condition(words) or has_exception(words))


def is_noun(word: Word) -> bool:
    return word.tag.startswith("NN")


def is_name(word: Word) -> bool:
    return word.tag.startswith("NNP") and not word.text.islower() and not is_time(word)


def is_time(word: Word) -> bool:
    return (
        word.text in MONTHS
        or word.lemma in _TIME_NOUNS
        or word.text.startswith("DATE@")
        or bool(YEAR.fullmatch(word.text.removeprefix("mid-")))
    )


def has_year(words: Words) -> bool:
    return any(YEAR.fullmatch(word.text) for word in words)


def conjuncts(word: Word) -> Words:
    """The words that are coordinated with this one and follow it."""
    found = word.all("conj")
    for each in found:
        found += each.all("conj")
    return sorted(found, key=lambda each: each.at)


def main_verbs(clause: Clause) -> Words:
    return [clause.root, *(word for word in conjuncts(clause.root) if word.tag.startswith("VB"))]


def is_past_at(clause: Clause, at: int) -> bool:
    """The tense of the last main verb before a place."""
    verbs = [verb for verb in main_verbs(clause) if verb.at < at and is_finite(verb)]
    return is_past(verbs[-1] if verbs else clause.root)


def size(words: Iterable[Word]) -> int:
    return sum(not word.is_mark and word.tag != ASIDE for word in words)
