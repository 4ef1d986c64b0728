"""Clauses and verb phrases that "and", "but" or "so" joins."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import (
    AUXILIARIES,
    FINITE,
    RELATIVE_TAGS,
    has_condition,
    has_modal,
    has_negation,
    is_command,
    is_finite,
    is_past,
    is_statement,
    main_verbs,
    size,
    subject,
    tensed,
)
from textaccess.simplify.edits.mentions import subject_again, verb_is_plural
from textaccess.simplify.edits.shallow import flat_statement, free_verbs
from textaccess.simplify.edits.splits.attributions import SAYING
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.tree import Clause, Word, Words, new, trimmed

_CONNECTIVES = {"and": "", "but": "but", "yet": "yet", "so": "so", ",": ""}
_OPENERS = frozenset("it he she they this however".split())
_SUBORDINATE = ("ccomp", "relcl", "advcl", "xcomp", "acl", "pcomp")
# After a passive, these are active although they have no object, or passive although they have one.
_INTRANSITIVE = frozenset(
    """appear arrive become begin come compete consist continue die emigrate exist fail fall go graduate grow last
    live move occur participate peak play remain reside retire return rise run serve settle start stay study succeed
    travel work""".split()
)
_TWO_OBJECTS = frozenset("appoint award call consider crown declare elect give grant name nickname rename".split())


def coordinated(clause: Clause) -> Iterator[Split]:
    verbs = main_verbs(clause)
    for number, verb in enumerate(verbs[1:], 1):
        if split := _split_before(clause, verbs[:number], verb):
            yield split


def misparsed(clause: Clause) -> Iterator[Split]:
    """Two statements that the tags show on either side of "and", "but" or "so", where the tree does not."""
    joined = {verb.at for verb in main_verbs(clause)[1:] if is_statement(clause.root)}
    for word in clause.words[3:-3]:
        has_comma = clause.lower(word.at - 1) == ","
        if word.lower not in ("and", "but", "so") or word.glued or not (has_comma or word.lower == "but"):
            continue
        left, right = trimmed(clause.words[: word.at]), trimmed(clause.words[word.at + 1 :])
        first, second = flat_statement(left), flat_statement(right)
        if not first or not second or right[0].lower in ("that", "on", "as", "far") or right[0].tag in RELATIVE_TAGS:
            continue
        opening = right[: second.root.at]
        if any(each.is_break for each in left[-3:]):
            continue  # the end of a list
        if (
            len(free_verbs(left)) > 1
            or has_condition(left)
            or any(each.lower in ("that", "according") for each in left)
        ):
            continue
        if (any(each.is_break for each in opening) and opening[0].tag not in ("IN", "RB")) or len(opening) > 10:
            continue
        if joined.isdisjoint(each.at for each in right[: second.root.at + 4]) and not has_condition(opening):
            yield Split(
                "clauses", first, Clause(second.root, _CONNECTIVES[word.lower], second.words), clause.words[len(left) :]
            )


def spliced(clause: Clause) -> Iterator[Split]:
    """Two statements with only a comma between them."""
    for comma in clause.words[4:-3]:
        opener = clause.words[comma.at + 1]
        if comma.text != "," or comma.glued or opener.lower not in _OPENERS:
            continue
        left, right = clause.words[: comma.at], clause.words[comma.at + 1 :]
        first, second = flat_statement(left), flat_statement(right)
        if not first or not second or has_condition(left) or (left[0].tag in ("IN", "WRB") and left[0].dep != "prep"):
            continue
        if any(word.is_break or word.tag == "CC" for word in left[-3:]):
            continue
        # "It rained, she said" is one statement.
        if size(right) > 6 and second.root.at < 5 and second.root.lemma not in SAYING and len(free_verbs(left)) == 1:
            if not any(word.lemma in SAYING or word.dep == "mark" for word in left):
                yield Split("clauses", first, second, clause.words[comma.at :])


def _split_before(clause: Clause, earlier: Words, verb: Word) -> Split | None:
    joint = _joint(clause, earlier[-1], verb)
    if joint is None:
        return None
    left, right = trimmed(clause.words[: joint.at]), trimmed(clause.words[joint.at + 1 :])
    has_comma = joint.text == "," or clause.breaks_at(joint.at - 1)
    if _reaches_across(clause, left, right, earlier[-1], verb, has_comma):
        return None
    if joint.text == "," and not any(
        word.lower == "and" and word.dep == "cc" and word.head in main_verbs(clause) for word in right
    ):
        return None
    first = _closed_list(clause, left, earlier, joint)
    connective = _CONNECTIVES[joint.lower]
    if first is None:
        return None
    # "But" may take back what came before, so that is not left alone.
    spare = (
        clause.words[len(left) :] if joint.lower != "yet" and not (connective == "but" and has_negation(left)) else []
    )
    if subject(verb):
        # In "It was built of stone, and brick added later", the second verb may lean on the "was".
        if (
            clause.root.child("auxpass")
            and verb.lower.endswith("ed")
            and not verb.child("dobj", "xcomp", "ccomp", *AUXILIARIES)
            and verb.lemma not in _INTRANSITIVE
        ):
            return None
        is_sound = is_statement(verb) and not is_command(clause.root) and (has_comma or _is_clear_subject(verb))
        return Split("clauses", first, Clause(verb, connective, right), spare) if is_sound else None
    if connective == "so":
        return Split("clauses", first, Clause(verb, connective, right)) if is_command(verb) else None
    if is_command(clause.root):
        is_sound = is_command(verb) and (tensed(verb) is not verb or not has_negation(left)) and clause.root.at < 2
        return Split("verbs", first, Clause(verb, connective, right)) if is_sound else None
    owner = next(each for each in reversed(earlier) if subject(each) or each is clause.root)
    noun, shared = subject(owner), _shared_auxiliaries(earlier, verb)
    if noun is None or shared is None or (shared and has_negation(owner.children)) or size(right) < 3:
        return None
    if {verb_is_plural(owner), verb_is_plural(verb)} == {True, False} or not (again := subject_again(clause, noun)):
        return None
    if again[0].lower == "they" and verb_is_plural(verb) is False:
        return None
    # An adverb that stood between "and" and the verb goes after the auxiliary, and a phrase before the subject.
    opening = right[: tensed(verb).at - right[0].at]
    if any(word.tag != "RB" for word in opening) or len(opening) > 1:
        second = Clause(verb, connective, opening, again, shared, right[len(opening) :])
    elif tensed(verb).lemma in ("be", "have") and opening and opening[0].lower in ("thus", "therefore", "so", "hence"):
        second = Clause(verb, connective, opening, again, right[1:])
    else:
        second = Clause(verb, connective, again, shared, right)
    return Split("verbs", first, second, spare)


def _joint(clause: Clause, before: Word, verb: Word) -> Word | None:
    """The conjunction, or the comma of a list, that comes before a verb's phrase."""
    start = min(word.at for word in verb.subtree() if not word.is_mark)
    if clause.lower(start) == "so" and clause.lower(start - 1) == ",":
        start += 1
    while start > 1 and clause.words[start - 1].tag != "CC" and clause.lower(start - 1) not in (",", "so"):
        start -= 1
        if clause.tag(start) not in ("RB", "``"):
            return None
    start -= clause.lower(start - 1) == "," and clause.tag(start - 2) == "CC"
    joint = clause.words[start - 1]
    is_sound = joint.lower in _CONNECTIVES and joint.at > before.at and not joint.glued and clause.can_cut(start)
    owns_the_rest = all(
        word is verb
        or verb in word.ancestors()
        or word.is_mark
        or word.dep in ("cc", "conj", "advmod")
        or any(each.dep == "conj" and each.at > verb.at for each in word.ancestors())
        for word in clause.words[start:]
    )
    return joint if is_sound and owns_the_rest else None


