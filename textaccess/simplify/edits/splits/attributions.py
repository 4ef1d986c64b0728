"""Who said so. The report stays, in a sentence of its own."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import (
    has_negation,
    is_plain_fact,
    is_statement,
    main_verbs,
    size,
    subject,
    tensed,
)
from textaccess.simplify.edits.mentions import subject_again
from textaccess.simplify.edits.shallow import flat_statement
from textaccess.simplify.edits.splits.split import Split, moved, this_is
from textaccess.simplify.edits.tree import Clause, trimmed

_NEUTRAL = frozenset("say report announce explain note add write confirm state show find reveal conclude".split())
# These leave room for doubt, and so must the sentence that names the speaker.
_DOUBTING = frozenset("claim argue believe think suggest estimate allege suspect insist".split())
SAYING = _NEUTRAL | _DOUBTING | {"tell", "ask", "deny", "warn"}
_POINTING_BACK = frozenset("he she it they his her its their him them i we my our".split())


def reports(clause: Clause) -> Iterator[Split]:
    """ "She said that A and that B" gives "She said that A. She also said that B." """
    root, speaker = clause.root, subject(clause.root)
    if root.lemma not in SAYING - {"tell", "ask"} or not speaker or tensed(root) is not root or not root.child("ccomp"):
        return
    if not is_plain_fact(clause.words[: root.at]) or not (again := subject_again(clause, speaker)):
        return
    for joint in clause.words[root.at + 3 : -3]:
        if joint.lower == "and" and clause.lower(joint.at + 1) == "that" and clause.tag(joint.at + 1) == "IN":
            left, right = trimmed(clause.words[: joint.at]), clause.words[joint.at + 1 :]
            if not joint.glued and flat_statement(right[1:]) and sum(word.lower == "that" for word in left) < 2:
                second = Clause(root, again, "also", root, moved(right))
                yield Split("attribution", Clause(root, left), second, clause.words[len(left) :])


def attribution(clause: Clause) -> Iterator[Split]:
    """ "Prices rose, the bank said." gives "Prices rose. This is what the bank said." """
    root = clause.root
    speaker, report = subject(root), root.child("ccomp")
    if (
        root.lemma not in _NEUTRAL | _DOUBTING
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
        second = Clause(root, "or so", frame) if root.lemma in _DOUBTING else this_is(False, "what", frame)
        yield Split("attribution", Clause(report, words), second, is_last_resort=True)
