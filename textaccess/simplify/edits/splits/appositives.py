"""A noun phrase that says what the noun before it is."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import (
    has_condition,
    is_finite,
    is_name,
    is_noun,
    is_past,
    is_past_at,
    is_time,
    main_verbs,
    subject,
    tensed,
)
from textaccess.simplify.edits.mentions import (
    indefinite_article,
    is_indefinite,
    is_person,
    is_plural,
    noun_again,
    pronoun,
    subject_again,
)
from textaccess.simplify.edits.shallow import free_verbs
from textaccess.simplify.edits.splits.described import ends_phrase_of
from textaccess.simplify.edits.splits.split import Split, moved
from textaccess.simplify.edits.supplements import Supplement, set_off
from textaccess.simplify.edits.tree import Clause, Word, Words
from textaccess.simplify.edits.verbs import be


def appositive(clause: Clause) -> Iterator[Split]:
    for head in clause.words:
        noun = head.head
        if head.dep != "appos" or not noun or not is_noun(noun) or is_time(noun) or is_time(head):
            continue
        found = set_off(clause, head)
        if not found or _may_be_list(clause, noun, head, found) or has_condition(clause.words[: head.at]):
            continue
        if is_name(head) and (named := _naming(clause, noun, head, found)):
            yield Split("appositive", clause.without(found.with_marks), named, found.with_marks, is_last_resort=True)
        if not _describes(head, found.words) or not (again := _described(clause, noun, head, found)):
            continue
        verb = be(is_past_at(clause, head.at), is_plural(noun))
        words = [word.under_root("attr") if word is head else word for word in found.words]
        second = Clause(verb, again, verb, _article(head, words), words)
        yield Split("appositive", clause.without(found.with_marks), second, found.with_marks)


def opening_noun(clause: Clause) -> Iterator[Split]:
    """ "A native of Ulm, Einstein left in 1880." gives "Einstein was a native of Ulm. Einstein left in 1880." """
    root, start = clause.root, int(clause.tag(0) == "RB")
    comma = next((word.at for word in clause.words[: root.at] if word.is_break), 0)
    words, named = clause.words[:comma], clause.words[comma + 1 : tensed(root).at]
    head = next((word for word in words if word.dep not in ("det", "amod", "compound", "nmod", "advmod")), None)
    if clause.lower(start) not in ("a", "an") or not head or not is_noun(head) or is_time(head) or not named:
        return
    is_pronoun = len(named) == 1 and named[0].lower in ("he", "she")
    if not is_finite(root) or free_verbs(words) or not (is_pronoun or (all(map(is_name, named)) and is_person(head))):
        return
    noun = named[-1].under_root("nsubj")
    verb = be(is_past(root))
    first = Clause(verb, moved(named[:-1]), noun, verb, moved(words))
    yield Split("appositive", first, Clause(root, noun, clause.words[tensed(root).at :]), clause.words[: comma + 1])


def other_name(clause: Clause) -> Iterator[Split]:
    """ "The Poles, or Polish people, are ..." gives "They are also called Polish people." """
    root, noun = clause.root, subject(clause.root)
    commas = [word.at for word in clause.words[: root.at] if word.is_break]
    if not noun or root.lemma != "be" or not root.child("attr") or not commas or clause.lower(commas[0] + 1) != "or":
        return
    end = root.at - (commas[-1] == root.at - 1)
    words, rest = clause.words[commas[0] + 2 : end], clause.without(clause.words[commas[0] : root.at])
    if (
        commas[0] > 5
        or any(word.is_break or word.tag[0] in "VIC" for word in words)
        or not (left := subject(rest.root))
    ):
        return
    if words and (again := subject_again(rest, left)):
        verb = be(is_past(root), is_plural(noun))
        yield Split(
            "appositive",
            rest,
            Clause(verb, again, verb, "also called", moved(words)),
            clause.words[commas[0] : root.at],
        )


def _article(head: Word, words: Words) -> str:
    """ "editor of Le Monde" and "cardiac surgeon" need one after "was"."""
    if head.child("det", "poss", "nummod") or head.tag != "NN" or words[0].tag == "RB":
        return ""
    if any(link.lower == "of" for link in head.all("prep")):
        return "the"
    return indefinite_article(words[0])


def _naming(clause: Clause, noun: Word, name: Word, found: Supplement) -> Clause | None:
    """ "its main text, the Principia" gives "This text is the Principia." """
    is_one = noun.tag == "NN" and noun.child("det", "poss") and ends_phrase_of(clause, noun, found.words)
    is_one = is_one and all(word.tag[0] not in "VW" and word.lower != "due" for word in found.words)
    again = noun_again(clause, noun) if is_one and not is_indefinite(name) and found.words[0].tag != "RB" else []
    if again and (owner := noun.child("poss")):
        again = [owner, again[-1]] if owner.tag == "PRP$" else again
    verb = be(is_past_at(clause, name.at))
    return Clause(verb, again, verb, moved(found.words)) if again else None


def _may_be_list(clause: Clause, noun: Word, head: Word, found: Supplement) -> bool:
    is_after_and = noun.dep == "conj" and noun.head and noun.head.child("cc")
    if (noun.dep in ("conj", "appos") and not is_after_and) or noun.child("conj", "cc") or len(noun.all("appos")) > 1:
        return True
    # "a poet and critic" is one person. "a pen, a book and a cup" is a list.
    others = head.all("conj")
    is_one = is_name(noun) and is_person(head) and all(is_person(each) for each in others)
    is_one = is_one and not any(word.is_break for word in found.words)
    return bool(head.child("appos") or (head.child("conj", "cc") and not is_one))


def _describes(head: Word, words: Words) -> bool:
    """ "a town in Kent" does, and "Kent" does not."""
    if words[0].tag in ("RB", "CC", "IN", "FW") and words[0].lower not in ("now", "also"):
        return False
    if head.lower == "one":
        return bool(head.child("prep"))
    is_role = is_person(head) and not is_name(head)
    return is_noun(head) and (
        is_indefinite(head) or (not is_name(head) and (bool(head.child("det", "poss")) or is_role))
    )


def _described(clause: Clause, noun: Word, head: Word, found: Supplement) -> Words:
    if is_plural(noun) != (head.tag in ("NNS", "NNPS")) and not (is_name(noun) and is_indefinite(head)):
        return []
    if noun is subject(clause.root):
        return subject_again(clause, noun)
    if not is_name(noun) and not is_indefinite(head):
        return []
    has_rival = noun.dep == "pobj" and noun.head and noun.head.head not in main_verbs(clause)
    is_clear = ends_phrase_of(clause, noun, found.words) and is_name(noun) and (not has_rival or is_person(head))
    if is_clear and (again := noun_again(clause, noun, is_person(head))):
        return again
    return pronoun("this") if found.is_last and not is_person(head) and not is_plural(noun) else []
