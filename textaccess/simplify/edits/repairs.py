"""Mend the mistakes that spaCy's small model makes again and again, where grammar leaves one reading."""

from textaccess.simplify.edits.grammar import (
    AUXILIARIES,
    FINITE,
    SUBJECTS,
    YEAR,
    is_command,
    is_finite,
    is_noun,
    is_statement,
    subject,
)
from textaccess.simplify.edits.shallow import flat_statement, free_verbs
from textaccess.simplify.edits.tree import Clause, Word


def repaired(clause: Clause) -> Clause:
    """The mends change keys and labels, so the tree is built anew."""
    for word in clause.words:
        _mend_role(clause, word)
    clause = _with_main_verb(Clause(clause.root, clause.words))
    for word in clause.words:
        if word.tag.startswith("VB") and not word.child(*AUXILIARIES):
            _mend_tense(word)
    for word in clause.words:
        if word.dep == "conj" and word.tag.startswith("VB") and is_finite(word):
            _lift(clause, word)
    _join_verbs(clause)
    return Clause(clause.root, clause.words)


def _with_main_verb(clause: Clause) -> Clause:
    """Where the tree has no statement at its root, take the one that the tags show."""
    root = clause.root
    if root.child("nsubj") and root.child("dobj", "prep", "ccomp") and is_noun(root) and not free_verbs(clause.words):
        root.tag = "VBZ" if root.tag == "NNS" else "VBD" if root.lower.endswith(("ed", "t")) else "VBP"
    if root.tag.startswith("VB") and not root.child(*AUXILIARIES):
        _mend_tense(root)
    if is_statement(root) or is_command(root) or not (flat := flat_statement(clause.words)):
        return clause
    carrier = clause.words[flat.root.at]
    verb = carrier.head if carrier.dep in AUXILIARIES and carrier.head else carrier
    if not is_statement(verb):
        for noun in verb.all(*SUBJECTS):
            noun.dep = "dep"
        # The subject is a guess. No rule repeats one with this label.
        guess = next(word for word in clause.words if word.tag.startswith(("NN", "PRP", "EX")))
        guess.dep, guess.head_key = "expl", verb.key
    if verb is not root:
        root.dep = "dep"
    return Clause(verb, clause.words)


def _join_verbs(clause: Clause) -> None:
    """While the main verb is the only one with a tense, "and" before another such verb can join only those two."""
    root = clause.root
    after = (word for word in clause.words[root.at + 1 :] if word.tag in FINITE and not word.glued)
    carrier = next(after, None) if is_statement(root) else None
    verb = carrier.head if carrier and carrier.dep in AUXILIARIES else carrier
    if carrier is None or verb is None or verb.at < carrier.at:
        return
    joint = clause.words[carrier.at - 1 - (clause.tag(carrier.at - 1) == "RB")]
    others = [word for word in clause.words[root.at + 1 : joint.at] if word.tag == "VBN" and word.dep != "amod"]
    may_be_participle = carrier is verb and verb.lower.endswith("ed") and others
    if joint.tag == "CC" and not may_be_participle and verb not in root.ancestors() and verb is not root:
        verb.dep, joint.dep = "conj", "cc"
        verb.head_key = joint.head_key = root.key
        for noun in verb.all(*SUBJECTS):
            noun.dep = "dep"
        for word in clause.words[verb.at + 1 :]:
            if word.head and word.head.at < joint.at and word.dep not in ("conj", "cc"):
                word.head_key = verb.key


def _mend_role(clause: Clause, word: Word) -> None:
    if word.dep in SUBJECTS and word.lower.endswith(("self", "selves")):
        word.dep = "npadvmod"
    if word.lower == "including" and word.dep != "prep" and (item := word.child("dobj")):
        word.dep, item.dep = "prep", "pobj"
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
    is_unlike = not is_finite(head) and not verb.lower.endswith("ed")
    if not is_relative and (is_unlike or (is_own_sentence and head.dep != "ccomp")):
        verb.head_key = joint.head_key = clause.root.key
