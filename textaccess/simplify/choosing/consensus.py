"""`--candidates`: choose the rewrite that the other candidates agree with most."""

from textaccess.simplify.choosing.pool import Pool
from textaccess.simplify.choosing.reward import Reward
from textaccess.simplify.edits.candidate import Candidate
from textaccess.simplify.recombining import recombined

# A new word or pair of words is doubted unless this share of the candidates has it.
WITNESS_SHARE = 0.3
# So many of the best candidates are each improved with the others' edits.
STARTS = 3
_REFUSED = 1000.0


def by_consensus(pool: Pool) -> list[Candidate]:
    """Best first. Rejected candidates have a vote too, and lend their sound edits to the winner."""
    source, drafts = pool.source, pool.drafts()
    if not drafts:
        return pool.sound()
    reward = Reward(source, drafts, witnesses=max(1, round(WITNESS_SHARE * len(drafts))))

    def worth(text: str) -> float:
        return reward(text) - _REFUSED * (not pool.passes(text))

    ranked = sorted(pool.sound(), key=lambda candidate: -worth(candidate.text))
    starts = [each.text for each in ranked[:STARTS]] or [source]
    best = max((recombined(source, start, drafts, worth) for start in starts), key=worth)
    if best not in (starts[0], source) and pool.passes(best):
        return [Candidate.neural(source, best), *(each for each in ranked if each.text != best)]
    return ranked
