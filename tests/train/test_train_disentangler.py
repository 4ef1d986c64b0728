import json
import subprocess

import numpy as np
import pytest
import torch
from helpers import CHANNEL, TA, error_of, ta
from thread_logs import link_f1, write_log

from textaccess import read_chat
from textaccess.chat.linker.features import PAIR_FEATURES
from textaccess.chat.linker.runtime import load_network
from textaccess.chat.linker.vocabulary import Vocabulary
from textaccess.models.lookup import EMBEDDED
from textaccess.train.disentangler.examples import log_examples
from textaccess.train.disentangler.export import load_weights
from textaccess.train.disentangler.loss import distance_weights, link_losses
from textaccess.train.disentangler.network import ContextHead, Linker, PairEncoder

DEFAULT = EMBEDDED / "disentangler"


def test_a_killed_run_resumes_to_the_same_model_that_has_learned(tmp_path):
    args = [
        "train",
        "disentangler",
        write_log(tmp_path, "a", 1),
        "--dev",
        write_log(tmp_path, "b", 2),
        "--epochs",
        6,
    ]
    args += ["--word-model", "none", "--loss-power", 0.2, "--threads", 1, "--out"]
    with subprocess.Popen([TA, *map(str, args), tmp_path / "killed"], stderr=subprocess.PIPE, text=True) as process:
        assert any("epoch 2" in line for line in process.stderr)
        process.kill()
    assert "resuming after epoch" in ta(*args, tmp_path / "killed").err
    ta(*args, tmp_path / "whole")
    killed, whole = (json.loads((tmp_path / name / "manifest.json").read_text()) for name in ("killed", "whole"))
    assert killed["files"] == whole["files"]
    assert link_f1(tmp_path / "whole", write_log(tmp_path, "c", 3)) > 80


def test_fine_tuning_adapts_the_default(tmp_path):
    ta(
        "train",
        "disentangler",
        write_log(tmp_path, "a", 1),
        "--init",
        "disentangler",
        "--epochs",
        8,
        "--threads",
        1,
        "--out",
        tmp_path / "own",
    )
    unseen = write_log(tmp_path, "c", 3)
    assert link_f1(tmp_path / "own", unseen) > link_f1(None, unseen) + 30
    assert json.loads((tmp_path / "own/manifest.json").read_text())["training_data"] == [
        "ubuntu-irc",
        "a.log",
    ]


def test_the_runtime_scores_as_torch_does():
    linker = Linker(PairEncoder(Vocabulary.load(DEFAULT), PAIR_FEATURES), ContextHead(layers=1)).eval()
    load_weights(linker, DEFAULT / "first.onnx")
    (examples,) = log_examples(list(read_chat(CHANNEL)), {13: {11}}, Vocabulary.load(DEFAULT), None)
    with torch.no_grad():
        original = linker(**{name: torch.from_numpy(values) for name, values in examples.inputs.items()})
    np.testing.assert_allclose(load_network(DEFAULT / "first.onnx", 1)(examples.inputs), original, atol=2e-3)
    assert examples.is_parent.nonzero() == ([12], [2])


def test_the_weighted_loss_follows_equation_6_1():
    is_parent = np.eye(3, dtype=bool)[[0] * 16 + [1] * 4 + [2]]
    assert distance_weights([is_parent], 0).tolist() == [1, 1, 1]
    weights = distance_weights([is_parent], 0.5)
    assert (weights / weights[0]).tolist() == pytest.approx([1, 2, 4])
    mask = torch.from_numpy(is_parent[15:17])
    plain, weighted = (link_losses(torch.zeros(2, 3), mask, mask, each) for each in (None, weights))
    assert (weighted / plain).tolist() == pytest.approx(weights[:2].tolist())


def test_bad_input(tmp_path):
    log = write_log(tmp_path, "a", 1)
    train = ["train", "disentangler", log, "--out", tmp_path / "model"]
    (tmp_path / "a.annotation.txt").write_text("3 500 -\n")
    assert "links line 500" in error_of(*train, status=3)
    (tmp_path / "a.annotation.txt").unlink()
    assert "has no links beside it" in error_of(*train, status=3)
