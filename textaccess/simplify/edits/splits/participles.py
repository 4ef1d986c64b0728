"""Phrases built on "-ing" and "-ed" forms, which get a subject and a tense."""

from collections.abc import Iterator

from textaccess.simplify.edits.grammar import (
    AUXILIARIES,
    FINITE,
    conjuncts,
    has_condition,
    has_modal,
    has_negation,
    is_name,
    is_past,
    is_past_at,
    is_statement,
    main_verbs,
    size,
    subject,
    tensed,
)
from textaccess.simplify.edits.mentions import is_indefinite, is_person, is_plural, noun_again, pronoun, subject_again
from textaccess.simplify.edits.splits.described import described_by, ends_phrase_of, is_about_one_thing
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.supplements import Supplement, fronted, set_off, word_before
from textaccess.simplify.edits.tree import Clause, Word, Words
from textaccess.simplify.edits.verbs import be, finite

# These act as prepositions or set conditions.
_NOT_VERBS = frozenset(
    """according assuming barring compared concerning considering depending excluding following given granted including
    provided providing regarding speaking starting beginning supposing using coupled combined ranging pending""".split()
)
# The subject of these is the whole event before them.
_RESULTS = frozenset(
    """allow bring cause create enable ensure force give indicate lead let make mark mean prevent prompt reduce render
    result suggest trigger add contribute kill
    help enhance improve intensify end increase raise""".split()
)
# These tell of a state, and so take the sentence's tense. Most other passives tell of something that happened.
_STATES = frozenset(
    """abbreviate accompany associate base border bound call characterize characterise compose connect consider cover
    dedicate define denote derive distinguish dominate find follow govern head intend know link locate mark measure own
    operate refer regard relate represent separate serve set situate spell surround term title use""".split()
)
_EVENTS = frozenset(
    """adopt bear build commission complete construct create design develop direct discover establish form found
    introduce invent launch name open produce publish record release write""".split()
)


def participial(clause: Clause) -> Iterator[Split]:
    if not is_statement(clause.root):
        return
    for verb in clause.words:
        if verb.tag not in ("VBG", "VBN") or verb.dep not in ("advcl", "acl", "dep", "xcomp", "prep"):
            continue
        if verb.lower in _NOT_VERBS or verb.child("mark", *AUXILIARIES) or subject(verb) or not verb.text.islower():
            continue
        words = clause.phrase(verb)
        if size(words) < 3 or any(word.tag != "RB" for word in words[: verb.at - words[0].at]):
            continue
        if has_condition(clause.words[: verb.at]) or has_negation(words[: verb.at - words[0].at]):
            continue
        if found := set_off(clause, verb):
            again = _doer(clause, verb, found)
            if again and (second := _with_tense(clause, verb, found.words, again)):
                yield Split("participle", clause.without(found.with_marks), second, found.with_marks)
        elif verb.head is clause.root and fronted(clause, verb):
            yield from _fronted(clause, verb, words)
        elif verb.dep == "acl" and not clause.breaks_at(words[0].at - 1):
            described = described_by(clause, verb, words)
            if described and (second := _with_tense(clause, verb, described.words, described.subject)):
                gone = described.words
                yield Split("description", clause.without(gone), second, gone, not described.is_sure)


def _doer(clause: Clause, verb: Word, found: Supplement) -> Words:
    head, verbs = verb.head, main_verbs(clause)
    owner = next((subject(each) for each in reversed(verbs) if each.at < verb.at and subject(each)), None)
    if head is None:
        return []
    if verb.at < clause.root.at:
        noun = subject(clause.root)
        follows_subject = noun and noun.at < verb.at and (head is clause.root or head is noun)
        return subject_again(clause, noun) if noun and follows_subject else []
    if owner is None or not found.is_last:
        return []
    inner = [word for word in clause.words[: verb.at] if word.dep in ("ccomp", "relcl", "advcl") and subject(word)]
    has_inner = any(word.at > clause.root.at for word in inner)
    if verb.tag == "VBG":
        if has_negation(clause.words[: verb.at]) and verb.lemma not in _RESULTS:
            return []
        if verb.lemma in _RESULTS and not _is_own_deed(verb):
            is_asserted = all(word.dep != "ccomp" or tensed(word).tag == "MD" for word in inner)
            return pronoun("this") if is_asserted else []
        if any(
            word.dep == "appos" and word.at > clause.root.at and is_indefinite(word) for word in clause.words[: verb.at]
        ):
            return []
        if (head in verbs and not has_inner) or (head.dep == "attr" and head.head in verbs):
            return subject_again(clause, owner)
        return []
    if verb.lower == "followed":
        return pronoun("this")
    has_inner |= any(word.dep == "acl" for word in clause.words[clause.root.at : verb.at]) and head.dep != "attr"
    is_copular = clause.root.lemma == "be" and len(verbs) == 1 and not has_inner
    is_credit = verb.lemma in _EVENTS or verb.lemma in ("locate", "situate", "base")
    if is_copular and (head is clause.root or head.dep == "attr" or is_credit) and clause.root.child("attr"):
        return subject_again(clause, owner)
    if (
        verb.dep == "acl"
        and ends_phrase_of(clause, head, found.words)
        and not (is_copular and is_about_one_thing(clause))
    ):
        again = noun_again(clause, head) if is_name(head) or head.dep == "dobj" else []
        return again or pronoun("these" if is_plural(head) else "this")
    return (
        pronoun("this")
        if not has_inner
        and not is_plural(word_before(clause, found.words[0].at))
        and not is_plural(owner)
        and not is_person(owner)
        and owner.tag != "PRP"
        else []
    )


