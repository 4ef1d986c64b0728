"""Plain text, whose paragraphs are wrapped over several lines."""

import re
from collections.abc import Iterable, Iterator

from textaccess.io.lines import Line
from textaccess.simplify.documents.blocks import MIN_WIDTH, Block, prose_block
from textaccess.simplify.prose import why_not_prose

MAX_PARAGRAPH_LINES = 500

_QUOTE = re.compile(r"\s*(?:>\s*)*")
_ITEM = re.compile(r"(?:[-*+•]|\(?(?:\d{1,3}|[a-z]|[ivx]+)\)|\d{1,3}(?:\.\d+)*\.)\s+")
_RULE = re.compile(r"[-=_*~\s]{3,}")


def plain_blocks(lines: Iterable[Line]) -> Iterator[Block]:
    paragraph: list[Line] = []
    for line in lines:
        text = _body(line)
        stands_alone = not text or _RULE.fullmatch(text) or why_not_prose(text) or "\t" in text
        if paragraph and (stands_alone or not _continues(paragraph, line)):
            yield _block(paragraph)
            paragraph = []
        if stands_alone:
            yield Block([line])
        else:
            paragraph.append(line)
    if paragraph:
        yield _block(paragraph)


def _body(line: Line) -> str:
    return _QUOTE.sub("", line.text, count=1).rstrip()


def _continues(paragraph: list[Line], line: Line) -> bool:
    """A line is wrapped only if the next word would not have fitted on it, unlike a title or an address."""
    above, text = paragraph[-1].text.rstrip(), _body(line)
    depths = [each.text[: each.text.rindex(_body(each))].count(">") for each in (paragraph[-1], line)]
    if _ITEM.match(text) or depths[0] != depths[1] or len(paragraph) >= MAX_PARAGRAPH_LINES:
        return False
    width = max(MIN_WIDTH, *(len(each.text.rstrip()) for each in (*paragraph, line)))
    is_mid_sentence = text[0].islower() and above[-1] not in ".!?:"
    return is_mid_sentence or len(above) + 1 + len(text.split()[0]) > 0.8 * width


def _block(paragraph: list[Line]) -> Block:
    first, *rest = map(_body, paragraph)
    item = _ITEM.match(first)
    return prose_block(paragraph, [first[item.end() if item else 0 :], *rest])
