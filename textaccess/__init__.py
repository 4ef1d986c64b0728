"""Simplify English prose, split chat logs into threads, and score both.

The names exported here are the public interface. Each is imported when it is first used.
"""

import importlib
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from textaccess.chat.annotations import score_threads
    from textaccess.chat.disentangler import Disentangler
    from textaccess.chat.mentions import strip_mentions
    from textaccess.chat.message import Message
    from textaccess.chat.reader import read_chat
    from textaccess.errors import DataError, MissingError, TextAccessError, UsageError
    from textaccess.metrics.simplification import SimplificationScores, score_simplifications
    from textaccess.metrics.threads import ThreadScores
    from textaccess.simplify.controls import measure_controls
    from textaccess.simplify.lines import Simplification
    from textaccess.simplify.masking import Masked, mask_entities
    from textaccess.simplify.placeholders import unmask_entities
    from textaccess.simplify.simplifier import Simplifier

__all__ = [
    "DataError",
    "Disentangler",
    "Masked",
    "Message",
    "MissingError",
    "Simplification",
    "SimplificationScores",
    "Simplifier",
    "TextAccessError",
    "ThreadScores",
    "UsageError",
    "mask_entities",
    "measure_controls",
    "read_chat",
    "score_simplifications",
    "score_threads",
    "strip_mentions",
    "unmask_entities",
]

_HOMES = {
    "chat.annotations": ("score_threads",),
    "chat.disentangler": ("Disentangler",),
    "chat.mentions": ("strip_mentions",),
    "chat.message": ("Message",),
    "chat.reader": ("read_chat",),
    "metrics.threads": ("ThreadScores",),
    "errors": ("DataError", "MissingError", "TextAccessError", "UsageError"),
    "metrics.simplification": ("SimplificationScores", "score_simplifications"),
    "simplify.controls": ("measure_controls",),
    "simplify.masking": ("Masked", "mask_entities"),
    "simplify.placeholders": ("unmask_entities",),
    "simplify.lines": ("Simplification",),
    "simplify.simplifier": ("Simplifier",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"textaccess.{module}"), name)
    raise AttributeError(f"module 'textaccess' has no attribute {name!r}")
