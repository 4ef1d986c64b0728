"""A second phrase or a list, which the verb is said again to govern."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import has_condition, is_name, is_noun, is_plain_fact, size
from textaccess.simplify.edits.shallow import free_verbs
from textaccess.simplify.edits.splits.by_tags.stretches import flat, is_reported, plain, statement, tensed_words, verbs
from textaccess.simplify.edits.splits.by_tags.subjects import main_subject_again
from textaccess.simplify.edits.splits.lists import COLLECTIVE
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.tree import Clause, Word, Words, new, trimmed

MAX_STEM_WORDS = 5


def twin_phrase(clause: Clause) -> Iterator[Split]:
    """ "It comes from coal and from oil." gives "It comes from coal. It also comes from oil." """
    for joint in clause.words[4:-3]:
        is_adder = [clause.lower(joint.at + step) for step in range(3)] == ["as", "well", "as"]
        if (joint.lower != "and" and not is_adder) or joint.glued:
            continue
        main, words = trimmed(clause.words[: joint.at]), trimmed(clause.words[joint.at + 1 + 2 * is_adder :])
        words = words[words[0].lower == "also" :] if words else words
        if size(words) < 3 or len(free_verbs(main)) != 1 or not (twin := _twin(main, words, is_adder)):
            continue
        is_report = twin.lower in ("that", "how", "whether")
        inner = main[twin.at :]
        if not is_report and (free_verbs(words) or tensed_words(inner) or is_reported(main)):
            continue
        # A comma shows a longer list, whose last item cannot just be taken away.
        if not any(word.is_break for word in inner) or (clause.breaks_at(joint.at - 1) and twin.tag in ("IN", "TO")):
            yield from _split(clause, main, twin.at, words)


def _twin(main: Words, words: Words, is_adder: bool) -> Word | None:
    """The word after the verb that opens a phrase just as the second phrase opens."""
    link = words[int(words[0].tag == "RB")]
    carrier = free_verbs(main)[0]
    after = main[carrier.at + 1 :]
    twins = [
        word for word in after if _opening(word) == _opening(link) and word.tag in ("IN", "TO", "DT", "PRP$", "WRB")
    ]
    if twins and carrier.lemma == "include" and twins[0] is after[0]:
        return twins[0]
    if len(twins) == 1 and (link.tag in ("IN", "TO", "WRB") or _is_parallel(after, twins[0], words)):
        return twins[0]
    # "as well as" seldom joins anything smaller than the whole object.
    first = next((word for word in after if word.tag[0] in "DNJC" or word.tag == "PRP$"), None)
    is_object = first and is_adder and link.tag[0] in "DNJ" and not verbs(after[after.index(first) :])
    return first if is_object and first and not any(word.tag == "IN" for word in main[first.at :]) else None


def _opening(word: Word) -> tuple[str, str]:
    return "a" if word.lower == "an" else word.lower, word.tag


def _is_parallel(after: Words, twin: Word, words: Words) -> bool:
    """ "a son of Ann and a poet" has two complements, and "a mix of lime and a resin" may have one."""
    head = next((word for word in words if word.dep == "conj"), None)
    is_late = any(word.tag[0] in "N" for word in after[: after.index(twin)])
    return not is_late and head is not None and twin.head is head.head


def long_list(clause: Clause) -> Iterator[Split]:
    """ "It is served by trams, buses and a ferry." gives "It is served by trams. It is also served by ..." """
    carrier = next(iter(free_verbs(clause.words)), None)
    after = clause.words[carrier.at + 1 :] if carrier else []
    start = next((word.at for word in after if word.tag[0] in "DNJC" or word.tag == "PRP$"), None)
    comma = next((word.at for word in after if word.is_break), None)
    if start is None or comma is None or comma <= start or clause.lower(comma) != ",":
        return
    item, rest = clause.words[start:comma], clause.words[comma + 1 :]
    joints = [word for word in rest if word.tag == "CC"]
    if (
        not joints
        or any(word.lower != "and" for word in joints)
        or verbs([*item, *rest])
        or rest[0].tag[0] not in "DNJ"
    ):
        return
    last = plain(item)[-1]
    is_whole = last.tag in ("NNS", "NNP", "NNPS") or (is_noun(last) and item[0].tag == "DT" and rest[0].tag == "DT")
    is_address = is_name(last) and rest[0].tag == "NNP" and last.entity in ("", "GPE") and item[0].tag != "DT"
    if not is_whole or is_address or any(word.tag in ("IN", "CC", "TO") for word in item):
        return
    if not any(word.is_break for word in rest[: joints[0].at - comma - 2]):
        rest = [word for word in rest if not (word.text == "," and word.at + 1 == joints[0].at)]
    yield from _split(clause, clause.words[:comma], start, rest)


def _split(clause: Clause, main: Words, start: int, rest: Words) -> Iterator[Split]:
    """What lies between the verb and `start` is said again before the `rest`."""
    carrier = next(iter(free_verbs(main)), None)
    if not carrier or has_condition(clause.words) or not is_plain_fact(main[:start], may_rank=True):
        return
    stem = [word for word in main[carrier.at : start] if word.lower != "also"]
    if not 0 < len(stem) <= MAX_STEM_WORDS or any(word.is_mark or word.tag == "CC" or word.glued for word in stem):
        return
    if any(word.lemma in COLLECTIVE - {"know"} for word in main[carrier.at :]) or stem[-1].lower in ("are", "were"):
        return
    first, again = statement(clause, main), main_subject_again(clause)
    if first and again:
        verb, *others = flat(stem)
        also = new("also", "RB")
        is_auxiliary = carrier.lemma == "be" or carrier.dep == "aux"
        group = [verb, also] if is_auxiliary else [also, verb]
        yield Split("objects", first, Clause(verb, again, group, others, flat(rest)))
