"""Labelled stretches of a text."""

from bisect import bisect
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int
    label: str


def without_overlaps(spans: Iterable[Span]) -> list[Span]:
    """Sort the spans by place. Of two that overlap, the one given first stays."""
    chosen: list[Span] = []
    for span in spans:
        at = bisect(chosen, span)
        if (at == 0 or chosen[at - 1].end <= span.start) and (at == len(chosen) or span.end <= chosen[at].start):
            chosen.insert(at, span)
    return chosen


def merged(spans: Iterable[Span]) -> list[Span]:
    """Sort the spans by place, and join those that overlap or touch into one without a label."""
    joined: list[Span] = []
    for span in sorted(set(spans)):
        if joined and span.start <= joined[-1].end:
            joined[-1] = Span(joined[-1].start, max(joined[-1].end, span.end), "")
        else:
            joined.append(span)
    return joined


def replace_spans(text: str, spans: Iterable[Span], replacement: Callable[[str, Span], str]) -> str:
    """Replace sorted spans that do not overlap."""
    parts = []
    position = 0
    for span in spans:
        parts += [text[position : span.start], replacement(text[span.start : span.end], span)]
        position = span.end
    return "".join(parts) + text[position:]