def _is_own_deed(verb: Word) -> bool:
    """ "making landfall" and "leading the army", unlike "making it hard" and "leading to war"."""
    has_plain_object = verb.child("dobj") and not verb.child("ccomp", "xcomp", "oprd")
    return verb.lemma in ("make", "lead", "raise") and bool(has_plain_object)


def _with_tense(clause: Clause, verb: Word, words: Words, again: Words) -> Clause | None:
    owner = subject(clause.root)
    past = is_past_at(clause, verb.at)
    plural = again[0].lower in ("they", "these", "we", "you") or (
        again[-1].tag in ("NNS", "NNPS") and again[-1] is not owner and again[0].lower == "the"
    )
    if again[0].lower == "i":
        return None
    others = conjuncts(verb)
    if any(each.tag != verb.tag or each.child(*AUXILIARIES) or subject(each) for each in others):
        return None
    if verb.tag == "VBN":
        if verb.child("dobj") and verb.lemma not in ("call", "name", "title", "entitle", "term"):
            return None
        is_dated = any(
            word.lower in ("formerly", "initially", "then", "first", "originally", "previously", "once", "later")
            for word in words[:2]
        )
        if not past and not is_dated and verb.lemma not in _STATES | _EVENTS and not verb.child("prep"):
            return None
        is_past_event = (
            is_dated
            or (verb.lemma in _EVENTS and (verb.lemma != "produce" or bool(verb.child("agent"))))
            or (verb.lemma not in _STATES and any(w.text.isdigit() and len(w.text) == 4 for w in words))
        )
        is_now = words[0].lower in ("now", "currently")
        return Clause(verb, again, be((past or is_past_event) and not is_now, plural), words)
    modal = next((word for word in reversed(clause.words[: verb.at]) if word.tag in FINITE), tensed(clause.root))
    if has_modal(clause.words[: verb.at]):
        if modal.tag != "MD" or modal.lower not in ("can", "could", "will", "would", "may", "might") or others:
            return None
        if again[0].lower != "this" or not finite(verb, False, True):
            return None
        base = verb.respelled(verb.lemma, "VB")
        return Clause(verb, again, modal.under_root("aux"), [base if word is verb else word for word in words])
    is_perfect = modal.lemma == "have" and modal.dep == "aux"
    if is_perfect and not past and again[0].lower != "this":
        past = True
    forms = {each: finite(each, past, plural) for each in (verb, *others)}
    if None in forms.values() or (verb.lemma == "be" and len(words) > 1 and words[1].tag == "VBG"):
        return None
    # An "-ing" that the parser has not tied to this one may still be its partner.
    if any(
        word.tag == "VBG" and word not in forms and clause.lower(word.at - 1) in ("and", "or", "but", "then")
        for word in words
    ):
        return None
    return Clause(verb, again, [forms.get(word) or word for word in words])


def _fronted(clause: Clause, verb: Word, words: Words) -> Iterator[Split]:
    """ "Born in Ulm, Einstein ..." gives "Einstein was born in Ulm. Einstein ..." """
    noun = subject(clause.root)
    phrase = clause.phrase(noun) if noun else []
    if not noun or not phrase or phrase[0].at > len(words) + 1 or has_modal(clause.root.children):
        return
    again = subject_again(clause, noun)
    if (
        not again
        or has_negation(clause.root.children)
        or (verb.tag == "VBN" and verb.lemma not in _STATES | _EVENTS and not is_past(clause.root))
    ):
        return
    first = _with_tense(clause, verb, words, again)
    if first and not any(word.is_break for word in phrase):
        named = [word.under_root("nsubj") if word is noun else word for word in phrase]
        first = Clause(first.root, named, first.words[len(again) :])
        second = Clause(clause.root, again, clause.words[phrase[-1].at + 1 :])
        yield Split("participle", first, second, clause.words[: phrase[0].at])


def absolute(clause: Clause) -> Iterator[Split]:
    """ "..., with most of them living in towns" gives "Most of them live in towns." """
    root = clause.root
    for link in clause.words[root.at :]:
        if link.lower != "with" or clause.lower(link.at - 1) != "," or link.glued or not is_statement(root):
            continue
        words = clause.words[link.at + 1 :]
        verb = next((word for word in words if word.tag in ("VBG", "VBN") and subject(word)), None)
        if (
            not verb
            or not (verb.head is link or link.head is verb)
            or has_modal(clause.words)
            or has_condition(clause.words)
        ):
            continue
        noun, others = subject(verb), [word for word in words if word.tag == "VBG" and word.dep in ("conj", "advcl")]
        if not noun or any(word is not verb for word in others) or verb.child("conj") or size(words) < 4:
            continue
        if any(word is not verb and verb not in word.ancestors() and not word.is_mark for word in words):
            continue
        plural = (
            is_plural(noun)
            or noun.lower in ("many", "most", "some", "several", "both")
            or (noun.tag == "CD" and noun.lower != "one")
        )
        carrier = tensed(verb)
        if carrier.tag == "VBG":
            form = finite(carrier, is_past(root), plural)
            body = [form if word is carrier else word for word in words] if form else []
        else:
            at = verb.at - words[0].at
            body = [*words[:at], be(is_past(root), plural), *words[at:]] if carrier is verb else []
        if body:
            spare = clause.words[link.at - 1 :]
            yield Split("participle", clause.without(spare), Clause(verb, body), spare)