def _reaches_across(clause: Clause, left: Words, right: Words, before: Word, verb: Word, has_comma: bool) -> bool:
    """Whether something on one side of the conjunction may govern the other side too."""
    opening = left[: clause.root.at]
    if has_condition(opening) or any(word.lower == "according" for word in opening):
        return True
    if (has_condition(left) and not (has_comma and subject(verb))) or (has_condition(right) and not has_comma):
        return True
    if any(
        (word.dep == "preconj" and word.head is before) or (word.lower == "only" and clause.lower(word.at - 1) == "not")
        for word in left
    ):
        return True
    if not subject(verb) and size(left[before.at + 1 :]) < 1 + (
        not has_comma and not before.child("dobj", "acomp", "attr")
    ):
        return True  # "designed and built the house"
    inner = [word for word in left[before.at + 1 :] if word.dep in _SUBORDINATE and word.tag.startswith("VB")]
    is_turn = has_comma and subject(verb) and clause.lower(len(left) + 1) == "but"
    if not is_turn and any(word.dep == "ccomp" and is_finite(word) for word in inner):
        return True  # "said that it rained and that ..."
    if (
        not subject(verb)
        and clause.tag(len(left) + 1) != "CC"
        and clause.lower(len(left)) == ","
        and any(word.dep == "relcl" for word in inner)
    ):
        return True  # the list may be the relative clause's
    if subject(verb):
        return not has_comma and any(is_finite(word) for word in inner)
    is_ambiguous = any(tensed(word).tag == tensed(verb).tag or word.tag == tensed(verb).tag for word in inner)
    return is_ambiguous and not (has_comma and (is_finite(verb) or verb.tag == "VBN"))


