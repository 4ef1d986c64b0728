"""Make a sentence of a participle's phrase, in the tense that its clause implies."""

from textaccess.simplify.edits.grammar import (
    AUXILIARIES,
    FINITE,
    conjuncts,
    has_modal,
    has_year,
    is_name,
    is_past_at,
    subject,
    tensed,
)
from textaccess.simplify.edits.tree import Clause, Word, Words
from textaccess.simplify.edits.verbs import be, finite

# These tell of a state, and so take the sentence's tense.
STATES = frozenset(
    """abbreviate accompany associate base border bound call characterize characterise compose connect consider cover
    dedicate define denote derive distinguish dominate find follow govern head intend know link locate mark measure own
    operate refer regard relate represent separate serve set situate spell surround term title use""".split()
)
# These tell of something that happened, whatever the sentence's tense.
EVENTS = frozenset(
    """adopt bear build commission complete construct create design develop direct discover establish form found
    introduce invent launch name open produce publish record release write""".split()
)
# A film "produced by Disney" was, and a hormone "produced by the liver" is.
_RECURRING = frozenset("produce release form create design".split())
_PAST_ADVERBS = frozenset("formerly initially then first originally previously once later".split())
_POSSIBILITY = frozenset("can could will would may might".split())


def with_tense(clause: Clause, verb: Word, words: Words, again: Words) -> Clause | None:
    """`again` is the new subject, and `words` are the phrase of `verb`."""
    if again[0].lower == "i" or any(
        each.tag != verb.tag or each.child(*AUXILIARIES) or subject(each) for each in conjuncts(verb)
    ):
        return None
    plural = again[0].lower in ("they", "these", "we", "you")
    if verb.tag == "VBN":
        past = _passive_is_past(verb, words, is_past_at(clause, verb.at))
        return None if past is None else Clause(verb, again, be(past, plural), words)
    carrier = next((word for word in reversed(clause.words[: verb.at]) if word.tag in FINITE), tensed(clause.root))
    if has_modal(clause.words[: verb.at]):
        return _after_modal(carrier, verb, words, again)
    is_perfect = carrier.lemma == "have" and carrier.dep == "aux"
    forms = {each: finite(each, is_perfect or is_past_at(clause, verb.at), plural) for each in (verb, *conjuncts(verb))}
    # An "-ing" that the parser has not tied to this one may still be its partner.
    strays = [word for word in words if word.tag == "VBG" and word not in forms]
    if None in forms.values() or any(clause.lower(word.at - 1) in ("and", "or", "but", "then") for word in strays):
        return None
    return Clause(verb, again, [forms.get(word) or word for word in words])


def _passive_is_past(verb: Word, words: Words, is_story: bool) -> bool | None:
    """None if the verb may not be a passive at all."""
    if verb.child("dobj") and verb.lemma not in ("call", "name", "title", "entitle", "term"):
        return None
    if words[0].lower in ("now", "currently"):
        return False
    if is_story or any(word.lower in _PAST_ADVERBS for word in words[:2]):
        return True
    if verb.lemma in STATES:
        return False
    if verb.lemma in EVENTS and (verb.lemma not in _RECURRING or any(map(is_name, words))):
        return True
    return has_year(words) if verb.child("prep") else None


def _after_modal(modal: Word, verb: Word, words: Words, again: Words) -> Clause | None:
    """ "They would build it, creating jobs" gives "This would create jobs"."""
    if modal.lower not in _POSSIBILITY or again[0].lower != "this" or verb.child("conj"):
        return None
    if not finite(verb, past=False, plural=True):
        return None
    base = verb.respelled(verb.lemma, "VB")
    return Clause(verb, again, modal.under_root("aux"), [base if word is verb else word for word in words])
