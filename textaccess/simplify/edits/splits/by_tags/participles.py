"""A closing "-ing" phrase as a sentence."""

from textaccess.simplify.edits.grammar import (
    has_modal,
    has_negation,
)
from textaccess.simplify.edits.mentions import pronoun
from textaccess.simplify.edits.shallow import free_verbs
from textaccess.simplify.edits.splits.by_tags.stretches import (
    REPORTING,
    flat,
    is_story,
    tensed_words,
    verbs,
)
from textaccess.simplify.edits.splits.by_tags.subjects import main_subject_again
from textaccess.simplify.edits.splits.participles import NOT_VERBS, RESULTS
from textaccess.simplify.edits.tree import Clause, Words
from textaccess.simplify.edits.verbs import finite

# "making" and "leading" are as often deeds, and only the tree can tell.
_RESULTS = RESULTS - {"make", "lead", "give"} | frozenset(
    "disrupt eliminate expose interrupt limit lower restrict strengthen weaken".split()
)


def participle_sentence(clause: Clause, main: Words, words: Words) -> Clause | None:
    verb = next(word for word in words if word.tag == "VBG")
    is_giving = verb.lower == "providing" and verb.child("dobj") and not tensed_words(words)
    if (verb.lower in NOT_VERBS and not is_giving) or verb.dep in ("conj", "amod") or has_modal(main):
        return None
    if has_negation(main):
        return None
    is_result = is_giving and free_verbs(main)[0].lemma != "be"
    if is_result or words[0].lower in ("thereby", "thus") or verb.lemma in _RESULTS:
        again = pronoun("this")
    elif (
        len(tensed_words(main)) == 1
        and (len(verbs(main)) == 1 or verb.lemma in REPORTING)
        and not any(word.is_break for word in main[-6:])
    ):
        again = main_subject_again(clause)
    else:
        return None
    if not again or any(word.tag == "VBG" for word in main[-8:]):
        return None
    partners = [word for word in words if word.tag == "VBG" and clause.lower(word.at - 1) in ("and", "or", "but", ",")]
    if any(word is not verb and word.head is not verb for word in partners):
        return None
    plural = again[0].lower in ("they", "we") or (again[0].lower != "this" and free_verbs(main)[0].tag == "VBP")
    forms = {word: finite(word, is_story(main), plural) for word in (verb, *partners)}
    if None in forms.values():
        return None
    return Clause(verb, again, flat([forms.get(word) or word for word in words]))
