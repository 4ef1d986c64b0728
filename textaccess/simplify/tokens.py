"""Controls as users write them: their ranges, and tokens such as `<NbChars_0.80>`."""

import math
import re
from collections.abc import Mapping

from textaccess.errors import UsageError

Controls = dict[str, float]

STEP = 0.05
CAP = 2.0
TOKEN_NAMES = {
    "nb_chars": "NbChars",
    "lev_sim": "LevSim",
    "word_rank": "WordRank",
    "dep_depth": "DepTreeDepth",
}
# `copy` is an option only, and has no token.
CONTROL_NAMES = TOKEN_NAMES | {"copy": "Copy"}

_CONTROL_OF_TOKEN = {token.lower(): name for name, token in TOKEN_NAMES.items()}
_TOKEN = rf"<({'|'.join(TOKEN_NAMES.values())})_(-?[0-9]*\.?[0-9]+)>"
_LEADING_TOKENS = re.compile(rf"(?:{_TOKEN} ?)*", re.IGNORECASE | re.ASCII)


def quantize(value: float) -> float:
    """Round to the nearest step, and cap."""
    return round(min(math.floor(value / STEP + 0.5 + 1e-9) * STEP, CAP), 2)


def within_range(name: str, value: float) -> float:
    """The nearest step that the control has."""
    return quantize(min(max(value, 0), _highest(name)))


def _highest(name: str) -> float:
    return 1.0 if name in ("lev_sim", "copy") else CAP


def checked_controls(asked: Mapping[str, float | None]) -> Controls:
    """Drop the controls that were not given, and round the others to a step."""
    controls = {}
    for name, value in asked.items():
        if value is None:
            continue
        if not 0 <= value <= _highest(name):
            raise UsageError(f"{CONTROL_NAMES[name]} must be from 0 to {_highest(name):g}, not {value:g}")
        controls[name] = quantize(value)
    return controls


def format_tokens(controls: Mapping[str, float]) -> str:
    """The tokens to put before a sentence, each followed by a space."""
    return "".join(f"<{token}_{controls[name]:.2f}> " for name, token in TOKEN_NAMES.items() if name in controls)


def split_control_tokens(text: str) -> tuple[str, str]:
    """Cut a line into its leading control tokens and the rest."""
    match = _LEADING_TOKENS.match(text)
    end = match.end() if match else 0
    return text[:end], text[end:]


def parse_tokens(tokens: str) -> Controls:
    found = re.findall(_TOKEN, tokens, re.IGNORECASE | re.ASCII)
    return checked_controls({_CONTROL_OF_TOKEN[token.lower()]: float(value) for token, value in found})
