"""When, where, how or why, at the end of a statement and without a comma."""

import re
from collections.abc import Iterator

from textaccess.simplify.edits.adjuncts import may_end_before
from textaccess.simplify.edits.grammar import (
    has_condition,
    has_modal,
    has_negation,
    has_year,
    is_name,
    is_noun,
    is_plain_fact,
    is_time,
    size,
)
from textaccess.simplify.edits.mentions import is_indefinite
from textaccess.simplify.edits.optional import RELATIONAL
from textaccess.simplify.edits.shallow import free_verbs
from textaccess.simplify.edits.splits.by_tags.stretches import (
    REPORTING,
    goes_on,
    is_reported,
    is_story,
    past_adverbs,
    plain,
    statement,
    tensed_words,
    verbs,
)
from textaccess.simplify.edits.splits.split import Split, this_does, this_is
from textaccess.simplify.edits.tree import Clause, Word, Words, trimmed

# An infinitive after one of these completes it, and gives no purpose.
_TAKING_INFINITIVES = frozenset(
    """ability able advise agree agreement allow ask attempt authority authorize be become begin believe call capacity
    cause chance choose claim compel consider contract convince decide decision declare design desire difficult
    duty easy effort elect enable encourage enough entitle expect fail find force freedom get have help hire inspire
    instruct intend intention invite know lead leave make mean need obligation offer opportunity order permission
    permit persuade plan possible power pressure promise prompt proposal prove request require requirement right say
    seek select show take teach tell tend think time try urge want way""".split()
)
_CAUSE = re.compile(
    r"(?:due to|because of|owing to|despite|as (?:a result|part) of|in response to"
    r"|at (?:the expense|a cost|the request) of)\b"
)
_MANNER = re.compile(
    r"(?:by (?:means|use|way) of|in (?:pursuit|search|defen[cs]e|support) of|on behalf of|in (?:exchange|return) for"
    r"|in (?:order|an attempt|an effort) to|so as to|with the help of|under the direction of"
    r"|in (?:collaboration|conjunction|partnership) with)\b"
)
_SETTINGS = frozenset("in on at during after before until".split())
_STATIVE = frozenset("be have become remain include contain know consist refer mean".split())
_PLACES = ("GPE", "LOC", "FAC")
_DURATIONS = frozenset("year month week day season decade century".split())
_MOVING = frozenset("arrive result participate appear star specialize succeed engage interest involve locate".split())


def circumstance(clause: Clause) -> Iterator[Split]:
    if has_condition(clause.words):
        return
    for link in clause.words[5:-1]:
        if link.tag not in ("IN", "TO", "VBG", "WRB") and link.lower != "due":
            continue
        main, words = trimmed(clause.words[: link.at]), clause.words[link.at :]
        first = statement(clause, main)
        if not first or not verbs(main) or size(words) < 2 or goes_on(words) or is_reported(main) or has_negation(main):
            continue
        if _is_tied(clause, link) or not _may_end(clause, main, link) or not _stands_alone(words):
            continue
        if any(word.lower == "with" and clause.breaks_at(word.at - 1) for word in main) or _is_item(clause, main):
            continue
        if second := _cause(main, words) or _deed(main, words) or _date(main, words) or _place(clause, main, words):
            yield Split("phrase", first, second)


def _may_end(clause: Clause, main: Words, link: Word) -> bool:
    """A passive is whole without its purpose: "The troops were sent"."""
    is_passive = (
        link.tag == "TO" and main[-1].tag == "VBN" and main[-1] is clause.root and main[-1].lemma not in REPORTING
    )
    return is_passive or may_end_before(clause, link.at, "time")


def _is_item(clause: Clause, main: Words) -> bool:
    """Whether the cut would fall inside a list, and leave it without its "and"."""
    commas = [word.at for word in main[free_verbs(main)[0].at :] if word.is_break]
    is_open = bool(commas) and not any(word.tag == "CC" for word in main[commas[-1] :])
    is_unfinished = is_open and any(word.tag == "CC" for word in clause.words[len(main) :])
    return is_unfinished or any(word.text == ":" for word in main)


def _is_tied(clause: Clause, link: Word) -> bool:
    """ "two days before the vote" and "shortly after it" are one phrase, and "from May until June" too."""
    last = plain(clause.words[: link.at])[-1]
    is_measured = last.lemma in (*_DURATIONS, "hour", "minute") and link.lower in ("after", "before", "prior")
    is_range = link.lower == "until" and (is_time(last) or last.tag == "CD")
    is_naming = link.lower == "after" and any(word.lemma == "name" for word in clause.words[: link.at])
    is_needed = last.tag in ("RB", "RBR") or (last.lemma in RELATIONAL and link.lower == "in")
    return is_measured or is_range or is_naming or is_needed


