"""What the tags say of a stretch of words."""

from itertools import pairwise

from textaccess.simplify.edits.grammar import (
    AUXILIARIES,
    FINITE,
    MIN_WORDS,
    is_finite,
    is_statement,
    size,
    subject,
)
from textaccess.simplify.edits.shallow import flat_statement, free_verbs
from textaccess.simplify.edits.splits.attributions import SAYING
from textaccess.simplify.edits.tree import ASIDE, Clause, Word, Words, trimmed

_ENDINGS = ("NN", "JJ", "CD", "PRP", "RB", "RP", "VB", "FW", "''")
# The first of a pair, and the word that must come with it.
_PAIRS = {"between": "and", "both": "and", "either": "or", "neither": "nor", "ranging": "to"}
# What follows these is only said, hoped or supposed.
REPORTING = SAYING | frozenset(
    """appear assume attempt consider expect fail fear feel hope indicate intend learn mean plan presume pretend promise
    propose realise realize refuse repute rumor rumour schedule seem suppose threaten try want""".split()
)


def plain(words: Words) -> Words:
    """Without marks and brackets."""
    return [word for word in words if not word.is_mark and word.tag != ASIDE]


def past_adverbs(words: Words) -> Word:
    """The first word that is no adverb, or else the first."""
    return next((word for word in words if word.tag != "RB"), words[0])


def flat(words: Words) -> Words:
    """Copies that have lost their roles, since the tree is not to be trusted."""
    return [word.under_root("moved") for word in words]


def statement(clause: Clause, words: Words) -> Clause | None:
    """The words as a sentence, if they have a subject and a verb and do not break off."""
    words = trimmed(words)
    if size(words) < MIN_WORDS or not clause.can_cut(words[0].at) or _breaks_off(clause, words):
        return None
    root = clause.root
    if root in words and is_statement(root) and subject(root) in words and free_verbs(words):
        return Clause(root, words)
    return flat_statement(words)


def _breaks_off(clause: Clause, words: Words) -> bool:
    last, lowers = plain(words)[-1], [word.lower for word in words]
    end = words[-1].at + 1
    is_unpaired = any(
        word.lower in _PAIRS and word.dep != "det" and _PAIRS[word.lower] not in lowers[at:]
        for at, word in enumerate(words)
    )
    is_unpaired |= any(pair in (("as", "many"), ("as", "much")) for pair in pairwise(lowers)) and lowers.count("as") < 2
    is_modifier = last.dep in ("amod", "compound", "poss") and last.head not in words
    return not clause.can_cut(end) or not last.tag.startswith(_ENDINGS) or is_unpaired or is_modifier


def tensed_words(words: Words) -> Words:
    return [word for word in words if word.tag in FINITE and word.dep != "amod"]


def verbs(words: Words) -> Words:
    """With or without a tense, but no auxiliaries and no participles that act as adjectives."""
    return [word for word in words if word.tag[0] == "V" and word.dep not in ("amod", "compound", *AUXILIARIES)]


def is_story(words: Words) -> bool:
    """Whether the last main verb is in the past."""
    return any(word.tag == "VBD" for word in free_verbs(words)[-1:])


def is_reported(words: Words) -> bool:
    """Whether the words end inside something that is said or intended, and so need not be true."""
    return any(_reports(word, words) for word in words)


def _reports(word: Word, words: Words) -> bool:
    if word.lower in ("that", "whether", "how", "why"):
        return word.tag in ("IN", "WRB")
    later = [each for each in verbs(words) if each.at > word.at]
    is_inner = word.dep == "ccomp" and is_finite(word) and word.head in words and word.head.at < word.at
    return is_inner or (word.lemma in REPORTING and word.tag[0] == "V" and bool(later))


def is_in_list(clause: Clause, at: int) -> bool:
    """Whether the comma at a place may part two items of a list."""
    later = clause.words[at + 1 :]
    return any(word.tag == "CC" for word in later) or sum(word.is_break for word in later) > 1


def goes_on(words: Words) -> bool:
    """Whether a closing phrase runs into more of the main clause."""
    for at, word in enumerate(words):
        after = [each for each in words[at + 1 : at + 4] if each.tag != "RB"][:1]
        is_joint = word.tag == "CC" or word.lower == "then"
        is_new_item = word.tag == "CC" and [each for each in words[:at] if each.is_break] == words[at - 1 : at]
        if word.text == ";" or is_new_item or (is_joint and any(each.tag in FINITE for each in after)):
            return True
        if word.dep in ("conj", "dobj", "attr", "oprd", "agent") and word.head and word.head.at < words[0].at:
            return True
    return bool(free_verbs(words))
