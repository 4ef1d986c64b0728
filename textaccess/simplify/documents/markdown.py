"""Markdown. Only the text of paragraphs is prose, and their inline markup is protected whole."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from markdown_it import MarkdownIt

from textaccess.errors import DataError
from textaccess.io.lines import Line
from textaccess.simplify.documents.blocks import Block, prose_block

MAX_CHARACTERS = 32 << 20

_BRACKETS = r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]"
INLINE_MARKUP = re.compile(
    rf"""(?P<ticks>`+)[^`].*?(?P=ticks)
    | !?{_BRACKETS}(?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])?
    | (?P<stars>\*{{1,3}}|~~)(?=[^\s*]).*?[^\s\\](?P=stars)\**
    | (?<!\w)(?P<bars>_{{1,3}})(?=\S).*?[^\s\\](?P=bars)(?!\w)
    | <(?P<tag>\w+)[^<>]*>.*?</(?P=tag)> | <!--.*?--> | <[^<>\s][^<>]*> | &\#?\w+; | \\[^\w\s]
    | \$[^\s$](?:[^$]*[^\s$])?\$(?!\d) | :\w[\w+-]*:""",
    re.VERBOSE,
)
_FRONT_MATTER = {"---": ("---", "..."), "+++": ("+++",)}
# Extensions that the parser takes for paragraphs: maths, admonitions, templates and definitions.
_EXTENSION = re.compile(r"\$\$|:::|!!!|\?\?\?|\{[%{]|\[![A-Z]+\]$|: |\|")
_LABEL = re.compile(r"(?:\[[ xX]\]|\[\^[^\]]+\]:)\s+")
_parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def markdown_blocks(source: Iterable[Line]) -> Iterator[Block]:
    """The whole document is read first, since a line's meaning can depend on those below it."""
    lines, size = [], 0
    for line in source:
        lines.append(line)
        if (size := size + len(line.text) + 1) > MAX_CHARACTERS:
            raise DataError(
                f"{line.file} is longer than the limit of {MAX_CHARACTERS >> 20} MiB for Markdown; split it"
            )
    skipped = _front_matter_length(lines)
    # The parser would end a line at a lone carriage return too.
    tokens = _parser.parse("\n" * skipped + "\n".join(line.text.replace("\r", " ") for line in lines[skipped:]))
    position = 0
    for opening, inline in itertools.pairwise(tokens):
        if opening.type == "paragraph_open" and inline.map:
            start, end = inline.map
            if position < start:
                yield Block(lines[position:start])
            yield from _paragraph_blocks(lines[start:end], [text.strip() for text in inline.content.split("\n")])
            position = end
    if position < len(lines):
        yield Block(lines[position:])


def _front_matter_length(lines: Sequence[Line]) -> int:
    closers = _FRONT_MATTER.get(lines[0].text.rstrip(), ()) if lines else ()
    return next((at + 1 for at, line in enumerate(lines) if at and line.text.rstrip() in closers), 0)


def _paragraph_blocks(lines: Sequence[Line], texts: list[str]) -> Iterator[Block]:
    """Hard line breaks, and lines that are not prose, cut a paragraph into blocks."""
    is_mapped = len(lines) == len(texts) and all(
        line.text.rstrip().endswith(text) for line, text in zip(lines, texts, strict=True)
    )
    if not is_mapped or texts[0].startswith("$$") or not all(texts):
        yield Block(lines)
        return
    start = 0
    for at, line in enumerate(lines):
        if _EXTENSION.match(texts[at]):
            yield Block([line])
            start = at + 1
            continue
        texts[at] = texts[at][label.end() :] if (label := _LABEL.match(texts[at])) else texts[at]
        following = texts[at + 1] if texts[at + 1 :] else None
        if (
            following is None
            or line.text.endswith(("  ", "\\"))
            or _EXTENSION.match(following)
            or _LABEL.match(following)
        ):
            own = texts[start : at + 1]
            yield prose_block(lines[start : at + 1], own, partial(_has_same_markup, " ".join(own).removesuffix("\\")))
            start = at + 1


def _has_same_markup(old: str, new: str) -> bool:
    return _markup(old) == _markup(new)


def _markup(text: str) -> Counter[str]:
    tokens = [inner for token in _parser.parse(text) for inner in token.children or [token]]
    return Counter(
        f"{token.type} {token.markup} {token.attrs} {token.content}" for token in tokens if token.type != "text"
    )
