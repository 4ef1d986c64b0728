"""Mend the mistakes that spaCy's small model makes again and again, where grammar leaves one reading."""

from textaccess.simplify.edits.grammar import AUXILIARIES, SUBJECTS, YEAR, is_finite, is_statement, subject
from textaccess.simplify.edits.tree import Clause, Word


def repaired(clause: Clause) -> Clause:
    """The mends change keys and labels, so the tree is built anew."""
    for word in clause.words:
        _mend_role(clause, word)
    for word in clause.words:
        if word.tag.startswith("VB") and not word.child(*AUXILIARIES):
            _mend_tense(word)
    for word in clause.words:
        if word.dep == "conj" and word.tag.startswith("VB") and is_finite(word):
            _lift(clause, word)
    return Clause(clause.root, clause.words)


def _mend_role(clause: Clause, word: Word) -> None:
    if word.dep in SUBJECTS and word.lower.endswith(("self", "selves")):
        word.dep = "npadvmod"
    # "In 1833 parts of it were sold" does not count 1833 parts.
    noun, root = word.head, clause.root
    is_year = word.at == 1 and word.dep == "nummod" and YEAR.fullmatch(word.text)
    if is_year and noun and noun.dep == "pobj" and noun.at < root.at and not subject(root):
        word.dep, word.head_key = "pobj", noun.head_key
        noun.dep, noun.head_key = "nsubj", root.key


def _mend_tense(verb: Word) -> None:
    has_subject = bool(verb.child("nsubj"))
    if verb.dep == "ROOT" and has_subject:
        verb.tag = {"VBN": "VBD", "VB": "VBP"}.get(verb.tag, verb.tag)
    elif verb.dep == "conj" and verb.head and not verb.head.child(*AUXILIARIES):
        if verb.tag == "VB" and verb.head.tag == "VBP":
            verb.tag = "VBP"
        elif verb.tag == "VBN" and verb.head.tag == "VBD" and verb.head.lemma != "be" and not verb.child("agent"):
            verb.tag = "VBD"
    elif verb.dep in ("advcl", "acl") and verb.tag == "VBD" and verb.lower.endswith("ed") and not subject(verb):
        verb.tag = "VBN"


def _lift(clause: Clause, verb: Word) -> None:
    """A verb with a tense is not the partner of one without, and ", and she left" is seldom part of a subclause."""
    head = verb.head
    if head is None or head is clause.root or head.dep == "conj" or verb.at < clause.root.at:
        return
    joint = next((word for word in reversed(head.all("cc")) if word.at < verb.at), None)
    between = [each for each in head.ancestors() if each is not clause.root and each.tag.startswith("VB")]
    if joint is None or head.at < clause.root.at or any(map(is_finite, between)):
        return
    is_own_sentence = is_statement(verb) and clause.lower(joint.at - 1) == "," and not verb.child("mark")
    is_relative = any(word.tag.startswith("W") for word in clause.words[joint.at : verb.at])
    if (not is_finite(head) and not verb.lower.endswith("ed")) or (is_own_sentence and head.dep != "ccomp"):
        if not is_relative:
            verb.head_key = joint.head_key = clause.root.key
