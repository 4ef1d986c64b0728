"""Every score of a simplification system, as `ta eval-sari` reports them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from textaccess.metrics.bleu import bleu
from textaccess.metrics.edits import edit_statistics
from textaccess.metrics.readability import fkgl
from textaccess.metrics.sari import corpus_sari, count_corpus, score_counts
from textaccess.metrics.signature import signature
from textaccess.metrics.significance import PairedTest, paired_bootstrap


@dataclass(frozen=True)
class SimplificationScores:
    """docs/scoring.md defines the fields."""

    sari: float
    add: float
    keep: float
    delete: float
    bleu: float
    fkgl: float
    slen: float
    olen: float
    cr: float
    split: float
    self_bleu: float
    new: float
    eq: float
    signature: str


def score_simplifications(
    sources: Sequence[str],
    outputs: Sequence[str],
    references: Sequence[Sequence[str]],
    variant: str = "easse",
) -> SimplificationScores:
    """Score `outputs`. `references[i]` holds all the simplifications of `sources[i]`."""
    sari = corpus_sari(sources, outputs, references, variant)
    counts = {len(own) for own in references}
    return SimplificationScores(
        **asdict(sari),
        bleu=bleu(outputs, references),
        fkgl=fkgl(outputs),
        **edit_statistics(sources, outputs),
        signature=signature(
            nrefs=counts.pop() if len(counts) == 1 else "var",
            variant=variant,
            case="mixed" if variant == "legacy" else "lc",
            tok="13a",
        ),
    )


def compare_sari(
    sources: Sequence[str],
    systems: tuple[Sequence[str], Sequence[str]],
    references: Sequence[Sequence[str]],
    variant: str,
    samples: int,
    seed: int,
) -> PairedTest:
    """Test the first system's SARI against the second's."""
    system, baseline = (count_corpus(sources, outputs, references, variant) for outputs in systems)
    return paired_bootstrap(system, baseline, lambda counts: score_counts(counts, variant).sari, samples, seed)
