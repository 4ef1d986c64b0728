"""A closing relative clause as a sentence."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import (
    FINITE,
    is_name,
    is_plain_fact,
)
from textaccess.simplify.edits.mentions import pronoun, verb_is_plural
from textaccess.simplify.edits.shallow import free_verbs
from textaccess.simplify.edits.splits.by_tags.stretches import (
    flat,
    is_reported,
    past_adverbs,
    plain,
    statement,
)
from textaccess.simplify.edits.splits.by_tags.subjects import last_name
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.tree import Clause, Words


def after_name(clause: Clause) -> Iterator[Split]:
    """A name needs no clause to say which is meant, so before this "which" the writer has only left out a comma."""
    for link in clause.words[5:-3]:
        main = clause.words[: link.at]
        last = plain(main)[-1] if link.lower == "which" and not main[-1].is_break else None
        if not last or not is_name(last) or not is_plain_fact(main) or is_reported(main) or clause.lower(0) == "it":
            continue
        first, second = statement(clause, main), relative_sentence(clause, main, clause.words[link.at :])
        if first and second:
            yield Split("relative", first, second)


def relative_sentence(clause: Clause, main: Words, words: Words) -> Clause | None:
    verb = past_adverbs(words[1:])
    is_resumed = any(word.tag == "CC" and clause.breaks_at(word.at - 1) for word in words)
    if verb.tag not in FINITE or is_resumed or len(free_verbs(words[1:])) > 1 or any(w.text == ";" for w in words):
        return None
    if words[0].lower == "who":
        again = last_name(main) if not verb_is_plural(verb) else []
    else:
        again = pronoun("these" if verb_is_plural(verb) else "this")
    return Clause(verb, again, flat(words[1:])) if again else None
