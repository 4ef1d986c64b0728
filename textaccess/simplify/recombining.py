"""Take rewrites apart into edits that stand alone, and put a better rewrite together from them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain, pairwise

from rapidfuzz.distance import Indel

from textaccess.simplify.lexicon import load_lexicon
from textaccess.simplify.spans import Span, replace_spans
from textaccess.simplify.words import STOP_WORDS

# Spans of the source, each labelled with the text that replaces it. They make sense only together.
Edit = tuple[Span, ...]

_TOKEN = re.compile(r"\w+(?:[.,:'’@/-]\w+)*|\S")
# A change to one of these reshapes a clause, and so may rely on a change elsewhere.
_STRUCTURAL = frozenset(
    """. ; : ? ! ( ) " “ ” who whom whose which that where when while although though because since if and but or so as
    than both either neither nor not between from by be have do will would can could may he she it they this these
    there""".split()
)


def recombined(source: str, start: str, donors: Iterable[str], worth: Callable[[str], float]) -> str:
    """Improve `start`: leave each of its edits out, and take each of the donors' in, wherever that is worth more."""
    chosen, best = separate_edits(source, start), start
    offered = [edit for donor in donors for edit in separate_edits(source, donor)]
    for edit in dict.fromkeys([*chosen, *offered]):
        others = [each for each in chosen if not _overlap(each, edit)]
        if edit not in chosen and _reshapes(source, edit) and any(_reshapes(source, each) for each in others):
            continue
        trial = others if edit in chosen else [*others, edit]
        if worth(text := edited(source, chain(*trial))) > worth(best):
            chosen, best = trial, text
    return best


def shared_edits(source: str, rewrites: Iterable[str]) -> list[str]:
    """The source with one edit each, of those that two rewrites have alike."""
    counts = Counter(edit for rewrite in rewrites for edit in separate_edits(source, rewrite))
    return [edited(source, edit) for edit, count in counts.items() if count > 1]


def with_one_edit_less(source: str, rewrite: str) -> list[str]:
    edits = separate_edits(source, rewrite)
    return [edited(source, chain(*(other for other in edits if other != edit))) for edit in edits]


def _overlap(one: Edit, other: Edit) -> bool:
    return any(span.start <= each.end + 1 and each.start <= span.end + 1 for span in one for each in other)


def _reshapes(source: str, edit: Edit) -> bool:
    return len(edit) > 1 or not set().union(*_gone_and_come(source, edit[0])).isdisjoint(_STRUCTURAL)


def edited(source: str, spans: Iterable[Span]) -> str:
    return replace_spans(source, sorted(spans), lambda _, span: span.label)


def separate_edits(source: str, candidate: str) -> list[Edit]:
    """All that moves words or reshapes clauses is one edit, which comes first. Each change of wording is another."""
    spans = changes(source, candidate)
    moved = moved_words(source, spans)
    reshaping = []
    rewordings: list[Edit] = []
    for span in spans:
        if set().union(*_gone_and_come(source, span)).isdisjoint(_STRUCTURAL | moved):
            rewordings.append((span,))
        else:
            reshaping.append(span)
    return [tuple(reshaping), *rewordings] if reshaping else rewordings


def moved_words(source: str, spans: Iterable[Span]) -> set[str]:
    """The lemmas that one change takes out and another puts in."""
    sides = [_gone_and_come(source, span) for span in spans]
    gone, come = (set().union(*(each[side] for each in sides)) for side in (0, 1))
    return gone & come - STOP_WORDS - {","}


def _gone_and_come(source: str, span: Span) -> tuple[set[str], set[str]]:
    old, new = _lemmas(source[span.start : span.end]), _lemmas(span.label)
    return old - new, new - old


def _lemmas(text: str) -> set[str]:
    return set(map(load_lexicon().lemma, _TOKEN.findall(text.lower())))


def changes(source: str, candidate: str) -> list[Span]:
    """What differs between anchors: runs of two or more shared tokens, with a content word among them."""
    old, new = list(_TOKEN.finditer(source)), list(_TOKEN.finditer(candidate))
    anchors = [(0, 0, 0, 0)]
    for at, new_at, size in Indel.editops(
        [token[0] for token in old], [token[0] for token in new]
    ).as_matching_blocks():
        run, new_run = old[at : at + size], new[new_at : new_at + size]
        is_edge = at == new_at == 0 or (at + size, new_at + size) == (len(old), len(new))
        has_content = any(token[0][0].isalnum() and token[0].lower() not in STOP_WORDS for token in run)
        if size and (is_edge or (size > 1 and has_content)):
            anchors.append((run[0].start(), run[-1].end(), new_run[0].start(), new_run[-1].end()))
    anchors.append((len(source), len(source), len(candidate), len(candidate)))
    spans = (Span(one[1], other[0], candidate[one[3] : other[2]]) for one, other in pairwise(anchors))
    return [span for span in spans if source[span.start : span.end] != span.label]
