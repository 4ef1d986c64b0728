"""Load a pretrained encoder whose weights stay fixed."""

from typing import Any

from textaccess.errors import MissingError


def load_encoder(name: str, remedy: str) -> tuple[Any, Any]:
    """Its tokenizer and its model. Raises MissingError, with the `remedy`, if they cannot be had."""
    from transformers import AutoModel, AutoTokenizer
    from transformers.utils import logging

    logging.disable_progress_bar()
    logging.set_verbosity_error()
    try:
        return AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    except (OSError, ValueError) as error:
        raise MissingError(f"cannot load {name}; {remedy}") from error
