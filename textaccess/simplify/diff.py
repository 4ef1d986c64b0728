"""The changes between two texts, word by word."""

import re
from difflib import SequenceMatcher

_PLAIN = ("[-{}-]", "{{+{}+}}")
_COLOURED = ("\x1b[31m[-{}-]\x1b[0m", "\x1b[32m{{+{}+}}\x1b[0m")


def word_diff(old: str, new: str, colour: bool = False) -> str:
    """Mark removed words as `[-word-]` and added ones as `{+word+}`, as git does."""
    if old == new:
        return old
    # A word takes the space before it along, so that spaces alone never count as common text.
    before, after = (re.findall(r"\s*(?:\w+(?:['’.,-]\w+)*|\S)|\s+", text) for text in (old, new))
    parts = []
    for change, old_start, old_end, new_start, new_end in SequenceMatcher(
        None, before, after, autojunk=False
    ).get_opcodes():
        sides = "".join(before[old_start:old_end]), "".join(after[new_start:new_end])
        if change == "equal":
            parts.append(sides[0])
            continue
        space = " " if all(side.startswith(" ") for side in sides if side) and change == "replace" else ""
        marks = _COLOURED if colour else _PLAIN
        parts += [space, *(mark.format(side[len(space) :]) for mark, side in zip(marks, sides, strict=True) if side)]
    return "".join(parts)
