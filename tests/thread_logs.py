"""Tiny annotated logs, and training on them."""

import json
import logging
import random
from unittest import mock

from textaccess import Disentangler, read_chat, score_threads
from textaccess.cli.train import command


def write_log(folder, name, seed):
    """A community with an odd habit: every message answers the one three lines up."""
    rng = random.Random(seed)
    lines = [
        f"{rng.choice(['ana', 'bo', 'cy', 'dee'])}: {rng.choice(['yes', 'the car', 'why not'])}\n" for _ in range(120)
    ]
    (folder / f"{name}.log").write_text("".join(lines))
    (folder / f"{name}.annotation.txt").write_text("".join(f"{at - 3 if at > 2 else at} {at} -\n" for at in range(120)))
    return folder / f"{name}.log"


def write_worded_log(folder, name, seed):
    """Here the words decide: every later message answers the one about the car, wherever it stands."""
    rng = random.Random(seed)
    car = 4 + 2 * seed
    texts = ["the car" if at == car else rng.choice(["yes", "why not", "is it"]) for at in range(36)]
    (folder / f"{name}.log").write_text("".join(f"{rng.choice(['ana', 'bo'])}: {text}\n" for text in texts))
    (folder / f"{name}.annotation.txt").write_text("".join(f"{car} {at} -\n" for at in range(car + 1, 36)))
    return folder / f"{name}.log"


def link_f1(model, log):
    return score_threads(Disentangler(model).disentangle(read_chat(log)), [log.with_suffix(".annotation.txt")]).link_f1


def train(*args):
    """`ta train` in this process, which saves importing torch each time. The last argument is the model's folder."""
    log = logging.getLogger("textaccess.train")
    # A command sets up its whole process, and other tests share this one.
    with mock.patch.multiple(log, handlers=[], propagate=True), mock.patch("torch.set_flush_denormal"):
        command.main([*map(str, args), "--threads", "1"], "ta train", standalone_mode=False)
    return args[-1]


def manifest_of(model):
    return json.loads((model / "manifest.json").read_text())
