"""The pairs that every variant trains on, cleaned, measured and masked once."""

from collections.abc import Sequence
from functools import cached_property

from textaccess.corpora.testsets import ReferenceSet
from textaccess.errors import DataError
from textaccess.models.spacy_model import load_pipeline
from textaccess.simplify.controls import measure_pairs
from textaccess.simplify.masking import mask_sides
from textaccess.simplify.taggers import Tagger, load_tagger
from textaccess.simplify.tokens import quantize

from ..progress import bar, log
from ..runs import WorkFolder
from ..simplifier.cleaning import NearCopies, detokenize
from ..simplifier.dataset import CHUNK, Example, build_dataset
from .variant import Variant

ReferenceSets = dict[str, ReferenceSet]


class TrainingData:
    """`held_out` of the data's sources are set aside. No pair is a near copy of those, or of the `reserved`."""

    def __init__(
        self, names: Sequence[str], tagger: str, seed: int, work: WorkFolder, held_out: int, reserved: Sequence[str]
    ) -> None:
        self.names, self.tagger_name, self._work = names, tagger, work
        self.tagger: Tagger = load_tagger(tagger)
        self._dataset = work.stage("dataset", lambda: _build(names, held_out, reserved, seed))

    def held_out(self) -> ReferenceSets:
        tuning = self._dataset["tuning"]
        references = [[simple for own in by_corpus.values() for simple in own] for by_corpus in tuning.values()]
        return {"held_out": ReferenceSet(list(tuning), references)}

    def examples(self, variant: Variant) -> list[Example]:
        """Each has all its controls. The variant's codec leaves out those that the model is not to read."""
        return self._masked if variant.ner else self._dataset["examples"]

    @cached_property
    def _masked(self) -> list[Example]:
        return self._work.stage("masked", lambda: _mask(self._dataset["examples"], self.tagger))


def _build(names: Sequence[str], held_out: int, reserved: Sequence[str], seed: int) -> dict:
    load_pipeline("tok2vec", "parser")  # if it cannot be had, say so before the cleaning
    dataset = build_dataset(names, held_out, 0.0, seed)
    copies = NearCopies(map(detokenize, reserved))
    kept = [each for each in dataset["examples"] if each["source"] not in copies and each["simple"] not in copies]
    if not kept:
        raise DataError("every pair repeats a sentence that is scored; score fewer with --valid-sentences")
    if dropped := len(dataset["examples"]) - len(kept):
        log.info("kept %d pairs; dropped %d more that repeat a scored sentence", len(kept), dropped)
    return dataset | {"examples": [each | {"is_exact": True} for each in kept]}


def _mask(examples: Sequence[Example], tagger: Tagger) -> list[Example]:
    """Word ranks are measured again, since they ignore masked entities (section 2.6.1)."""
    masked: list[Example] = []
    for start in bar(range(0, len(examples), CHUNK), "masking"):
        chunk = examples[start : start + CHUNK]
        for example, spans in zip(chunk, tagger([each["source"] for each in chunk]), strict=True):
            source, simple = mask_sides([example["source"], example["simple"]], [spans, []])[0]
            rank = quantize(measure_pairs([(source, simple)], ["word_rank"])[0]["word_rank"])
            controls = example["controls"] | {"word_rank": rank}
            masked.append({**example, "masked": [source, simple], "controls": controls})
    return masked
