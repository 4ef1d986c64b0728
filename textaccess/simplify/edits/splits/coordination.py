"""Clauses and verb phrases that "and", "but" or "so" joins."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import (
    has_condition,
    has_negation,
    is_command,
    is_finite,
    is_statement,
    main_verbs,
    size,
    subject,
    tensed,
)
from textaccess.simplify.edits.mentions import subject_again, verb_is_plural
from textaccess.simplify.edits.splits.auxiliaries import may_share_passive, shared_auxiliaries
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.tree import Clause, Word, Words, new, trimmed

CONNECTIVES = {"and": "", "but": "but", "yet": "yet", "so": "so", ",": ""}
_SUBORDINATE = ("ccomp", "relcl", "advcl", "xcomp", "acl", "pcomp")


def coordinated(clause: Clause) -> Iterator[Split]:
    verbs = main_verbs(clause)
    for number, verb in enumerate(verbs[1:], 1):
        earlier = verbs[:number]
        joint = _joint(clause, earlier[-1], verb)
        if joint is None or _reaches_across(clause, joint, earlier[-1], verb):
            continue
        left, right = trimmed(clause.words[: joint.at]), trimmed(clause.words[joint.at + 1 :])
        if joint.text == "," and not any(word.lower == "and" and word.head in verbs for word in right):
            continue
        first, second = _closed_list(clause, left, earlier, joint), _second(clause, joint, earlier, verb, right)
        if first and second:
            # "not red but blue" says little until its second half.
            is_needed = joint.lower == "yet" or (joint.lower == "but" and has_negation(left)) or is_command(verb)
            rule = "clauses" if subject(verb) or joint.lower == "so" else "verbs"
            yield Split(rule, first, second, () if is_needed else clause.words[len(left) :])


def _second(clause: Clause, joint: Word, earlier: Words, verb: Word, words: Words) -> Clause | None:
    root = clause.root
    if subject(verb):
        is_whole = is_statement(verb) and not is_command(root) and not may_share_passive(root, verb)
    elif joint.lower == "so":
        is_whole = is_command(verb)
    elif is_command(root):
        # "Do not open it and touch the drum" forbids both.
        is_unnegated = tensed(verb) is not verb or not has_negation(clause.words[: joint.at])
        is_whole = is_command(verb) and is_unnegated and root.at < 2
    else:
        return _with_subject(clause, CONNECTIVES[joint.lower], earlier, verb, words)
    return Clause(verb, CONNECTIVES[joint.lower], words) if is_whole else None


def _with_subject(clause: Clause, connective: str, earlier: Words, verb: Word, words: Words) -> Clause | None:
    owner = next(each for each in reversed(earlier) if subject(each) or each is clause.root)
    noun, shared = subject(owner), shared_auxiliaries(earlier, verb)
    if noun is None or shared is None or (shared and has_negation(owner.children)) or size(words) < 3:
        return None
    again, plural = subject_again(clause, noun), verb_is_plural(verb)
    if not again or {verb_is_plural(owner), plural} == {True, False} or (again[0].lower == "they" and plural is False):
        return None
    # A lone adverb before the verb stays there. Anything else goes before the subject.
    opening = words[: tensed(verb).at - words[0].at]
    is_link = tensed(verb).lemma in ("be", "have") and words[0].lower in ("thus", "therefore", "so", "hence")
    if len(opening) == 1 and opening[0].tag == "RB" and not is_link:
        opening = []
    return Clause(verb, connective, opening, again, shared, words[len(opening) :])


def _joint(clause: Clause, before: Word, verb: Word) -> Word | None:
    """The conjunction, or the comma of a list, that comes before a verb's phrase."""
    start = min(word.at for word in verb.subtree() if not word.is_mark)
    if clause.lower(start) == "so" and clause.lower(start - 1) == ",":
        start += 1
    while start > 1 and clause.tag(start - 1) != "CC" and clause.lower(start - 1) not in (",", "so"):
        start -= 1
        if clause.tag(start) not in ("RB", "``"):
            return None
    start -= clause.lower(start - 1) == "," and clause.tag(start - 2) == "CC"
    joint = clause.words[start - 1]
    is_sound = joint.lower in CONNECTIVES and joint.at > before.at and not joint.glued and clause.can_cut(start)
    return joint if is_sound and all(_goes_with(word, verb) for word in clause.words[start:]) else None


def _goes_with(word: Word, verb: Word) -> bool:
    if word is verb or word.is_mark or word.dep in ("cc", "conj", "advmod"):
        return True
    return any(each is verb or (each.dep == "conj" and each.at > verb.at) for each in word.ancestors())


def _reaches_across(clause: Clause, joint: Word, before: Word, verb: Word) -> bool:
    """Whether something on one side of the conjunction may govern the other side too."""
    left, right = trimmed(clause.words[: joint.at]), clause.words[joint.at + 1 :]
    has_comma = joint.text == "," or clause.breaks_at(joint.at - 1)
    opening = left[: clause.root.at]
    if has_condition(opening) or any(word.lower == "according" for word in opening):
        return True
    if (has_condition(left) and not (has_comma and subject(verb))) or (has_condition(right) and not has_comma):
        return True
    if before.child("preconj") or any(word.lower == "only" and clause.lower(word.at - 1) == "not" for word in left):
        return True
    after_verb = left[before.at + 1 :]
    # "designed and built the house"
    if not subject(verb) and size(after_verb) < (1 if has_comma or before.child("dobj", "acomp", "attr") else 2):
        return True
    inner = [word for word in after_verb if word.dep in _SUBORDINATE and word.tag.startswith("VB")]
    return _may_join_inner(inner, joint, verb, has_comma)


def _may_join_inner(inner: Words, joint: Word, verb: Word, has_comma: bool) -> bool:
    """Whether the verb may as well be the partner of one in a subclause, as in "said it rained and was cold"."""
    is_turn = has_comma and subject(verb) and joint.lower == "but"
    if not is_turn and any(word.dep == "ccomp" and is_finite(word) for word in inner):
        return True
    if subject(verb):
        return not has_comma and any(map(is_finite, inner))
    if joint.text == "," and any(word.dep == "relcl" for word in inner):
        return True
    is_alike = any(tensed(verb).tag in (tensed(word).tag, word.tag) for word in inner)
    return is_alike and not (has_comma and (is_finite(verb) or verb.tag == "VBN"))


def _closed_list(clause: Clause, left: Words, earlier: Words, joint: Word) -> Clause | None:
    """Once the end of a list has gone, "ran, swam" needs its "and"."""
    if len(earlier) == 1:
        return Clause(clause.root, left)
    previous = _joint(clause, earlier[-2], earlier[-1])
    if previous and previous.text != ",":
        return Clause(clause.root, left)
    if previous and joint.lower in ("and", ","):
        return Clause(clause.root, left[: previous.at], new("and", "CC", "cc"), left[previous.at + 1 :])
    return None
