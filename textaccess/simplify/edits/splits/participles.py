"""Phrases built on "-ing" and "-ed" forms, which get a subject and a tense."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import (
    AUXILIARIES,
    SUBJECTS,
    has_condition,
    has_modal,
    has_negation,
    is_name,
    is_past,
    is_statement,
    main_verbs,
    size,
    subject,
    tensed,
)
from textaccess.simplify.edits.mentions import is_indefinite, is_person, is_plural, noun_again, pronoun, subject_again
from textaccess.simplify.edits.splits.described import described_by, ends_phrase_of, is_particular
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.splits.tenses import EVENTS, STATES, with_tense
from textaccess.simplify.edits.supplements import Supplement, fronted, set_off, word_before
from textaccess.simplify.edits.tree import Clause, Word, Words

# These act as prepositions or set conditions.
NOT_VERBS = frozenset(
    """according assuming barring compared concerning considering depending excluding following given granted including
    provided providing regarding speaking starting beginning supposing using coupled combined ranging pending""".split()
)
# The subject of these is the whole event before them.
RESULTS = frozenset(
    """add allow bring cause contribute create enable end enhance ensure force give help improve increase indicate
    intensify kill lead let make mark mean prevent prompt raise reduce render result suggest trigger""".split()
)


def participial(clause: Clause) -> Iterator[Split]:
    for verb in filter(_is_bare_participle, clause.words if is_statement(clause.root) else ()):
        words = clause.phrase(verb)
        if size(words) < 3 or has_condition(clause.words[: verb.at]):
            continue
        opening = words[: verb.at - words[0].at]
        if has_negation(opening) or any(word.tag != "RB" for word in opening):
            continue
        if found := set_off(clause, verb):
            again = _implied_subject(clause, verb, found)
            if again and (second := with_tense(clause, verb, found.words, again)):
                yield Split("participle", clause.without(found.with_marks), second, found.with_marks)
        elif verb.head is clause.root and fronted(clause, verb):
            yield from _fronted(clause, verb, words)
        elif verb.dep == "acl" and not clause.breaks_at(words[0].at - 1):
            told = described_by(clause, verb, words)
            if told and (second := with_tense(clause, verb, told.words, told.subject)):
                yield Split("description", clause.without(told.words), second, told.words, not told.is_sure)


def _is_bare_participle(word: Word) -> bool:
    is_participle = word.tag in ("VBG", "VBN") and word.dep in ("advcl", "acl", "dep", "xcomp", "prep")
    is_bare = is_participle and not word.child("mark", *AUXILIARIES, *SUBJECTS)
    return is_bare and word.text.islower() and word.lower not in NOT_VERBS


def _implied_subject(clause: Clause, verb: Word, found: Supplement) -> Words:
    owners = (subject(each) for each in reversed(main_verbs(clause)) if each.at < verb.at or each is clause.root)
    owner = next(filter(None, owners), None)
    if owner is None or verb.head is None:
        return []
    if verb.at < clause.root.at:
        return subject_again(clause, owner) if owner.at < verb.at and verb.head in (clause.root, owner) else []
    if not found.is_last:
        return []
    if verb.tag == "VBG":
        return _doer(clause, verb, verb.head, owner)
    return _undergoer(clause, verb, verb.head, owner, found)


def _subclauses(clause: Clause, end: int) -> Words:
    between = clause.words[clause.root.at : end]
    return [word for word in between if word.dep in ("ccomp", "relcl", "advcl") and subject(word)]


def _doer(clause: Clause, verb: Word, head: Word, owner: Word) -> Words:
    verbs, inner = main_verbs(clause), _subclauses(clause, verb.at)
    # "making landfall" and "leading the army" are deeds. "making it hard" and "leading to war" are results.
    has_plain_object = verb.child("dobj") and not verb.child("ccomp", "xcomp", "oprd")
    is_deed = has_plain_object and verb.lemma in ("make", "lead", "raise", "give") and not verb.child("dative")
    # In "It is a disease, causing fever", the disease does the causing.
    is_trait = clause.root.lemma == "be" and clause.root.child("attr") and verb.lemma in ("cause", "lead", "result")
    if verb.lemma in RESULTS and not is_deed and not (is_trait and not is_past(clause.root)):
        # What is only reported may not have its result stated as a fact.
        return pronoun("this") if all(word.dep != "ccomp" or tensed(word).tag == "MD" for word in inner) else []
    has_rival = any(word.dep == "appos" and is_indefinite(word) for word in clause.words[clause.root.at : verb.at])
    is_main = (head in verbs and not inner) or (head.dep == "attr" and head.head in verbs)
    return (
        subject_again(clause, owner) if is_main and not has_rival and not has_negation(clause.words[: verb.at]) else []
    )


def _undergoer(clause: Clause, verb: Word, head: Word, owner: Word, found: Supplement) -> Words:
    root = clause.root
    if verb.lower == "followed":
        return pronoun("this")
    has_participle = any(word.dep == "acl" for word in clause.words[root.at : verb.at])
    has_inner = bool(_subclauses(clause, verb.at)) or (has_participle and head.dep != "attr")
    is_copular = root.lemma == "be" and len(main_verbs(clause)) == 1 and not has_inner
    is_credit = verb.lemma in EVENTS or verb.lemma in ("locate", "situate", "base")
    if is_copular and root.child("attr") and (head is root or head.dep == "attr" or is_credit):
        return subject_again(clause, owner)
    if verb.dep == "acl" and ends_phrase_of(clause, head, found.words) and not (is_copular and is_particular(owner)):
        again = noun_again(clause, head) if is_name(head) or head.dep == "dobj" else []
        return again or pronoun("these" if is_plural(head) else "this")
    # "This" fits whichever is meant, as long as each is a single thing.
    is_odd = is_plural(word_before(clause, found.words[0].at)) or is_plural(owner) or is_person(owner)
    return [] if has_inner or is_odd or owner.tag == "PRP" else pronoun("this")


def _fronted(clause: Clause, verb: Word, words: Words) -> Iterator[Split]:
    """ "Born in Ulm, Einstein ..." gives "Einstein was born in Ulm. Einstein ..." """
    root, noun = clause.root, subject(clause.root)
    phrase = clause.phrase(noun) if noun else []
    if not noun or not phrase or any(word.is_break for word in phrase):
        return
    # "Taken at night, the drug causes sleep" is a condition.
    may_be_condition = verb.tag == "VBN" and verb.lemma not in STATES | EVENTS and not is_past(root)
    if may_be_condition or has_modal(root.children) or has_negation(root.children):
        return
    if (again := subject_again(clause, noun)) and (first := with_tense(clause, verb, words, again)):
        named = [word.under_root("nsubj") if word is noun else word for word in phrase]
        first = Clause(first.root, named, first.words[len(again) :])
        second = Clause(root, again, clause.words[phrase[-1].at + 1 :])
        yield Split("participle", first, second, clause.words[: phrase[0].at])
