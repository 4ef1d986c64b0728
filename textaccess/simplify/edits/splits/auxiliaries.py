"""Which auxiliaries the second of two verbs borrows from the first."""

from textaccess.simplify.edits.grammar import AUXILIARIES, FINITE, has_modal, is_finite, is_past, tensed
from textaccess.simplify.edits.tree import Word, Words

# After a passive, these are active although they have no object.
INTRANSITIVE = frozenset(
    """appear arrive become begin come compete consist continue die emigrate exist fail fall go graduate grow last
    live move occur participate peak play remain reside retire return rise run serve settle start stay study succeed
    travel work""".split()
)
# These can be passive although they have one.
_TWO_OBJECTS = frozenset("appoint award call consider crown declare elect give grant name nickname rename".split())


def shared_auxiliaries(earlier: Words, verb: Word) -> Words | None:
    """The "was" of "was built in May and opened in June". None if the second verb's form is in doubt."""
    lender = next((each for each in reversed(earlier) if is_finite(each)), earlier[0])
    auxiliaries = [word.under_root(word.dep) for word in lender.all(*AUXILIARIES)]
    if any(word.glued for word in auxiliaries):
        return None
    own = tensed(verb)
    if own is verb and verb.tag in ("VBD", "VBN") and verb.lemma != "be":
        is_participle = _is_participle(lender, verb)
        return None if is_participle is None else auxiliaries if is_participle else []
    if own.tag == "VB":
        return auxiliaries[:1] if has_modal(auxiliaries) else None
    if own is verb and verb.tag == "VBG":
        return auxiliaries if lender.tag == "VBG" else None
    return [] if own.tag in FINITE and not (own is verb and own.tag == "VBP" and has_modal(auxiliaries)) else None


def may_share_passive(first: Word, verb: Word) -> bool:
    """In "The walls were built of stone, and brick added later", the second verb leans on the "were"."""
    is_bare = verb.lower.endswith("ed") and not verb.child("dobj", "xcomp", "ccomp", *AUXILIARIES)
    return is_bare and bool(first.child("auxpass")) and verb.lemma not in INTRANSITIVE


def _is_participle(lender: Word, verb: Word) -> bool | None:
    """The past and the participle are mostly spelled alike, so the tag alone is not trusted. None if in doubt."""
    has_object = bool(verb.child("dobj", "ccomp", "attr", "acomp"))
    is_active = has_object or verb.lemma in INTRANSITIVE
    auxiliaries = lender.all(*AUXILIARIES)
    if lender.child("auxpass"):
        if verb.child("agent") or (has_modal(auxiliaries) and not has_object):
            return True
        if verb.tag == "VBN":
            return True if verb.lemma in _TWO_OBJECTS or not is_active else None
        return False if is_active and verb.lemma not in _TWO_OBJECTS else None
    if auxiliaries and auxiliaries[-1].lemma == "have" and lender.tag == "VBN":
        return verb.tag == "VBN" or verb.lower.endswith("ed")
    return False if verb.tag == "VBD" and (is_past(lender) or is_active or not verb.lower.endswith("ed")) else None
