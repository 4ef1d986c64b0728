"""Who said so. The report stays, in a sentence of its own."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import is_statement, size, subject, tensed
from textaccess.simplify.edits.splits.split import Split, this_is
from textaccess.simplify.edits.tree import Clause, trimmed

# "claimed", "denied" and "believed" cast doubt, so what they report may not stand as a fact.
_NEUTRAL = frozenset("say report announce explain note add write confirm".split())


def attribution(clause: Clause) -> Iterator[Split]:
    """ "Prices rose, the bank said." gives "Prices rose. This is what the bank said." """
    root = clause.root
    speaker, report = subject(root), root.child("ccomp")
    if root.lemma not in _NEUTRAL or not speaker or not report or not is_statement(report) or tensed(root) is not root:
        return
    words, named = clause.phrase(report), clause.phrase(speaker)
    if not words or not named or words[0].at or size(words) < 6 or not clause.breaks_at(len(words)):
        return
    rest = trimmed(clause.words[len(words) :])
    if len(rest) != len(named) + 1 or any(word.is_break for word in named):
        return
    second = this_is(False, "what", named, [root])
    yield Split("attribution", Clause(report, words), second, is_last_resort=True)
