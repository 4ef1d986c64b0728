"""Tell a phrase that only adds a circumstance from one that its verb needs."""

from textaccess.simplify.edits.grammar import is_name, is_noun, is_time, subject
from textaccess.simplify.edits.tree import ASIDE, Clause, Word, Words
from textaccess.simplify.lexicon import load_lexicon
from textaccess.simplify.words import MONTHS

_OPENINGS = {
    "cause": "because of, due to, owing to, as a result of, thanks to, in response to, in recognition of",
    "contrast": "despite, in spite of, unlike, in contrast to, in contrast with, in addition to, as opposed to",
    "purpose": """in order to, so as to, in an effort to, in an attempt to, as part of, in honor of, in honour of,
        in anticipation of, in preparation for, with the aim of, with the help of, for the purpose of""",
    "source": "according to",
    "time": "during, after, following, before, prior to, at the age of, at age, at the time, as early as",
}
_KINDS = {tuple(opening.split()): kind for kind, openings in _OPENINGS.items() for opening in openings.split(",")}
_LEADING_ADVERBS = frozenset("shortly soon just immediately mainly largely partly primarily mostly early late".split())
# These need a place or a second phrase even when they have an object.
_NEEDS_MORE = frozenset(
    """put place set lay keep leave base locate situate spend bring send take turn divide involve include have be
    find hold regard describe make give get throw play engage""".split()
)
# These are never whole on their own, whenever or wherever they happen.
_NEVER_BARE = _NEEDS_MORE | frozenset(
    "bear occur happen come go live become begin start use know call consider see appear remain last date run".split()
)


def adjunct_kind(head: Word, words: Words) -> str | None:
    """cause, contrast, purpose, source, time, place or means; None for any other phrase."""
    if not words or subject(head):
        return None
    words = words[len(words) > 1 and words[0].lower in _LEADING_ADVERBS :]
    opening = tuple(word.lower for word in words[:4])
    if kind := next((_KINDS[opening[:size]] for size in (4, 3, 2, 1) if opening[:size] in _KINDS), None):
        return kind
    if head.dep == "advcl":
        is_verb = opening[0] != "to" or load_lexicon().verb_kind(head.lower)
        return {"to": "purpose", "using": "means"}.get(opening[0]) if is_verb else None
    noun = head.child("pobj", "pcomp")
    if noun is None or head is not words[0]:
        return None
    if head.lower == "by" and noun.tag == "VBG":
        return "means"
    if is_time(noun):
        if head.lower == "at" and (noun.text in MONTHS or noun.tag == "CD"):
            return None
        is_range = head.lower == "from" and any(word.lower in ("to", "until") for word in words)
        return "time" if is_range or head.lower in ("in", "on", "at", "around", "between", "circa") else None
    is_somewhere = is_name(noun) or (is_noun(noun) and bool(noun.child("det", "poss")))
    return "place" if head.lower in ("in", "at", "near", "outside") and is_somewhere else None


def may_end_before(clause: Clause, at: int, kind: str) -> bool:
    """Whether the last verb before a place has all that it needs by then."""
    before = [word for word in clause.words[:at] if not word.is_mark and word.tag != ASIDE]
    verb = next((word for word in reversed(before) if word.tag.startswith("VB") and word.dep != "amod"), None)
    if verb is None or before[-1].tag in ("IN", "TO", "CC", "DT", "POS") or before[-1].dep == "compound":
        return False
    earlier = {child.dep for child in verb.children if verb.at < child.at < at}
    if not earlier.isdisjoint(("prep", "agent", "oprd")):
        return True
    if earlier.isdisjoint(("dobj", "attr", "acomp", "pobj")):
        return (
            kind != "place"
            and verb.lemma not in _NEVER_BARE
            and verb.dep in ("ROOT", "conj")
            and not verb.child("auxpass")
        )
    return verb.lemma not in _NEEDS_MORE or (kind != "place" and verb.lemma != "spend")
