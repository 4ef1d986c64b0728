"""How recipes tell their caller what they are doing."""

import logging
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")

log = logging.getLogger("textaccess.train")


def bar(items: Iterable[T], label: str, total: int | None = None, initial: int = 0) -> Iterable[T]:
    """A progress bar on standard error, if that is a terminal."""
    return tqdm(items, desc=label, total=total, initial=initial, disable=None, leave=False)
