"""One sentence on its way through the model, and what a rewrite of it must satisfy."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from textaccess.sentences import count_sentences
from textaccess.simplify.guard.checks import find_faults
from textaccess.simplify.guard.comparison import Fault
from textaccess.simplify.placeholders import unmask_entities
from textaccess.simplify.tokens import Controls

_GENDERED = re.compile(r"(?i)\b(?:he|him|his|she|her)\b")


class Shape(NamedTuple):
    """What an edit demands of a rewrite. It holds with or without the guard."""

    splits: bool | None = None
    shortest: float = 0.0  # as a ratio to the source's length
    longest: float = inf

    def faults(self, source: str, text: str) -> Iterator[Fault]:
        if self.splits is not None and (count_sentences(text) > count_sentences(source)) != self.splits:
            yield Fault("edit", "does not split" if self.splits else "splits")
        if not self.shortest <= len(text) / len(source) <= self.longest:
            yield Fault("edit", f"is {len(text) / len(source):.0%} as long")


EDIT_SHAPES = {
    "split": Shape(splits=True),
    "delete": Shape(splits=False, longest=0.95),
    "paraphrase": Shape(splits=False, shortest=0.8, longest=1.2),
    "auto": Shape(),
}


@dataclass
class Job:
    source: str
    controls: Controls
    entities: Mapping[str, str]
    may_delete: bool
    text: str = ""
    outcome: str = "unchanged"
    warnings: list[str] = field(default_factory=list)
    shape: Shape = field(default_factory=Shape)
    targets: Controls = field(default_factory=dict)  # what `--strict` measures against
    safe_edits_only: bool = False
    rules: tuple[str, ...] = ()
    runners_up: list[str] = field(default_factory=list)

    def accept(self, text: str) -> None:
        self.text, self.outcome = text, "unchanged" if text == self.source else "simplified"

    def give_up(self, outcome: str, reason: str) -> None:
        self.text, self.outcome = self.source, outcome
        self.warnings.append(f"{outcome}: {reason}")

    def unmasked(self, text: str) -> str:
        return unmask_entities(text, self.entities) if self.entities else text

    def betrayals(self, text: str, protected: Sequence[str], keep: Sequence[re.Pattern[str]]) -> list[Fault]:
        """The guard's verdict on a rewrite. `protected` holds the spans that must come out exactly."""
        source, rewrite = self.unmasked(self.source), self.unmasked(text)
        faults = []
        for span in protected:
            whole = rf"(?<![^\W_]){re.escape(span)}(?![^\W_])"
            before, after = (len(re.findall(whole, side)) for side in (self.source, text))
            # An entity, like any name, may be said once instead of twice.
            may_lose = span in self.entities and (self.may_delete or after > 0)
            if after > before + 1 or (after < before and not may_lose):
                faults.append(Fault("protected", f"{'repeats' if after > before else 'loses'} {self.unmasked(span)}"))
        # A term that lies across the edge of a masked entity has no stand-in to protect it.
        terms = (match[0] for pattern in keep for match in pattern.finditer(source))
        faults += [Fault("protected", f"loses {term}") for term in terms if term not in rewrite]
        if "PERSON@" in self.source and _GENDERED.search(text) and not _GENDERED.search(self.source):
            faults.append(Fault("party", "guesses a pronoun for a masked name"))
        return list(dict.fromkeys(faults)) or find_faults(source, rewrite, self.may_delete)
