"""Simplify English prose, split chat logs into threads, and score both.

The names exported here are the public interface. Each is imported when it is first used.
"""

import importlib
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from textaccess.errors import DataError, MissingError, TextAccessError, UsageError
    from textaccess.metrics.simplification import SimplificationScores, score_simplifications
    from textaccess.simplify.controls import measure_controls
    from textaccess.simplify.masking import Masked, mask_entities
    from textaccess.simplify.placeholders import unmask_entities
    from textaccess.simplify.simplifier import Simplification, Simplifier

__all__ = [
    "DataError",
    "Masked",
    "MissingError",
    "Simplification",
    "SimplificationScores",
    "Simplifier",
    "TextAccessError",
    "UsageError",
    "mask_entities",
    "measure_controls",
    "score_simplifications",
    "unmask_entities",
]

_HOMES = {
    "errors": ("DataError", "MissingError", "TextAccessError", "UsageError"),
    "metrics.simplification": ("SimplificationScores", "score_simplifications"),
    "simplify.controls": ("measure_controls",),
    "simplify.masking": ("Masked", "mask_entities"),
    "simplify.placeholders": ("unmask_entities",),
    "simplify.simplifier": ("Simplification", "Simplifier"),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"textaccess.{module}"), name)
    raise AttributeError(f"module 'textaccess' has no attribute {name!r}")
