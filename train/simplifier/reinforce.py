"""Train the model on its own mistakes, in rounds. A resumed run gives what an unbroken one would."""

import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from textaccess.simplify.codec import Codec
from textaccess.simplify.edits.generate import rule_candidates
from textaccess.simplify.tokens import Controls

from ..progress import bar, log
from ..runs import WorkFolder, tune_cpu
from .batches import Encoded, encode_example
from .convert import convert
from .dataset import Example, Grouped
from .lessons import Lesson, practise
from .network import Network
from .optimiser import Optimiser
from .sampling import Sampler
from .settings import Settings

ROUND_SENTENCES = 400
REFERENCED_SHARE = 0.6
LESSONS_A_STEP = 16
# People's pairs beside the lessons keep the other controls working.
PAIRS_A_STEP = 6
RATE_SHARE = 0.3  # of the fine-tuning rate
# How hard the worse rewrite is pushed down, and how soon that stops once the better one is the likelier.
CONTRAST_WEIGHT = 1.5
CONTRAST_SHARPNESS = 0.3
CHECKPOINT_ROUNDS = 4

# A better rewrite, and perhaps a worse one.
Contrast = tuple[Encoded, Encoded | None]


def checkpoint_rounds(settings: Settings) -> list[int]:
    """Only late rounds compete: the rate has fallen by then."""
    return sorted(range(settings.reward_rounds, 0, -CHECKPOINT_ROUNDS)[:3])


def reinforce(
    network: Network,
    base: Path,
    examples: Sequence[Example],
    referenced: Grouped,
    unreferenced: Sequence[str],
    told: Controls,
    settings: Settings,
    work: WorkFolder,
    threads: int,
) -> None:
    """Leave `round-N` in the work folder for each of `checkpoint_rounds`."""
    codec, device, folder = network.codec, network.added.device, work.path / "converted"
    optimiser = Optimiser(network)
    done = optimiser.resume(work)
    for number in bar(range(done + 1, settings.reward_rounds + 1), "practising", settings.reward_rounds, done):
        rng = random.Random(f"{settings.seed}/round/{number}")
        share = round(ROUND_SENTENCES * REFERENCED_SHARE)
        sources = _turn(sorted(referenced), share, number) + _turn(unreferenced, ROUND_SENTENCES - share, number)
        tasks = [(each, referenced.get(each, {}), own) for each, own in zip(sources, _splits(sources), strict=True)]
        convert(network, base, folder)
        sampler = Sampler(folder, rng.getrandbits(31), device.type, threads)
        lessons = practise(sampler, tasks, told, rng)
        del sampler
        tune_cpu(threads)  # CTranslate2 has changed the thread count that it shares with torch
        rate = (
            RATE_SHARE * settings.learning_rate * min(1, number / 2, 1.5 * (1 - (number - 1) / settings.reward_rounds))
        )
        for batch in _batches(lessons, codec, rng):
            drawn = rng.choices(examples, [example["share"] for example in examples], k=PAIRS_A_STEP)
            pairs = [pair for example in drawn if (pair := encode_example(example, codec, rng))]
            optimiser.step(partial(_loss, network, batch, pairs), rate)
        log.info(
            "round %d of %d: %d of %d tries could be better", number, settings.reward_rounds, len(lessons), len(sources)
        )
        if number in checkpoint_rounds(settings):
            work.save(f"round-{number}", network.trained_state())
        optimiser.save(work, number)


def _turn(sentences: Sequence[str], count: int, number: int) -> list[str]:
    """A round's sentences. None comes again before all have had their turn."""
    order = random.Random(0).sample(sentences, len(sentences))
    return [order[(number * count + at) % len(order)] for at in range(min(count, len(order)))]


def _splits(sources: Sequence[str]) -> list[list[str]]:
    return [[each.text for each in own if each.splits and not each.deletes] for own in rule_candidates(sources)]


def _batches(lessons: Sequence[Lesson], codec: Codec, rng: random.Random) -> list[list[Contrast]]:
    by_length = sorted(lessons, key=lambda lesson: len(lesson.source))
    encoded = [contrast for lesson in by_length if (contrast := _encoded(lesson, codec, rng.random()))]
    batches = [encoded[at : at + LESSONS_A_STEP] for at in range(0, len(encoded), LESSONS_A_STEP)]
    return rng.sample(batches, len(batches))


def _encoded(lesson: Lesson, codec: Codec, seed: float) -> Contrast | None:
    def encode(text: str) -> Encoded | None:
        example = Example(
            source=lesson.source, simple=text, masked=None, controls=lesson.controls, share=1, is_exact=True
        )
        # One seed gives both sides the same stand-ins.
        return encode_example(example, codec, random.Random(seed), keeps_terms=False)

    better = encode(lesson.better)
    return (better, encode(lesson.worse) if lesson.worse else None) if better else None


def _loss(network: Network, lessons: list[Contrast], pairs: list[Encoded]) -> Tensor:
    contrasted = [at for at, (_, worse) in enumerate(lessons) if worse]
    rows = [better for better, _ in lessons] + [worse for _, worse in lessons if worse]
    lengths = [len(target) for _, target in rows]
    surprise = torch.stack([each.sum() for each in network(rows).split(lengths)])
    better, worse = surprise[: len(lessons)], surprise[len(lessons) :]
    contrast = functional.softplus(better[contrasted] - worse, beta=CONTRAST_SHARPNESS)
    total = better.sum() + CONTRAST_WEIGHT * contrast.sum() + (network(pairs).sum() if pairs else 0)
    return total / sum(lengths[: len(lessons)])
