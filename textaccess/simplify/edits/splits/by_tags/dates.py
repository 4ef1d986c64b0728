"""The one date of a past event, from the middle of its sentence."""

from collections.abc import Iterator

from textaccess.simplify.edits.adjuncts import may_end_before
from textaccess.simplify.edits.grammar import has_condition, has_year, is_plain_fact
from textaccess.simplify.edits.shallow import free_verbs
from textaccess.simplify.edits.splits.by_tags.stretches import is_story, plain, statement, verbs
from textaccess.simplify.edits.splits.by_tags.subjects import said_this
from textaccess.simplify.edits.splits.split import Split, this_is
from textaccess.simplify.edits.tree import Clause, Word, Words
from textaccess.simplify.words import MONTHS, YEAR

_FOLLOWERS = frozenset("in at by for with as to from under against near due because while".split())


def inner_date(clause: Clause) -> Iterator[Split]:
    """ "She died in 1949 of a fever in Rome." gives "She died of a fever in Rome. This was in 1949." """
    link = next((word for word in clause.words[2:] if word.lower in ("in", "on") and _date_at(clause, word)), None)
    if link is None or has_condition(clause.words) or len(free_verbs(clause.words)) != 1:
        return
    main, words = clause.words[: link.at], _date_at(clause, link)
    rest = clause.words[words[-1].at + 1 :]
    if not plain(rest) or len(verbs(main)) != 1 or not is_story(main) or has_year(main) or main[-1].is_break:
        return
    if not is_plain_fact(main, may_rank=True) or main[-1].tag == "RB" or not clause.can_cut(rest[0].at):
        return
    if rest[0].lower == "that":
        second = said_this(main, words) if main[-1].tag[0] == "V" else None
    else:
        is_free = plain(rest)[0].lower in _FOLLOWERS and not has_year(rest) and plain(rest)[0].dep != "conj"
        is_event = main[-1].tag[0] == "V" or may_end_before(clause, link.at, "time")
        second = this_is(True, words) if is_free and is_event else None
    if second and (first := statement(clause, [*main, *rest[rest[0].is_break and words[-2].text == "," :]])):
        yield Split("phrase", first, second)


def _date_at(clause: Clause, link: Word) -> Words:
    """The preposition, and the days and months after it up to a year."""
    words = [link]
    for word in clause.words[link.at + 1 : link.at + 5]:
        words.append(word)
        if YEAR.fullmatch(word.text):
            return words
        if not (word.text in MONTHS or word.text == "," or word.tag == "CD"):
            break
    return []
