"""What a caller can ask of the simplifier, checked for range and for contradictions."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypedDict

from textaccess.errors import UsageError
from textaccess.simplify.levels import DELETION_BELOW, LEVELS
from textaccess.simplify.tokens import CONTROL_NAMES, Controls, checked_controls

EDITS = ("split", "delete", "paraphrase", "auto")
MAX_CANDIDATES = 64
GRADES = (0, 20)


class Options(TypedDict, total=False):
    """The keyword arguments of `Simplifier`'s methods. They mean what `ta simplify`'s flags do."""

    nb_chars: float | None
    lev_sim: float | None
    word_rank: float | None
    dep_depth: float | None
    copy: float | None
    level: str
    keep: Iterable[str]
    ner: bool
    tagger: str
    guard: bool
    edit: str | None
    strict: bool
    grade: float | None
    candidates: int | None
    nbest: int | None
    seed: int


@dataclass(frozen=True)
class Request:
    asked: Controls
    level: str
    edit: str | None
    strict: bool
    grade: float | None
    candidates: int | None
    nbest: int | None
    seed: int

    @property
    def parses(self) -> bool:
        """Whether it needs spaCy's model."""
        return self.edit not in (None, "paraphrase") or self.strict or self.grade is not None

    @property
    def chooses(self) -> bool:
        """Whether it needs several candidates for each sentence."""
        return self.parses or max(self.candidates or 1, self.nbest or 1) > 1

    def check(self, asked: Mapping[str, float]) -> None:
        """Raise if controls, given as options or as a line's tokens, contradict the rest."""
        length, keeps_wording = asked.get("nb_chars"), 1.0 in (asked.get("lev_sim"), asked.get("copy"))
        if self.grade is not None and asked:
            raise UsageError(f"--grade chooses the controls itself, so it cannot go with {_flag(next(iter(asked)))}")
        if self.edit == "delete" and length is not None and length >= 1:
            raise UsageError(f"--edit delete shortens, so it cannot go with --nb-chars {length:g}")
        if self.edit == "paraphrase" and length is not None and length < DELETION_BELOW:
            raise UsageError(f"--edit paraphrase deletes nothing, so it cannot go with --nb-chars {length:g}")
        if self.edit == "paraphrase" and keeps_wording:
            raise UsageError("--edit paraphrase rewords, so --copy and --lev-sim must be below 1")
        if asked.get("lev_sim") == 1 and (self.edit or asked.get("copy", 1) < 1):
            raise UsageError(f"--lev-sim 1 changes nothing, so it cannot go with {'--edit' if self.edit else '--copy'}")


def read_options(options: Options) -> Request:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    request = Request(
        checked_controls({name: options.get(name) for name in CONTROL_NAMES}),  # type: ignore[misc]
        options.get("level", "standard"),
        options.get("edit"),
        options.get("strict", False),
        options.get("grade"),
        options.get("candidates"),
        options.get("nbest"),
        options.get("seed", 0),
    )
    for name, value, choices in (("level", request.level, LEVELS), ("edit", request.edit or "auto", EDITS)):
        if value not in choices:
            raise UsageError(f"there is no {name} {value!r}; choose from {', '.join(choices)}")
    for name, number, (lowest, highest) in (
        ("grade", request.grade, GRADES),
        ("candidates", request.candidates, (1, MAX_CANDIDATES)),
        ("nbest", request.nbest, (1, MAX_CANDIDATES)),
    ):
        if number is not None and not lowest <= number <= highest:
            raise UsageError(f"--{name} must be from {lowest} to {highest}, not {number:g}")
    if request.candidates and (request.nbest or 1) > request.candidates:
        raise UsageError(f"--nbest {request.nbest} cannot be more than --candidates {request.candidates}")
    if request.strict and request.candidates == 1:
        raise UsageError("--strict chooses among several candidates, so it cannot go with --candidates 1")
    request.check(request.asked)
    return request


def _flag(control: str) -> str:
    return f"--{control.replace('_', '-')}"
