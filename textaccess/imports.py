"""Import a library without the heavy ones that it loads only because they are installed."""

import importlib
import sys
from types import ModuleType


def import_without(name: str, *unwanted: str) -> ModuleType:
    """spaCy and CTranslate2 import torch if they find it, which costs seconds and 300 MB.

    They stay without their torch support for the rest of the process, so only `ta` itself calls
    this: a program that uses the library may want that support.
    """
    hidden = [module for module in unwanted if module not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        return importlib.import_module(name)
    finally:
        for module in hidden:
            del sys.modules[module]


def leave_empty(name: str) -> None:
    """Make later imports of a module cost nothing. As above, this is for `ta` alone."""
    sys.modules.setdefault(name, ModuleType(name))
