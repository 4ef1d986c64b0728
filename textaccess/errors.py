"""What the library raises. Each class has the exit status that `ta` gives it."""

import importlib.util
from collections.abc import Iterable
from itertools import islice

MAX_LISTED = 8


class TextAccessError(Exception):
    """A failure whose message names the cause and the remedy."""

    exit_status = 3


class UsageError(TextAccessError, ValueError):
    """An argument is out of range, or contradicts another."""

    exit_status = 2


class DataError(TextAccessError, ValueError):
    """The input cannot be used as it is."""

    exit_status = 3


class MissingError(TextAccessError, RuntimeError):
    """A model, corpus, device or extra is missing or damaged."""

    exit_status = 4


def first_few(items: Iterable[object]) -> str:
    """A list for a message, which stays short however many items there are."""
    shown = list(map(str, islice(items, MAX_LISTED + 1)))
    return ", ".join(shown if len(shown) <= MAX_LISTED else [*shown[:MAX_LISTED], "..."])


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def require_extra(extra: str, *modules: str) -> None:
    """Fail before long work starts if one of an extra's modules is not installed."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise MissingError(f"this needs {module}; install it with: pip install 'textaccess[{extra}]'")
