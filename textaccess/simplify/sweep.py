"""Sweep a simplifier's controls, and measure what comes of each value (thesis, section 2.5)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from textaccess.errors import DataError
from textaccess.simplify.controls import measure_pairs
from textaccess.simplify.guard.checks import find_faults
from textaccess.simplify.guard.names import check_names
from textaccess.simplify.simplifier import Simplification, Simplifier
from textaccess.simplify.tokens import quantize, split_control_tokens
from textaccess.simplify.words import STOP_WORDS, lower_words

USUAL_VALUES = {
    "nb_chars": (0.5, 0.75, 1.0),
    "lev_sim": (0.5, 0.75, 0.9),
    "word_rank": (0.5, 0.75, 1.0),
    "dep_depth": (0.5, 0.75, 1.0),
    "copy": (0.6, 0.7, 0.8, 0.9),
}
MIN_CUT_WORDS = 2


@dataclass(frozen=True)
class Trial:
    """The outputs at one value of one control, or with no control at the model's defaults. Rates are in percent."""

    control: str | None
    asked: float | None
    measured: dict[str, list[float]]  # attribute -> its value in each output
    truncated: float
    lost_names: float
    unchanged: float

    def summary(self) -> dict[str, Any]:
        """`error` is the mean distance of an output's value from the one asked for."""
        error = None
        if self.control is not None and self.asked is not None:
            error = fmean(abs(value - self.asked) for value in self.measured[self.control])
        return {
            "control": self.control,
            "asked": self.asked,
            "error": error,
            "achieved": {name: fmean(values) for name, values in self.measured.items()},
            "truncated": self.truncated,
            "lost_names": self.lost_names,
            "unchanged": self.unchanged,
            "n": len(next(iter(self.measured.values()))),
        }


class Sweep:
    """Runs trials on the same sources. `options` go to `Simplifier.simplify_batch`."""

    def __init__(
        self, simplifier: Simplifier, sources: Iterable[str], attributes: Sequence[str], **options: Any
    ) -> None:
        self._simplifier, self._attributes, self._options = simplifier, attributes, options
        # A line's own tokens would overrule the value being tried.
        self._sources = [split_control_tokens(source)[1] for source in sources]

    def check(self, control: str, value: float) -> None:
        """Raises UsageError if the value is out of range, or the model was not taught the control."""
        self._simplify([""], control, value)

    def run(self, control: str | None = None, value: float | None = None) -> Trial:
        """Lines that are not prose are left out."""
        measure_pairs([("It works.", "It works.")], self._attributes)  # a missing parser fails before decoding
        results = self._simplify(self._sources, control, value)
        pairs = [(result.source, result.text) for result in results if result.outcome != "skipped"]
        if not pairs:
            raise DataError("there is no sentence to simplify; give English prose, a sentence to a line")
        measured = measure_pairs(pairs, self._attributes)
        return Trial(
            control,
            None if value is None else quantize(value),
            {name: [each[name] for each in measured] for name in self._attributes},
            truncated=100 * fmean(is_truncated(*pair) for pair in pairs),
            lost_names=100 * fmean(loses_name(*pair) for pair in pairs),
            unchanged=100 * fmean(source == output for source, output in pairs),
        )

    def _simplify(self, texts: list[str], control: str | None, value: float | None) -> list[Simplification]:
        options: dict[str, Any] = {**self._options, control: value} if control else self._options
        return self._simplifier.simplify_batch(texts, **options)


def is_truncated(source: str, output: str) -> bool:
    """Whether the output stops at one of the source's words, and lacks most of the content that came after it."""
    before, after = lower_words(source), lower_words(output)
    if not after or after[-1] not in before:
        return bool(before) and not after
    rest = set(before[len(before) - before[::-1].index(after[-1]) :]) - STOP_WORDS
    lost = rest.difference(after)
    return len(lost) >= MIN_CUT_WORDS and 2 * len(lost) > len(rest)


def loses_name(source: str, output: str) -> bool:
    return any(fault.dropped for fault in find_faults(source, output, checks=[check_names]))
