"""The names of logs, from the names of their files."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from textaccess.chat.message import UNNAMED_LOG
from textaccess.io.sources import STDIN, PathLike

_ENDINGS = re.compile(
    r"(?:\.(?:ascii|raw|tok|annotation|links|clusters|graphs))?(?:\.(?:txt|log|weechatlog|jsonl?|csv|tsv|vtt|zip))?"
    r"(?:\.(?:gz|bz2|xz))?$",
    re.IGNORECASE,
)


def log_name(path: PathLike) -> str:
    name = Path(os.path.abspath(path)).name
    return UNNAMED_LOG if path == STDIN else _ENDINGS.sub("", name, count=1) or name


def log_names(paths: Sequence[PathLike]) -> list[str]:
    """Name each log, with as much of its folder as keeps it apart from the others."""
    names = [log_name(path) for path in paths]
    folders = [list(Path(os.path.abspath(path)).parent.parts[1:]) for path in paths]
    while True:
        homes: dict[str, set[tuple[str, ...]]] = {}
        for name, folder in zip(names, folders, strict=True):
            homes.setdefault(name, set()).add(tuple(folder))
        clashing = [at for at, name in enumerate(names) if len(homes[name]) > 1 and folders[at]]
        if not clashing:
            break
        for at in clashing:
            names[at] = f"{folders[at].pop()}/{names[at]}"
    # What still clashes lies in one folder, such as a.log and a.txt.
    seen: Counter[str] = Counter()
    for at, name in enumerate(names):
        seen[name] += 1
        names[at] = name if seen[name] == 1 else f"{name}~{seen[name]}"
    return names
