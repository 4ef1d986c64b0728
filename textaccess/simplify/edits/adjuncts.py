"""Tell a phrase that only adds a circumstance from one that its verb needs."""

from textaccess.simplify.edits.grammar import is_name, is_time, subject
from textaccess.simplify.edits.tree import Word, Words

_OPENINGS = {
    "cause": ("because of", "due to", "owing to", "as a result of", "thanks to", "in response to"),
    "contrast": ("despite", "in spite of"),
    "purpose": ("in order to", "in an effort to", "in an attempt to", "as part of", "in honor of", "in honour of"),
    "source": ("according to",),
    "time": ("during", "after", "following", "before", "prior to", "shortly after", "shortly before", "at the age of"),
}
# These need a place or a second phrase even when they have an object.
_NEEDS_MORE = frozenset(
    """put place set lay keep leave base locate situate spend bring send take turn divide involve include have be
    find hold regard describe make give get throw""".split()
)


def adjunct_kind(head: Word, words: Words) -> str | None:
    """cause, contrast, purpose, source, time or place; None for any other phrase."""
    if not words or subject(head):
        return None
    opening = " ".join(word.lower for word in words[:5]) + " "
    for kind, openings in _OPENINGS.items():
        if any(opening.startswith(f"{each} ") for each in openings):
            return kind
    if head.dep == "advcl":
        return "purpose" if words[0].lower == "to" and words[0].at == 0 else None
    noun = head.child("pobj")
    if noun is None or head is not words[0]:
        return None
    if head.lower in ("in", "on", "at", "around", "between", "from") and is_time(noun):
        return "time" if head.lower != "from" or any(word.lower == "to" for word in words) else None
    return "place" if head.lower in ("in", "at", "near") and is_name(noun) else None


def is_complete_without(verb: Word, phrase: Word) -> bool:
    """Whether something that completes the verb comes before this phrase."""
    earlier = [child for child in verb.children if verb.at < child.at < phrase.at and not child.is_mark]
    if any(child.dep in ("prep", "agent", "xcomp", "oprd") for child in earlier):
        return True
    noun = phrase.child("pobj")
    is_loose = verb.lemma not in _NEEDS_MORE or (
        (phrase.lower != "in" or bool(noun and is_time(noun))) and verb.lemma != "spend"
    )
    return is_loose and any(child.dep in ("dobj", "attr", "acomp") for child in earlier)
