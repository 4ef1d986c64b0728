"""The sets that the grid is scored on, and a cell's scores."""

from collections.abc import Sequence

from textaccess.corpora.testsets import ReferenceSet, load_test_set
from textaccess.metrics.edits import bleu
from textaccess.metrics.sari import count_corpus, score_counts
from textaccess.metrics.significance import Counts, paired_bootstrap
from textaccess.simplify.taggers import Tagger

from ..variants.decoding import Outputs, outputs_for

CORPORA = ("asset", "turkcorpus")
BOOTSTRAP_SAMPLES = 1000
BOOTSTRAP_SEED = 12345


def load_split(split: str, first: int | None = None) -> dict[str, ReferenceSet]:
    sets = {f"{corpus}_{split}": load_test_set(f"{corpus}_{split}") for corpus in CORPORA}
    return {name: ReferenceSet(each.sources[:first], each.references[:first]) for name, each in sets.items()}


class Scorer:
    """Scores cells on one set, each against a cell that came before it."""

    def __init__(self, references: ReferenceSet, tagger: Tagger) -> None:
        self._sources, self._references = references.sources, references.references
        self._entities = [
            {source[span.start : span.end].lower() for span in spans}
            for source, spans in zip(self._sources, tagger(self._sources), strict=True)
        ]
        self._counts: dict[str, Counts] = {}

    def score(self, cell: str, outputs: Outputs, baseline: str | None) -> dict[str, float]:
        texts = outputs_for(self._sources, outputs)
        counts = self._counts[cell] = count_corpus(self._sources, texts, self._references, "easse")
        scores = {
            "bleu": bleu(texts, self._references),
            "sari": _sari(counts.sum(axis=0)),
            "entities_kept": self._entities_kept(texts),
            "unchanged": 100
            * sum(text == source for text, source in zip(texts, self._sources, strict=True))
            / len(texts),
            "no_output": sum(outputs[source] is None for source in self._sources),
        }
        if baseline in self._counts:
            test = paired_bootstrap(counts, self._counts[baseline], _sari, BOOTSTRAP_SAMPLES, BOOTSTRAP_SEED)
            scores |= {"gain": test.difference, "gain_low": test.low, "gain_high": test.high}
        return scores

    def _entities_kept(self, texts: Sequence[str]) -> float:
        """The percentage of the sources' entities that the outputs repeat to the letter, in any case."""
        kept = [entity in text.lower() for text, own in zip(texts, self._entities, strict=True) for entity in own]
        return 100 * sum(kept) / len(kept) if kept else 100.0


def _sari(counts: Counts) -> float:
    return score_counts(counts, "easse").sari
