"""A phrase without a tense before the first statement."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import (
    RELATIVE_TAGS,
    has_condition,
    has_modal,
    has_negation,
    has_year,
    is_name,
    is_time,
    size,
)
from textaccess.simplify.edits.shallow import flat_statement, free_verbs
from textaccess.simplify.edits.splits.by_tags.stretches import is_reported, is_story, plain, tensed_words
from textaccess.simplify.edits.splits.by_tags.subjects import named_again, said_this
from textaccess.simplify.edits.splits.split import Split, moved, this_does, this_is
from textaccess.simplify.edits.tree import Clause, Words, trimmed
from textaccess.simplify.edits.verbs import be

_SEQUENCE = frozenset("after before during following upon prior amid while".split())
_DATING = frozenset("in on at over around by from between early late towards toward within".split())
_CAUSES = (
    "thanks to",
    "due to",
    "because of",
    "owing to",
    "as a result of",
    "on the basis of",
    "in addition to",
    "unlike",
    "despite",
)
_CONNECTIVES = frozenset("however also thus therefore meanwhile then finally eventually later now".split())


def opening(clause: Clause) -> Iterator[Split]:
    if has_condition(clause.words):
        return
    start = 2 if clause.lower(0) in _CONNECTIVES and clause.lower(1) == "," else 0
    for end in _subject_places(clause, start):
        words, main = trimmed(clause.words[start:end]), clause.words[end:]
        outer = flat_statement(main)
        if size(words) < 2 or not outer or not _opens_with_subject(main[: outer.root.at]) or free_verbs(words):
            continue
        if any(word.lower in _CONNECTIVES for word in words[1:] if clause.breaks_at(word.at - 1)):
            return
        first = Clause(outer.root, clause.words[:start], outer.words)
        if second := _setting(clause, words, main):
            yield Split("phrase", first, second)
        elif not start and (again := _described(words, main, outer)):
            verb = be(is_story(main), again[0].lower == "they")
            yield Split("appositive", Clause(verb, again, verb, moved(words)), first)
        return


def _subject_places(clause: Clause, start: int) -> Iterator[int]:
    """After a comma, or at a pronoun or an article that follows a date. The nearest to the verb comes first."""
    verb = next(iter(free_verbs(clause.words)), clause.words[0])
    places = [
        word.at
        for word in clause.words[start + 2 : verb.at]
        if clause.can_cut(word.at)
        and (
            (clause.lower(word.at - 1) == "," and clause.breaks_at(word.at - 1))
            or word.lower in ("he", "she", "they")
            or (is_time(clause.words[word.at - 1]) and word.lower == "the")
        )
    ]
    # With more commas, those before the last may as well be the subject's own.
    yield from (at for at in places[-1:] if len(places) == 1 or _is_one_phrase(clause, start, at))


def _is_one_phrase(clause: Clause, start: int, end: int) -> bool:
    parts = [word for word in clause.words[start + 1 : end - 1] if clause.breaks_at(word.at - 1)]
    return clause.tag(end) == "PRP" or all(word.tag == "IN" or word.tag in RELATIVE_TAGS for word in parts)


def _opens_with_subject(words: Words) -> bool:
    is_noun_phrase = any(word.tag.startswith(("NN", "PRP", "DT", "EX", "JJ", "CD")) for word in plain(words)[:1])
    return is_noun_phrase and not any(word.is_break for word in words)


def _setting(clause: Clause, words: Words, main: Words) -> Clause | None:
    first, past = words[0].lower, is_story(main)
    text = " ".join(word.lower for word in words)
    is_dated = any(map(is_time, words[:8])) and (first in _DATING or words[-1].lower in ("later", "earlier"))
    is_dated |= is_time(words[-1]) and words[-2].lower in ("following", "next", "same", "that")
    is_when = is_dated or (first in _SEQUENCE and not (first == "while" and tensed_words(words)))
    if len(free_verbs(main)) > 1 or _loses_name(words, main):
        return None
    if is_reported(main) and (is_when or first in ("in", "on", "at")):
        is_passive = [word.lower for word in main[:4:3]] == ["it", "that"] and main[2].tag == "VBN"
        return this_does(main[1].lower, main[2:3], words) if is_passive else said_this(main, words)
    if is_reported(main):
        return None
    if text.startswith(_CAUSES):
        return this_is(past, words)
    # After a date, "would" only looks ahead in a story.
    if is_when and free_verbs(main)[0].lower == "would" and not has_negation(main):
        return this_is(True, words) if not has_year(main) else None
    if has_negation(main) or has_modal(main[: free_verbs(main)[0].at - main[0].at + 1]):
        return None
    if first == "like":
        return this_does("was" if past else "is", "also true of", words[1:])
    if text.startswith(("as in ", "as with ")):
        return this_does("was" if past else "is", "also true", "in" if words[1].lower == "in" else "of", words[2:])
    if text.startswith("instead of ") and words[2].tag == "VBG":
        return this_is(past, "done", words)
    if first == "following":
        return this_is(past, "after", words[1:])
    if is_when:
        is_clear = not (has_year(words) and has_year(main)) and (past or first in _SEQUENCE)
        return this_is(past, words) if is_clear else None
    if past and text.startswith("with the ") and not tensed_words(words):
        return this_does("came", words) if words[2].lower not in ("exception", "help") else None
    return this_is(True, words) if past and first in ("for", "at") and size(words) > 3 else None


def _loses_name(words: Words, main: Words) -> bool:
    """In "Amid Inez's fury, she left", the phrase names whom the statement speaks of."""
    has_owner = any(word.tag == "POS" for word in words) and words[1].tag != "PRP$"
    return main[0].lower in ("he", "she", "his", "her", "its") and has_owner


def _described(words: Words, main: Words, outer: Clause) -> Words:
    """ "Heir to a fortune, he ..." tells of its subject."""
    content = [word for word in words if word.tag != "RB"]
    is_description = content and (content[0].tag in ("JJ", "NN", "PDT") or content[0].lower in ("a", "an", "the"))
    if not is_description or size(words) < 4 or any(map(is_time, words[:4])) or tensed_words(words):
        return []
    named = plain(main[: outer.root.at])
    is_one = named[0].lower in ("he", "she", "it") or (words[0].lower in ("a", "an") and all(map(is_name, named)))
    has_link = any(word.lower in ("after", "before", "later", "ago", "thanks", "due", "prior") for word in words)
    return named_again(named, outer.root.lower) if is_one and not has_link else []
