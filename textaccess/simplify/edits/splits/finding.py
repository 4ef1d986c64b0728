"""Run every splitting rule on a clause."""

from collections.abc import Callable, Iterator

from textaccess.simplify.edits.grammar import is_whole, main_verbs, subject
from textaccess.simplify.edits.shallow import free_verbs
from textaccess.simplify.edits.splits.absolutes import absolute
from textaccess.simplify.edits.splits.adverbials import adverbial
from textaccess.simplify.edits.splits.appositives import appositive, opening_noun, other_name
from textaccess.simplify.edits.splits.attributions import attribution, reports
from textaccess.simplify.edits.splits.brackets import abbreviated, bracketed
from textaccess.simplify.edits.splits.closing_phrases import closing_phrase
from textaccess.simplify.edits.splits.coordination import coordinated
from textaccess.simplify.edits.splits.lists import examples, objects
from textaccess.simplify.edits.splits.opening_phrases import opening_phrase
from textaccess.simplify.edits.splits.participles import participial
from textaccess.simplify.edits.splits.predicates import predicate
from textaccess.simplify.edits.splits.punctuation import punctuated
from textaccess.simplify.edits.splits.relatives import relative
from textaccess.simplify.edits.splits.run_ons import misparsed, spliced
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.tree import Clause

_RULES: tuple[Callable[[Clause], Iterator[Split]], ...] = (
    punctuated,
    coordinated,
    relative,
    appositive,
    other_name,
    opening_noun,
    participial,
    absolute,
    adverbial,
    examples,
    reports,
    bracketed,
    abbreviated,
    misparsed,
    spliced,
    opening_phrase,
    closing_phrase,
    predicate,
    objects,
    attribution,
)


def find_splits(clause: Clause) -> list[Split]:
    splits = [split for rule in _RULES for split in rule(clause) if is_whole(split.first) and is_whole(split.second)]
    # Two verbs with nothing to join them are a sign of a wrong tree.
    is_doubtful = len(free_verbs(clause.words)) > sum(bool(subject(verb)) for verb in main_verbs(clause))
    return [split for split in splits if not (is_doubtful and split.is_last_resort and split.rule != "attribution")]
