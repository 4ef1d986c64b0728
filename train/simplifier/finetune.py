"""The training loop. It saves often, and a resumed run gives what an unbroken one would."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, islice

import torch

from textaccess.errors import DataError
from textaccess.simplify.codec import Codec

from ..progress import bar, log
from ..runs import WorkFolder
from .batches import Encoded, epoch_batches
from .dataset import Example
from .network import Network
from .optimiser import Optimiser
from .settings import Settings

WARM_UP_SHARE = 0.03
SAVE_SECONDS = 120
REPORT_STEPS = 50


def checkpoint_steps(settings: Settings) -> list[int]:
    shares = range(1, settings.checkpoints + 1)
    return sorted({max(1, settings.steps * share // settings.checkpoints) for share in shares})


def finetune(network: Network, codec: Codec, examples: Sequence[Example], settings: Settings, work: WorkFolder) -> None:
    """Train to the last step, leaving `step-N` in the work folder for each of `checkpoint_steps`."""
    optimiser = Optimiser(network)
    if done := optimiser.resume(work):
        log.info("resuming after step %d of %d", done, settings.steps)

    network.train()
    losses: list[float] = []
    saved_at = time.monotonic()
    batches = islice(_endless_batches(examples, codec, settings), done, settings.steps)
    for step, batch in enumerate(bar(batches, "fine-tuning", settings.steps, done), done + 1):
        torch.manual_seed(settings.seed * 1_000_003 + step)
        warm_up = step / max(1.0, WARM_UP_SHARE * settings.steps)
        rate = settings.learning_rate * min(warm_up, 1 - (step - 1) / settings.steps)
        losses.append(optimiser.step(partial(network.loss, batch), rate))
        if step % REPORT_STEPS == 0 or step == settings.steps:
            log.info("step %d of %d: loss %.3f", step, settings.steps, sum(losses) / len(losses))
            losses.clear()
        is_checkpoint = step in checkpoint_steps(settings)
        if is_checkpoint:
            work.save(f"step-{step}", network.trained_state())
        if is_checkpoint or time.monotonic() - saved_at > SAVE_SECONDS:
            optimiser.save(work, step)
            saved_at = time.monotonic()


def _endless_batches(examples: Sequence[Example], codec: Codec, settings: Settings) -> Iterator[list[Encoded]]:
    for epoch in count():
        batches = epoch_batches(examples, codec, settings.batch_size, f"{settings.seed}/{epoch}")
        if not batches:
            raise DataError("every pair has a simple side that the base model's vocabulary cannot write")
        yield from batches
