"""Who said so. The report stays, in a sentence of its own."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import has_negation, is_statement, main_verbs, size, subject
from textaccess.simplify.edits.splits.split import Split, this_is
from textaccess.simplify.edits.tree import Clause, trimmed

# "claimed", "denied" and "believed" cast doubt, so what they report may not stand as a fact.
_NEUTRAL = frozenset("say report announce explain note add write confirm state show find reveal conclude".split())
_POINTING_BACK = frozenset("he she it they his her its their him them i we my our".split())


def attribution(clause: Clause) -> Iterator[Split]:
    """ "Prices rose, the bank said." gives "Prices rose. This is what the bank said." """
    root = clause.root
    speaker, report = subject(root), root.child("ccomp")
    if (
        root.lemma not in _NEUTRAL
        or not speaker
        or not report
        or not is_statement(report)
        or root.child("auxpass", "dobj")
    ):
        return
    words = clause.phrase(report)
    if size(words) < 6 or len(main_verbs(clause)) > 1 or speaker.lower in ("it", "this", "that"):
        return
    if words[0].at == 0 and clause.breaks_at(len(words)):
        named = clause.phrase(speaker)
        frame = [*named, root]
        if len(trimmed(clause.words[len(words) :])) != len(frame) or any(word.is_break for word in named):
            return
    elif words[-1] is clause.words[-1] and words[0].at == root.at + 1:
        frame, words = clause.words[: root.at + 1], trimmed(words[words[0].lower == "that" :])
        if frame[0] not in speaker.subtree() or any(word.is_break for word in frame):
            return
        # The speaker would come after the pronoun that stands for them, and "would" would lose its past.
        if any(word.lower in _POINTING_BACK or word.lower in ("would", "had", "that") for word in words):
            return
    else:
        return
    if not has_negation(frame) and not any(word.tag == "MD" for word in frame):
        yield Split("attribution", Clause(report, words), this_is(False, "what", frame), is_last_resort=True)
