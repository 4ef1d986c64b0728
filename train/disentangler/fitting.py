"""Train one network, stopping early on the dev logs. A resumed run gives what an unbroken one would."""

import copy
import math
import random
from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from textaccess.chat.linker.features import Floats, Inputs
from textaccess.chat.linker.workers import Network

from ..progress import bar, log
from ..runs import WorkFolder, has_bfloat16
from .copies import Draw
from .examples import RUN_MESSAGES, Examples, collate, on_device
from .loss import distance_weights, link_losses
from .settings import Settings

WEIGHT_DECAY = 0.05
WARM_UP_EPOCHS = 0.3
AVERAGED_EPOCHS = 0.7  # how far back the running average of the weights reaches


def as_function(linker: nn.Module) -> Network:
    device = next(linker.parameters()).device

    def score(inputs: Inputs) -> Floats:
        with (
            torch.inference_mode(),
            torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)),
        ):
            return linker.eval()(**on_device(inputs, device)).cpu().numpy()

    return score


def dev_loss(linker: nn.Module, dev: Sequence[Examples], thread_share: float) -> float:
    score = as_function(linker)
    losses = []
    for each in dev:
        if each.is_parent.any():
            scores, is_parent, in_thread = map(torch.from_numpy, (score(each.inputs), each.is_parent, each.in_thread))
            losses.append(link_losses(scores, is_parent, in_thread, thread_share=thread_share))
    return float(torch.cat(losses).mean())


def fit(
    name: str,
    linker: nn.Module,
    draw_examples: Draw,
    dev: Sequence[Examples],
    settings: Settings,
    work: WorkFolder,
) -> None:
    """Leave in `linker` the averaged weights of its best epoch, or its own if no epoch was better."""
    average = copy.deepcopy(linker).requires_grad_(False)
    optimizer = torch.optim.AdamW(linker.parameters(), betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY, fused=True)
    parts = {"linker": linker, "average": average, "optimizer": optimizer}
    state = work.load(name) or {
        "epoch": 0,
        "best_epoch": 0,
        "loss": dev_loss(linker, dev, settings.thread_loss),
        "best": copy.deepcopy(linker.state_dict()),
    }
    for part in parts.keys() & state.keys():
        parts[part].load_state_dict(state[part])
    if state["epoch"]:
        log.info("%s network: resuming after epoch %d", name, state["epoch"])

    while state["epoch"] < min(settings.epochs, state["best_epoch"] + settings.patience):
        rng = random.Random(f"{settings.seed}/{name}/{state['epoch']}")
        torch.manual_seed(rng.getrandbits(32))
        runs = [run for examples in draw_examples(rng, state["epoch"]) for run in examples.runs(_run_length(settings))]
        rng.shuffle(runs)
        trained = _train_epoch(linker, average, optimizer, runs, state["epoch"], settings)
        loss = dev_loss(average, dev, settings.thread_loss)
        state["epoch"] += 1
        log.info("%s network, epoch %d: loss %.4f, on dev %.4f", name, state["epoch"], trained, loss)
        if loss < state["loss"]:
            state |= {"best_epoch": state["epoch"], "loss": loss, "best": copy.deepcopy(average.state_dict())}
        work.save(name, state | {part: value.state_dict() for part, value in parts.items()})
    linker.load_state_dict(state["best"])


def _run_length(settings: Settings) -> int:
    """A batch draws on 16 places in the logs, if it is large enough."""
    return max(1, min(RUN_MESSAGES, settings.batch_messages // 16))


def _train_epoch(
    linker: nn.Module,
    average: nn.Module,
    optimizer: torch.optim.Optimizer,
    runs: list[Examples],
    epoch: int,
    settings: Settings,
) -> float:
    if not runs:
        return math.nan
    device = next(linker.parameters()).device
    weights = distance_weights((run.is_parent for run in runs), settings.loss_power).to(device)
    batch = settings.batch_messages // _run_length(settings)
    steps = math.ceil(len(runs) / batch)
    losses = []
    linker.train()
    for step in bar(range(steps), f"epoch {epoch + 1}"):
        done = epoch + (step + 0.5) / steps
        optimizer.param_groups[0]["lr"] = settings.learning_rate * min(
            done / WARM_UP_EPOCHS, 1 - done / settings.epochs
        )
        inputs, is_parent, in_thread = collate(runs[step * batch : (step + 1) * batch], device)
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
            scores = linker(**inputs)
        loss = link_losses(scores, is_parent, in_thread, weights, settings.thread_loss).mean()
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(linker.parameters(), 1.0, foreach=True)
        optimizer.step()
        with torch.no_grad():
            share = min(1.0, 1 / (steps * min(AVERAGED_EPOCHS, done / 4)))
            for averaged, current in zip(average.parameters(), linker.parameters(), strict=True):
                averaged.lerp_(current, share)
        losses.append(loss.item())
    return float(np.mean(losses))
