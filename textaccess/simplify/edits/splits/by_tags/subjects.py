"""Find the subject by its place, and name it again."""

from textaccess.simplify.edits.grammar import is_name, is_noun, is_statement, subject, tensed
from textaccess.simplify.edits.mentions import is_person, is_quantified, pronoun, subject_again
from textaccess.simplify.edits.shallow import free_verbs
from textaccess.simplify.edits.splits.attributions import SAYING
from textaccess.simplify.edits.splits.by_tags.stretches import plain
from textaccess.simplify.edits.splits.split import moved
from textaccess.simplify.edits.tree import Clause, Words

MAX_NAME_WORDS = 3


def main_subject_again(clause: Clause) -> Words:
    root, noun = clause.root, subject(clause.root)
    if is_statement(root) and noun and (again := subject_again(clause, noun)):
        return again
    if noun and is_quantified(noun):
        return []
    carrier = tensed(root) if is_statement(root) else next(iter(free_verbs(clause.words)), None)
    return named_again(clause.words[: carrier.at], carrier.lower) if carrier else []


def said_this(main: Words, words: Words) -> Clause | None:
    """ "She said this in May" dates the saying, which "This was in May" would not show."""
    verb = free_verbs(main)[0]
    again = main_subject_again(Clause(verb, main)) or named_again(main[: verb.at - main[0].at], verb.lower)
    is_saying = verb.lemma in SAYING - {"tell", "ask"}
    return Clause(verb, again, verb, "this", moved(words)) if again and is_saying else None


def named_again(words: Words, verb: str) -> Words:
    """The subject in these `words`, which `verb` follows. Empty unless it is a name or one definite thing."""
    words = [word for word in plain(words) if word.tag != "RB"]
    if not words or any(word.tag[0] in "VWC" and word.tag != "CD" for word in words):
        return []
    if len(words) == 1 and words[0].tag == "PRP":
        return pronoun(words[0].text)
    is_proper = all(is_name(word) or word.lower == "the" or word.tag == "CD" for word in words)
    if is_proper and len(words) <= MAX_NAME_WORDS + (words[0].lower == "the") and not any(w.glued for w in words):
        *before, last = moved(words)
        return [*before, last.under_root("nsubj")]
    if words[0].lower != "the" or any(is_person(word) for word in words if is_noun(word)):
        return []
    return pronoun("they") if verb in ("are", "were", "have") else pronoun("it") if verb in ("is", "was", "has") else []


def last_name(main: Words) -> Words:
    """The name that ends the words, unless it only says whose or where something else is."""
    words = plain(main)
    start = len(words)
    while start and is_name(words[start - 1]):
        start -= 1
    if start == len(words) or words[start - 1].lower in ("of", "in", "at", "from", "the", "and") or words[start].glued:
        return []
    has_comma = any(word.at == words[start].at - 1 and word.is_break for word in main)
    if (has_comma and is_name(words[start - 1])) or words[-1].entity not in ("", "PERSON"):
        return []
    return named_again(words[start:], "") or named_again(words[-1:] if words[-1].entity else [], "")