def _closed_list(clause: Clause, left: Words, earlier: Words, joint: Word) -> Clause | None:
    """ "ran, swam" needs its "and" once the end of the list has gone."""
    if len(earlier) == 1:
        return Clause(clause.root, left)
    previous = _joint(clause, earlier[-2], earlier[-1])
    if previous is None:
        return None
    if previous.text != ",":
        return Clause(clause.root, left)
    return (
        Clause(clause.root, left[: previous.at], new("and", "CC", "cc"), left[previous.at + 1 :])
        if joint.lower in ("and", ",")
        else None
    )


def _is_clear_subject(verb: Word) -> bool:
    """Without a comma, "and" may as well join the nouns on its two sides."""
    noun = subject(verb)
    return noun is not None and (noun.tag in ("PRP", "EX") or bool(noun.child("det", "poss")) or is_finite(verb))


def _shared_auxiliaries(earlier: Words, verb: Word) -> Words | None:
    """The "was" of "was built in May and opened in June". None if the second verb's form is in doubt."""
    lender = next((each for each in reversed(earlier) if is_finite(each)), earlier[0])
    auxiliaries = [word.under_root(word.dep) for word in lender.all(*AUXILIARIES)]
    if any(word.glued for word in auxiliaries):
        return None
    own = tensed(verb)
    if own is not verb:
        return [] if own.tag in FINITE else auxiliaries[:1] if own.tag == "VB" and has_modal(auxiliaries) else None
    if verb.tag in ("VBD", "VBN") and verb.lemma != "be":
        has_object = bool(verb.child("dobj", "ccomp", "attr", "acomp"))
        if lender.child("auxpass"):
            if (
                verb.child("agent")
                or (has_modal(auxiliaries) and not has_object)
                or (verb.lemma in _TWO_OBJECTS and verb.tag == "VBN")
            ):
                return auxiliaries
            if verb.tag == "VBD" and (has_object or verb.lemma in _INTRANSITIVE):
                return [] if verb.lemma not in _TWO_OBJECTS else None
            return auxiliaries if verb.tag == "VBN" and not has_object and verb.lemma not in _INTRANSITIVE else None
        if auxiliaries and auxiliaries[-1].lemma == "have" and lender.tag == "VBN":
            return auxiliaries if verb.tag == "VBN" or verb.lower.endswith("ed") else []
        if lender.lemma == "be" and verb.tag == "VBN" and not has_object:
            return None
        is_active = is_past(lender) or has_object or verb.lemma in _INTRANSITIVE or not verb.lower.endswith("ed")
        return [] if verb.tag == "VBD" and is_active else None
    if verb.tag == "VB":
        return auxiliaries[:1] if has_modal(auxiliaries) and not has_negation(lender.children) else None
    if verb.tag == "VBG":
        return auxiliaries if lender.tag == "VBG" else None
    return [] if verb.tag in FINITE and not (verb.tag == "VBP" and has_modal(auxiliaries)) else None
