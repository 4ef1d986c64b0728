"""What a comma adds to a finished statement."""

from collections.abc import Iterator

from textaccess.simplify.edits.adjuncts import may_end_before
from textaccess.simplify.edits.grammar import (
    has_condition,
    has_negation,
    is_time,
    size,
)
from textaccess.simplify.edits.mentions import is_indefinite, is_person, pronoun, verb_is_plural
from textaccess.simplify.edits.shallow import flat_statement, free_verbs
from textaccess.simplify.edits.splits.by_tags.participles import participle_sentence
from textaccess.simplify.edits.splits.by_tags.relatives import relative_sentence
from textaccess.simplify.edits.splits.by_tags.stretches import (
    goes_on,
    is_in_list,
    is_reported,
    is_story,
    past_adverbs,
    plain,
    statement,
    tensed_words,
    verbs,
)
from textaccess.simplify.edits.splits.by_tags.subjects import last_name, main_subject_again
from textaccess.simplify.edits.splits.split import Split, moved, this_does, this_is
from textaccess.simplify.edits.tree import Clause, Word, Words, new
from textaccess.simplify.edits.verbs import be, have

_LINKS = frozenset(
    """near in on at within between during after before despite due because like unlike about approximately just
    north south east west along under for compared similar based while without close opposite""".split()
)
_NOUN_OPENERS = frozenset("a an the one his her its their something home part".split())
_NAMINGS = frozenset("called known named termed referred".split())
_FOCUS = frozenset("especially particularly notably".split())
_DEGREES = frozenset("much mostly mainly usually often typically largely primarily possibly probably".split())


def afterthought(clause: Clause) -> Iterator[Split]:
    for comma in clause.words[4:-3]:
        main, words = clause.words[: comma.at], clause.words[comma.at + 1 :]
        first = statement(clause, main) if comma.is_break and comma.text != "-" else None
        if not first or has_condition(main) or is_reported(main) or not may_end_before(clause, comma.at, "time"):
            continue
        if words[0].lower in ("which", "who"):
            rule, second = "relative", relative_sentence(clause, main, words)
        elif words[0].lower in ("a", "an") and clause.tag(comma.at + 3) == "PRP" and len(tensed_words(words)) == 1:
            rule, second = "appositive", this_is(is_story(main), words) if words[1].tag == "NN" else None
        elif goes_on(words) or size(words) < 3:
            continue
        elif past_adverbs(words).tag == "VBG":
            rule, second = "participle", participle_sentence(clause, main, words)
        elif past_adverbs(words).lower in _NAMINGS:
            rule, second = "participle", _naming(main, words)
        elif words[0].lower in _NOUN_OPENERS and not is_in_list(clause, comma.at):
            rule, second = "appositive", _noun_phrase(main, words)
        elif comma.text == ":":
            rule, second = "colon", _listed(main, words)
        elif words[0].lower in ("including", "such", *_FOCUS) and words[1 + (words[0].lower == "such")].tag[0] in "DNJ":
            rule, second = "examples", _examples(main, words)
        else:
            rule, second = "phrase", _phrase(clause, main, words)
        if second:
            yield Split(rule, first, second)


def _noun_phrase(main: Words, words: Words) -> Clause | None:
    head = next((word for word in words if word.head not in words), words[0])
    last = plain(main)[-1]
    is_group = head.tag == "NNS" and last.tag in ("NNS", "NNPS")
    is_name_of = head.tag == "NNP" and words[0].lower == "the" and is_indefinite(last)
    is_one = (
        (head.tag in ("NN", "CD") or is_name_of) and last.tag in ("NN", "NNP", "CD", "NNS") and words[0].text.islower()
    )
    if flat_statement(words) or not (is_group or is_one) or is_time(head):
        return None
    if any(word.tag == "VBG" for word in verbs(words)) or (words[0].lower == "one" and words[1].lower != "of"):
        return None
    is_human = is_person(head) or is_person(last)
    again = last_name(main) if is_human else pronoun("these" if is_group else "this")
    verb = be(is_story(main), is_group)
    return Clause(verb, again, verb, moved(words)) if again else None


def _naming(main: Words, words: Words) -> Clause | None:
    last = plain(main)[-1]
    if last.tag not in ("NN", "NNP") or is_person(last) or any(word.lower == "for" for word in words[:3]):
        return None
    return this_is(is_story(main) and words[0].lower not in ("now", "today"), words)


def _listed(main: Words, words: Words) -> Clause | None:
    is_announced = plain(main)[-1].tag == "NNS" and not any(word.lower == "following" for word in main)
    if not is_announced or words[0].tag[0] not in "DNJ" or not any(word.lower == "and" for word in words):
        return None
    verb = be(is_story(main), plural=True)
    return Clause(verb, pronoun("these"), verb, moved(words))


def _examples(main: Words, words: Words) -> Clause | None:
    past = is_story(main)
    if has_negation(main):
        return None
    if words[0].lower in _FOCUS:
        return this_is(past, words[:1], "true of", words[1:]) if words[0].lower != "notably" else None
    return this_does("included" if past else "includes", words[1 + (words[0].lower == "such") :])


def _phrase(clause: Clause, main: Words, words: Words) -> Clause | None:
    past, first = is_story(main), words[0].lower
    is_mixed = len({word.tag == "VBD" for word in tensed_words(main)}) > 1
    is_item = (
        any(word.tag == "CC" and clause.breaks_at(word.at - 1) for word in main) and main[-1].head is not clause.root
    )
    if has_negation(main) or is_mixed or is_item or any(word.is_break for word in main[-4:]):
        return None
    if first in _FOCUS and (words[1].tag in ("IN", "WRB")):
        return this_is(past, words[:1], "true", words[1:])
    if first == "with":
        return _feature(clause, main, words[1:])
    if first == "until" and past:
        return this_does("lasted", words)
    link = words[first in _DEGREES]
    is_parallel = any(word.tag == "CC" and clause.tag(word.at + 1) == "IN" for word in words)
    if link.lower not in _LINKS or is_parallel or clause.lower(link.at + 1) in ("which", "whom", "example", "instance"):
        return None
    if link.lower == "after" and any(word.lemma == "name" for word in main):
        return None
    if link.lower == "while" and clause.tag(link.at + 1) != "VBG":
        return None
    return this_is(past, words) if not _is_idiom(clause, link) else None


def _is_idiom(clause: Clause, link: Word) -> bool:
    return clause.lower(link.at + 1) in ("with", "turn", "particular", "fact", "some", "addition", "least", "total")


def _feature(clause: Clause, main: Words, words: Words) -> Clause | None:
    """ "It is grey, with a black head" gives "It has a black head", and ", with a fall in May" gives "There was"."""
    if words[0].lower not in ("a", "an", "no") or verbs(words):
        return None
    carrier, again = free_verbs(main)[0], main_subject_again(clause)
    if carrier.lemma == "be" and len(verbs(main)) == 1 and again and carrier.dep == "ROOT":
        verb = have(is_story(main), bool(verb_is_plural(carrier)))
        return Clause(verb, again, verb, moved(words))
    verb = be(is_story(main))
    is_placed = any(word.tag == "IN" and word.lower != "of" for word in words)
    return Clause(verb, new("there", "EX", "expl"), verb, moved(words)) if is_placed else None
