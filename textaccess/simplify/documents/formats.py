"""The document formats by name."""

import re
from collections.abc import Iterable, Iterator
from os import fspath

from textaccess.errors import UsageError
from textaccess.io.lines import Line
from textaccess.io.sources import PathLike
from textaccess.simplify.documents.blocks import Block

FORMATS = ("lines", "text", "markdown")

_MARKDOWN_FILE = re.compile(r"(?i)\.(?:md|markdown)(?:\.(?:gz|bz2|xz))?$")


def default_format(path: PathLike) -> str:
    return "markdown" if _MARKDOWN_FILE.search(fspath(path)) else "lines"


def read_blocks(lines: Iterable[Line], format: str) -> tuple[Iterator[Block], re.Pattern[str] | None]:
    """Return the blocks, and the pattern of the markup inside their prose."""
    if format == "markdown":
        from textaccess.simplify.documents.markdown import INLINE_MARKUP, markdown_blocks

        return markdown_blocks(lines), INLINE_MARKUP
    if format == "text":
        from textaccess.simplify.documents.plain import plain_blocks

        return plain_blocks(lines), None
    raise UsageError(f"a document's format is text or markdown, not {format!r}")
