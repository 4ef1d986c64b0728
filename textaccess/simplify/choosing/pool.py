"""A sentence's candidates, from the rules and from the model, and which of them may be chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from textaccess.simplify.edits.candidate import Candidate
from textaccess.simplify.edits.generate import rule_candidates
from textaccess.simplify.rewriting import Attempts, Rewriter
from textaccess.simplify.tokens import Controls


@dataclass
class Pool:
    rewriter: Rewriter
    attempts: Attempts
    by_rule: list[Candidate] = field(default_factory=list)
    doubts: dict[str, float] = field(default_factory=dict)  # about the model's splits
    _verdicts: dict[str, bool] = field(default_factory=dict)

    @property
    def source(self) -> str:
        return self.attempts.job.source

    def passes(self, text: str) -> bool:
        if text not in self._verdicts:
            self._verdicts[text] = not self.rewriter.faults(self.attempts, text)
        return self._verdicts[text]

    def drafts(self) -> list[str]:
        """What the model wrote, sound or not. A sentence that needs care has only the safe edits of each."""
        written = self.attempts.candidates
        if not self.attempts.is_cautious:
            return list(written)
        return [self.rewriter.safely_edited(self.attempts, own) for own in (*([each] for each in written), written)]

    def sound(self) -> list[Candidate]:
        """The candidates that pass, each once. The source is none."""
        neural = (Candidate.neural(self.source, text) for text in self.drafts())
        distinct = {candidate.text: candidate for candidate in reversed([*self.by_rule, *neural])}
        return [each for text, each in reversed(distinct.items()) if text != self.source and self.passes(text)]


def draft(asked: Sequence[tuple[Pool, Controls]]) -> None:
    if asked:
        asked[0][0].rewriter.draft([(pool.attempts, controls) for pool, controls in asked])


def add_rule_candidates(pools: Sequence[Pool]) -> None:
    found = rule_candidates([pool.source for pool in pools], [pool.attempts.protected for pool in pools])
    for pool, own in zip(pools, found, strict=True):
        pool.by_rule = [each for each in own if pool.attempts.job.may_delete or not _drops_content(each)]


def _drops_content(candidate: Candidate) -> bool:
    return any(rule.startswith("delete:") and rule != "delete:modifier" for rule in candidate.rules)
