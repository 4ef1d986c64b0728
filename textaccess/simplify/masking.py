"""Replace named entities by numbered placeholders (thesis, section 2.6.1)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice

from textaccess.simplify.placeholders import PLACEHOLDER
from textaccess.simplify.spans import Span, replace_spans, without_overlaps
from textaccess.simplify.taggers import Tagger, load_tagger
from textaccess.simplify.tokens import split_control_tokens


@dataclass(frozen=True)
class Masked:
    """Text with placeholders, and the entity behind each."""

    text: str
    entities: dict[str, str]


def mask_entities(text: str, tagger: str = "spacy") -> Masked:
    """Mask one line. Its tab-separated sides share one map. `tagger` is `spacy` or `flair[:MODEL]`."""
    return mask_batch([text], load_tagger(tagger))[0]


def mask_batch(texts: Sequence[str], tagger: Tagger) -> list[Masked]:
    heads, bodies = zip(*map(split_control_tokens, texts), strict=True) if texts else ((), ())
    sides = [body.split("\t") for body in bodies]
    tagged = iter(tagger([side for own in sides for side in own]))
    results = []
    for head, own in zip(heads, sides, strict=True):
        masked, entities = mask_sides(own, list(islice(tagged, len(own))))
        results.append(Masked(head + "\t".join(masked), entities))
    return results


def mask_sides(sides: Sequence[str], tagged: Sequence[Iterable[Span]]) -> tuple[list[str], dict[str, str]]:
    """Give each entity one placeholder on every side, even where the tagger saw it on only one."""
    # Text that already looks like a placeholder maps to itself, and its number is not reused.
    entities = {match[0]: match[0] for side in sides for match in PLACEHOLDER.finditer(side)}
    taken = {placeholder.upper() for placeholder in entities}
    types: dict[str, str] = {}
    placeholders: dict[str, str] = {}
    tagged = [list(spans) for spans in tagged]
    for side, spans in zip(sides, tagged, strict=True):
        for span in spans:
            types.setdefault(side[span.start : span.end], span.label)

    def placeholder_for(entity: str, span: Span) -> str:
        if entity not in placeholders:
            free = next(name for n in count(1) if (name := f"{types[entity]}@{n}") not in taken)
            taken.add(free)
            placeholders[entity], entities[free] = free, entity
        return placeholders[entity]

    masked = []
    for index, (side, spans) in enumerate(zip(sides, tagged, strict=True)):
        literals = [Span(*match.span(), "") for match in PLACEHOLDER.finditer(side)]
        # Entities from earlier sides come first, so a later side cannot cut them another way.
        candidates = [
            *literals,
            *_occurrences(side, placeholders if index else ()),
            *spans,
            *_occurrences(side, types),
        ]
        chosen = without_overlaps(span for span in candidates if not span.label or _stands_apart(side, span))
        masked.append(replace_spans(side, [span for span in chosen if span.label], placeholder_for))
    return masked, entities


def _occurrences(text: str, entities: Iterable[str]) -> Iterator[Span]:
    for entity in sorted(entities, key=len, reverse=True):
        if entity in text:
            # "5" is not an occurrence inside "2.5" or "15".
            for match in re.finditer(rf"(?<!\w)(?<!\d[.,]){re.escape(entity)}(?!\w|[.,]\d)", text):
                yield Span(*match.span(), "entity")


def _stands_apart(text: str, span: Span) -> bool:
    """A placeholder must not fuse with a digit after it, nor follow an `@` that it would complete."""
    return not text[span.end : span.end + 1].isdigit() and text[span.start - 1 : span.start] != "@"
