"""Words that the model-labelled rewrites put in place of others. `train/swaps.py` builds the file."""

import gzip
import json
from functools import cache
from pathlib import Path

SWAPS_FILE = Path(__file__).parents[1] / "data" / "swaps.json.gz"


@cache
def _swaps() -> dict[str, str]:
    return json.loads(gzip.decompress(SWAPS_FILE.read_bytes()))


def is_attested(old: str, new: str) -> bool:
    """Both are lemmas."""
    return f" {new} " in f" {_swaps().get(old, '')} "
