"""Find clauses from the tags alone, which are right more often than the tree is."""

from textaccess.simplify.edits.grammar import FINITE, RELATIVE_TAGS, subject
from textaccess.simplify.edits.tree import Clause, Words

_SUBORDINATORS = frozenset("because although though while whereas if unless whether that".split())


def free_verbs(words: Words) -> Words:
    """The verbs with a tense that no "which" or "because" accounts for, and that follow no "and"."""
    found: Words = []
    waiting, has_verb, before = 0, False, None
    for word in words:
        is_opener = word.tag == "IN" and (word.lower in _SUBORDINATORS or word.dep == "mark")
        if word.tag in RELATIVE_TAGS or is_opener:
            waiting += 1
        elif word.tag in FINITE and word.dep != "amod":
            if waiting:
                waiting -= 1
            elif not (has_verb and before and before.tag == "CC"):
                found.append(word)
            has_verb = True
        before = before if word.tag == "RB" else word
    return found


def flat_statement(words: Words) -> Clause | None:
    """A stretch that its tags show to be a statement, as a tree in which no other rule finds anything."""
    verbs = free_verbs(words)
    opening = words[: verbs[0].at - words[0].at] if verbs else []
    nouns = [word for word in opening if word.tag.startswith(("NN", "PRP", "EX"))]
    if not nouns or verbs[0] is words[-1]:
        return None
    if verbs[0].lower.endswith("ed") and verbs[0].dep in ("acl", "advcl") and not subject(verbs[0]):
        return None
    if opening[0].tag in ("VBG", "VBN", "TO") or opening[-1].tag in ("IN", "CC", "DT", "TO", ","):
        return None
    return Clause(verbs[0], [word.under_root("nsubj" if word is nouns[0] else "moved") for word in words])
