"""One way to rewrite a sentence, and how it came about."""

from dataclasses import dataclass, field

from textaccess.sentences import count_sentences

NEURAL = "neural"
# The model does not say what it meant to do, so a rewrite shorter than this counts as a deletion.
NEURAL_DELETION_RATIO = 0.8


@dataclass(frozen=True)
class Candidate:
    """`rules` has a name for each application, such as "split:relative" or "delete:brackets"."""

    text: str
    rules: tuple[str, ...]
    splits: bool = False  # it has more sentences than its source
    deletes: bool = False  # content was left out on purpose
    is_guess: bool = field(default=False, compare=False)  # by a rule that is tried only where the surer ones fail

    @classmethod
    def neural(cls, source: str, text: str, base: "Candidate | None" = None) -> "Candidate":
        """The model's rewrite of `source`, or of the candidate `base` that rules made from `source`."""
        deletes = bool(base and base.deletes) or len(text) < NEURAL_DELETION_RATIO * len(source)
        rules = (*(base.rules if base else ()), NEURAL)
        return cls(text, rules, count_sentences(text) > count_sentences(source), deletes)
