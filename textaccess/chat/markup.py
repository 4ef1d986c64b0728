"""Formatting codes and invisible marks in what people typed."""

import re

_FORMATTING = re.compile(
    r"\x03(?:\d{1,2}(?:,\d{1,2})?)?|\x04(?:[0-9a-fA-F]{6}(?:,[0-9a-fA-F]{6})?)?|\x1b\[[0-9;]*m"
    r"|[\x02\x0f\x11\x16\x1d\x1e\x1f\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]",
    re.ASCII,
)


def plain_text(text: str) -> str:
    """Drop IRC and terminal colours, bold and its kin, and direction marks."""
    return text if text.isprintable() else _FORMATTING.sub("", text)


def raw_offset(text: str, plain_offset: int) -> int:
    """The place in `text` just after the first `plain_offset` characters of its plain form."""
    offset = plain_offset
    for code in _FORMATTING.finditer(text):
        if code.start() >= offset:
            break
        offset += len(code[0])
    return offset
