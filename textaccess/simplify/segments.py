"""Cut a line into the sentences to rewrite and the text around them, which stays."""

import re
from collections.abc import Iterator, Sequence

from textaccess.sentences import split_sentences
from textaccess.simplify.spans import Span

# Indentation, bullets, quotation marks of mail, clause numbers, and labels such as "Note:".
_LEAD = re.compile(
    r"""\s*(?:(?:[-*+•>]+|\[[ xX]\]|\(?(?:\d{1,3}(?:\.\d+)*|[a-zA-Z]|[ivx]+)\)
    |\d{1,3}(?:\.\d+)*\.|\d+(?:\.\d+)+(?=\s+[A-Z])|[A-Z][\w-]*:)\s+)*""",
    re.VERBOSE,
)


def sentence_spans(line: str, unbreakable: Sequence[Span]) -> Iterator[Span]:
    """Tabs and line breaks end sentences too. No sentence starts or ends inside one of the `unbreakable` spans."""
    letters = list(line)
    for span in unbreakable:
        letters[span.start : span.end] = "X".ljust(span.end - span.start, "x")
    for cell in re.finditer(r"[^\t\r\n]+", "".join(letters)):
        position = cell.start() + _lead_length(cell[0])
        for sentence in split_sentences(cell[0][position - cell.start() :]):
            start, end = position + _lead_length(sentence), position + len(sentence.rstrip())
            if start < end:
                yield Span(start, end, "")
            position += len(sentence)


def _lead_length(text: str) -> int:
    match = _LEAD.match(text)
    return match.end() if match else 0