def _stands_alone(words: Words) -> bool:
    """ "This was in 1990 by Rao" would take along a phrase that belongs to the verb."""
    loose = [word for word in plain(words)[1:] if word.head is None or word.head.at < words[0].at]
    if words[0].tag != "TO" and any(word.lower not in _SETTINGS and word.dep != "pcomp" for word in loose):
        return False
    has_participle = any(word.tag == "VBG" and words[at].is_break for at, word in enumerate(words[1:]))
    return not has_participle and not any(word.tag == "CC" for word in loose)


def _cause(main: Words, words: Words) -> Clause | None:
    """The prepositions of several words, which no verb needs, and the doer of a passive."""
    opening, past = " ".join(word.lower for word in words[:5]), is_story(main)
    if _CAUSE.match(opening):
        return this_is(past, words)
    is_deed = verbs(main)[-1].lemma not in _STATIVE and is_plain_fact(main, may_rank=True)
    is_agent = words[0].dep == "agent" and past and len(verbs(main)) == 1 and size(words) > 2 and not verbs(words)
    return this_is(past, "done", words) if is_deed and (_MANNER.match(opening) or is_agent) else None


def _deed(main: Words, words: Words) -> Clause | None:
    """A purpose, a means, or what was done before or after."""
    link, past, found = words[0].lower, is_story(main), verbs(main)
    verb = past_adverbs(words[1:])
    if size(words) < 4 or not found or not is_plain_fact(main, may_rank=link != "to"):
        return None
    if link in ("after", "before", "while") and verb.tag == "VBG":
        return this_is(past, words) if past else None
    if (link == "by" and verb.tag == "VBG") or link == "using":
        return this_is(past, "done", words) if len(found) == 1 and found[0].lemma not in _STATIVE else None
    if link != "to" or verb.tag != "VB" or verb.lemma in ("be", "become", "have", "form", "find"):
        return None
    last = plain(main)[-1]
    is_completed = any(word.lemma in _TAKING_INFINITIVES for word in main[found[-1].at - main[0].at :])
    is_completed |= free_verbs(main)[-1].lemma in ("have", "become") or found[0].lemma in _TAKING_INFINITIVES
    has_rival = any(word.tag == "TO" for word in main) or not (is_noun(last) or last.tag == "VBN")
    has_rival |= is_indefinite(last)
    return None if is_completed or has_rival else this_is(past, "done", words)


def _date(main: Words, words: Words) -> Clause | None:
    link, last = words[0].lower, verbs(main)[-1]
    near = plain(words)[1:5]
    is_dated = any(is_time(word) and word.head and word.dep == "pobj" and word.head is words[0] for word in near)
    is_dated |= is_time(near[0]) and len(near) < 4
    is_past = is_story(main) or (has_year(words) and last.tag in ("VBD", "VBN") and last.lemma != "know")
    if has_modal(main) or any(word.lower in ("only", "every", "each", "any", "all") for word in main):
        return None
    if link == "since" and is_dated and tensed_words(main)[-1].lemma == "have" and is_plain_fact(main):
        return this_does("has", "been so", words)
    if not is_past or (has_year(main) and len(verbs(main)) > 1):
        return None
    if link == "until" and is_story(main) and len(verbs(main)) == 1 and not tensed_words(words):
        return this_does("lasted", words)
    if link == "for" and any(word.lemma in _DURATIONS and word.child("nummod") for word in near):
        return this_is(True, words) if not any(word.tag == "JJ" for word in near) else None
    if link in ("during", "after", "before") and is_story(main):
        return this_is(True, words) if is_plain_fact(main, may_rank=last.lemma not in _STATIVE) else None
    is_range = link == "from" and any(word.lower in ("to", "until", "through") for word in words)
    if is_dated and (link in ("in", "on", "between", "around") or is_range):
        is_ranked = any(word.tag in ("JJS", "RBS") for word in main)
        return None if is_ranked else this_is(True, words)
    return None


def _place(clause: Clause, main: Words, words: Words) -> Clause | None:
    item, found = words[0].child("pobj"), verbs(main)
    if words[0].lower not in ("in", "at", "near") or not item or not is_name(item) or size(words) < 3:
        return None
    if not is_plain_fact(main) or verbs(words) or item.child("conj") or item.entity in ("PERSON", "LAW"):
        return None
    last = plain(main)[-1]
    if (
        last.entity in _PLACES
        and item.entity in _PLACES
        and last.head
        and last.head.lower in ("in", "at", "on", "near")
        and words[0].lower != "at"
    ):
        return this_is(False, words)
    if not is_story(main) or len(found) > 1 or found[0].lemma in (_STATIVE | _MOVING) - {"be"}:
        return None
    if found[0].lemma == "be" and words[0].lower != "at":
        return None
    return this_is(True, words) if may_end_before(clause, words[0].at, "place") else None
