"""A document as blocks of lines, of which some hold prose to rewrite."""

import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textaccess.io.lines import Line

MIN_WIDTH = 40
# What would open a list, a heading, a quotation or a fence if it came first on a line.
_BLOCK_MARKER = re.compile(r" (?=[-+*=#>|~<]|```|\d+[.)](?: |$))")
_GLUE = "\0"


@dataclass(frozen=True)
class Block:
    """`prose` is the unwrapped text of the lines, or None if they must stay as they are."""

    lines: Sequence[Line]
    prose: str | None = None
    first_prefix: str = ""
    prefix: str = ""  # before each line after the first
    suffix: str = ""
    width: int | None = None  # None keeps the prose on one line
    accepts: Callable[[str], bool] = lambda _: True

    def rewritten(self, prose: str | None, wrap: bool = True) -> list[Line]:
        """The block's lines with other prose, in the same layout, encoding and line endings."""
        if prose is None or prose == self.prose:
            return list(self.lines)
        texts = [self.first_prefix + prose]
        if self.width and wrap:
            texts = textwrap.wrap(
                _BLOCK_MARKER.sub(_GLUE, prose),
                max(self.width, MIN_WIDTH),
                initial_indent=self.first_prefix,
                subsequent_indent=self.prefix,
                expand_tabs=False,
                replace_whitespace=False,
                break_long_words=False,
                break_on_hyphens=False,
            )
        first, last = self.lines[0], self.lines[-1]
        # A line of plain ASCII reads as UTF-8 even in a Windows-1252 file.
        encoding = next((line.encoding for line in self.lines if not line.text.isascii()), first.encoding)
        model = first._replace(ending=first.ending or "\n", encoding=encoding, mark=b"")
        lines = [model._replace(text=text.replace(_GLUE, " ")) for text in texts]
        lines[0] = lines[0]._replace(mark=first.mark)
        lines[-1] = lines[-1]._replace(text=lines[-1].text + self.suffix, ending=last.ending)
        return lines

    def can_hold(self, prose: str) -> bool:
        """Whether new prose leaves the markup and the encoding as they are."""
        try:
            for line in self.rewritten(prose):
                line.encoded(line.text)
        except UnicodeEncodeError:
            return False
        return prose == self.prose or self.accepts(prose)


def prose_block(lines: Sequence[Line], texts: Sequence[str], accepts: Callable[[str], bool] = lambda _: True) -> Block:
    """Join `texts`, each of which is the end of its line, less any trailing space."""
    bare = [line.text.rstrip() for line in lines]
    prefixes = [line[: len(line) - len(text)] for line, text in zip(bare, texts, strict=True)]
    prose, suffix = " ".join(texts), lines[-1].text[len(bare[-1]) :]
    if prose.endswith("\\"):
        prose, suffix = prose[:-1], "\\" + suffix
    width = max(map(len, bare)) if lines[1:] else None
    return Block(lines, prose, prefixes[0], prefixes[-1], suffix, width, accepts)
