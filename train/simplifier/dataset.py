"""From raw pairs to annotated examples, and the sentences held out for tuning."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NotRequired, TypedDict

from textaccess.corpora.testsets import load_test_set
from textaccess.errors import DataError
from textaccess.metrics.sari import corpus_sari
from textaccess.simplify.controls import DEFINITIONS, measure_pairs
from textaccess.simplify.guard.checks import FACT_CHECKS, find_faults
from textaccess.simplify.masking import mask_sides
from textaccess.simplify.taggers import load_tagger
from textaccess.simplify.tokens import quantize

from ..progress import bar, log
from .cleaning import NearCopies, clean_pair, rejection
from .pairs import NAMED, pair_source
from .rewrites import Rewrite, for_training, labelled_rewrites

MIN_REFERENCES_TO_RANK = 4
MANY_REFERENCES = ("asset", "turkcorpus")
CHUNK = 500
# Beside the model-labelled rewrites, this share of the other pairs is kept. They teach the far ends of the controls.
BESIDE_REWRITES = 0.2

# source -> corpus -> simplifications
Grouped = dict[str, dict[str, list[str]]]


class Example(TypedDict):
    source: str
    simple: str
    masked: list[str] | None  # both sides with placeholders, for the share of examples that is masked
    controls: dict[str, float]
    share: float
    is_exact: NotRequired[bool]  # the model reads exactly these controls, none left out
    always_told: NotRequired[list[str]]  # without these controls, the pair would mislead


def build_dataset(
    names: Sequence[str], held_out: int, mask_share: float, seed: int, rewrites: bool = False
) -> dict[str, Any]:
    """Return `examples`, and `tuning`: for each held-out source, its references by corpus."""
    rng = random.Random(seed)
    grouped, tuning = held_out_split(names, held_out, seed)
    # The test sentences are read only so that copies of them can be left out.
    tests = load_test_set("asset_test").sources if any(name in NAMED for name in names) else []
    reserved = NearCopies([*tuning, *tests])
    examples = _select(grouped, reserved, any(name in MANY_REFERENCES for name in names))
    if rewrites:
        examples = [each for each in examples if rng.random() < BESIDE_REWRITES]
        examples += _select_rewrites(for_training(list(labelled_rewrites(grouped))), reserved)
    if not examples:
        raise DataError("no pair is left after cleaning; the data needs English complex<TAB>simple lines")
    for start in bar(range(0, len(examples), CHUNK), "measuring controls"):
        chunk = examples[start : start + CHUNK]
        add_controls(chunk)
        _add_masks([example for example in chunk if rng.random() < mask_share])
    return {"examples": examples, "tuning": tuning}


def held_out_split(names: Sequence[str], count: int, seed: int) -> tuple[Grouped, Grouped]:
    """The pairs for training and those for tuning. Every recipe holds out the same sentences."""
    grouped = read_grouped(names)
    return grouped, _hold_out(grouped, count, random.Random(seed))


def read_grouped(names: Sequence[str]) -> Grouped:
    grouped: Grouped = defaultdict(lambda: defaultdict(list))
    for name in names:
        for pair in bar(pair_source(name).read(), f"reading {name}"):
            source, simple = clean_pair(*pair)
            grouped[source][name].append(simple)
    return grouped


def _hold_out(grouped: Grouped, count: int, rng: random.Random) -> Grouped:
    """Take tuning sentences out of `grouped`. Those with the most corpora behind them score most steadily."""
    if len(grouped) < 2 * count:
        raise DataError(f"{len(grouped)} source sentences are too few to hold {count} out; lower --held-out")
    sources = sorted(grouped)
    rng.shuffle(sources)
    sources.sort(key=lambda source: -sum(name in MANY_REFERENCES for name in grouped[source]))
    return {source: grouped.pop(source) for source in sources[:count]}


def _select(grouped: Grouped, reserved: NearCopies, use_shares: bool) -> list[Example]:
    examples = []
    dropped: Counter[str] = Counter()
    for source, by_corpus in bar(grouped.items(), "cleaning"):
        simples = [(simple, name) for name, own in by_corpus.items() for simple in own]
        agreement = _agreement(source, [simple for simple, _ in simples])
        is_reserved = source in reserved
        for simple, name in dict(reversed(simples)).items():
            if reason := "evaluation sentence" if is_reserved or simple in reserved else rejection(source, simple):
                dropped[reason] += 1
                continue
            controls = faithfulness(source, simple)
            if agreement:
                controls["agreement"] = agreement[simple]
            share = pair_source(name).share if use_shares else 1.0
            examples.append(Example(source=source, simple=simple, masked=None, controls=controls, share=share))
    log.info("kept %d pairs; dropped %s", len(examples), dict(dropped) or "none")
    return examples


def _select_rewrites(rewrites: Iterable[Rewrite], reserved: NearCopies) -> list[Example]:
    """They count as the references that are agreed on most, which is what the model is later asked for."""
    examples = []
    for kind, source, simple in bar(rewrites, "cleaning the rewrites"):
        if source not in reserved and not rejection(source, simple):
            controls = faithfulness(source, simple) | {"agreement": 1.0}
            example = Example(source=source, simple=simple, masked=None, controls=controls, share=1.0)
            examples.append(example | {"always_told": ["split", "lev_sim"]} if kind == "split" else example)
    log.info("kept %d model-labelled rewrites", len(examples))
    return examples


def faithfulness(source: str, simple: str) -> dict[str, float]:
    return {"faithful": float(not find_faults(source, simple, checks=FACT_CHECKS))}


def _agreement(source: str, simples: list[str]) -> dict[str, float]:
    """Rank a source's simplifications from 0 to 1 by their SARI against the others."""
    if len(simples) < MIN_REFERENCES_TO_RANK:
        return {}
    scores = [
        corpus_sari([source], [simple], [simples[:at] + simples[at + 1 :]]).sari for at, simple in enumerate(simples)
    ]
    ranked = sorted(zip(scores, simples, strict=True))
    return {simple: quantize(rank / (len(simples) - 1)) for rank, (_, simple) in enumerate(ranked)}


def add_controls(examples: list[Example]) -> None:
    measured = measure_pairs([(example["source"], example["simple"]) for example in examples], DEFINITIONS)
    for example, controls in zip(examples, measured, strict=True):
        example["controls"] |= {name: quantize(max(value, 0)) for name, value in controls.items()}


def _add_masks(examples: list[Example]) -> None:
    tagged = load_tagger()([example["source"] for example in examples])
    for example, spans in zip(examples, tagged, strict=True):
        example["masked"] = mask_sides([example["source"], example["simple"]], [spans, []])[0]
