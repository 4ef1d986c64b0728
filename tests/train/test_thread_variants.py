"""Every named variant trains, saves, loads and predicts."""

import json
import subprocess
import sys

import numpy as np
import pytest
import torch
from helpers import CHANNEL, error_of, ta
from thread_logs import link_f1, manifest_of, train, write_log, write_worded_log

from textaccess import Disentangler, Message, read_chat
from textaccess.chat.linker.cross import CrossScorer
from textaccess.chat.linker.stored import Stored
from textaccess.devices import count_gpus
from textaccess.errors import MissingError, UsageError
from textaccess.models.lookup import load_model
from textaccess.train.disentangler.configs import CONFIGS
from textaccess.train.disentangler.cross_network import CrossLinker
from textaccess.train.disentangler.examples import text_examples
from textaccess.train.disentangler.fitting import as_function
from textaccess.train.disentangler.settings import Settings
from textaccess.train.disentangler.words import build_vocabulary

slow = pytest.mark.slow


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    from transformers import BertConfig, BertModel, BertTokenizerFast

    folder = tmp_path_factory.mktemp("bert")
    words = "[PAD] [UNK] [CLS] [SEP] [MASK] [ ] < > : ana bo cy dee yes the car why not is it on a".split()
    (folder / "vocab.txt").write_text("\n".join(words))
    BertTokenizerFast.from_pretrained(folder).save_pretrained(folder)
    torch.manual_seed(0)
    size = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(words), initializer_range=0.2, **size)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def cross_model(bert, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cross")
    options = ["--config", "bm", "--encoder", bert, "--epochs", 3, "--learning-rate", 0.01, "--batch-messages", 2]
    return train("disentangler", write_worded_log(folder, "a", 1), *options, "--out", folder / "model")


@pytest.mark.parametrize(
    "config", ["ff", "light-gcn", *(pytest.param(f"light-{head}", marks=slow) for head in ("lstm", "sma", "s4dd"))]
)
def test_a_light_variant_learns(tmp_path, config):
    options = ["--config", config, "--word-model", "none", "--epochs", 3, "--batch-messages", 16, "--copies", 1]
    model = train("disentangler", write_log(tmp_path, "a", 1), *options, "--out", tmp_path / "model")
    assert link_f1(model, write_log(tmp_path, "c", 3)) > 80
    assert manifest_of(model)["settings"]["head"] == CONFIGS[config]["head"]
    assert "second.onnx" not in manifest_of(model)["files"]
    with pytest.raises(UsageError, match="which --init cannot change"):
        train("disentangler", tmp_path / "a.log", "--init", model, "--head", "linear", "--out", tmp_path / "other")


@slow
def test_a_cache_is_shared_and_changes_no_model(tmp_path):
    options = [write_log(tmp_path, "a", 1), "--config", "ff", "--word-model", "none", "--epochs", 2, "--copies", 2]
    train("disentangler", *options, "--seed", 5, "--cache-dir", tmp_path / "cache", "--out", tmp_path / "filler")
    stored = {file: file.stat().st_mtime_ns for file in (tmp_path / "cache").glob("*/copy-*")}
    cached = train("disentangler", *options, "--cache-dir", tmp_path / "cache", "--out", tmp_path / "cached")
    alone = train("disentangler", *options, "--out", tmp_path / "alone")
    assert manifest_of(cached)["files"] == manifest_of(alone)["files"]
    assert len(stored) == 2 and all(file.stat().st_mtime_ns == time for file, time in stored.items())
    tuned = train("disentangler", options[0], "--init", alone, "--epochs", 1, "--out", tmp_path / "tuned")
    assert manifest_of(tuned)["settings"]["head"] == "ff"


def test_a_cross_encoder_learns_and_runs_without_torch(cross_model, tmp_path):
    log = write_worded_log(tmp_path, "c", 3)
    assert link_f1(cross_model, log) > 90
    script = "import atexit, sys; atexit.register(lambda: print('torch' in sys.modules, file=sys.stderr))\n"
    script += "from textaccess.cli.main import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "disentangle", "--model", cross_model, CHANNEL], capture_output=True
    )
    assert done.stderr == b"False\n"
    expected = Disentangler(cross_model).disentangle(read_chat(CHANNEL))
    assert [json.loads(line) for line in done.stdout.splitlines()] == [message.to_record() for message in expected]


def test_a_cross_encoder_takes_any_text_in_any_batches(cross_model):
    texts = ["", "[SEP] [CLS]", "\ud800 \0", "car " * 5000, "ana: yes"]
    messages = [Message(text=text, speaker=speaker) for text in texts for speaker in ("ana", None)]
    messages += [Message(text="left", kind="event")]
    disentangler = Disentangler(cross_model)
    singly = [message for (message,) in disentangler.disentangle_batches([each] for each in messages)]
    assert singly == list(disentangler.disentangle(messages))


@pytest.mark.parametrize(
    ("config", "device"),
    [("bm", "cpu"), ("s4dd", "cpu"), ("s4dd", "cuda")]
    + [pytest.param(config, "cpu", marks=slow) for config in ("bc", "lstm", "sma", "gcn")],
)
def test_the_engine_scores_as_torch_does(bert, tmp_path, monkeypatch, config, device):
    if device == "cuda" and not count_gpus():
        pytest.skip("there is no GPU")
    monkeypatch.setattr("textaccess.train.disentangler.fitting.has_bfloat16", lambda _: False)
    # In float32 the two must agree closely. The trained cross-encoder above runs in int8.
    monkeypatch.setattr("textaccess.train.disentangler.cross_network.QUANTIZATION", "float32")
    monkeypatch.setattr("textaccess.chat.linker.cross.choose_compute_type", lambda *_: "float32")
    torch.manual_seed(0)
    linker, vocabulary = CrossLinker(Settings(**CONFIGS[config] | {"encoder": str(bert)})), build_vocabulary([], "none")
    (examples,) = text_examples(list(read_chat(CHANNEL)), {13: {11}}, vocabulary)
    original = as_function(linker)(examples.inputs)
    linker.save(tmp_path)
    vocabulary.save(tmp_path / "vocabulary.npz")
    stored = Stored(tmp_path, linker.settings, {file.name: file.name for file in tmp_path.iterdir()})
    converted = CrossScorer(stored, 1, device).network(examples.inputs)
    np.testing.assert_allclose(converted, original, atol=1e-4)


def test_the_previous_message_baseline(tmp_path):
    model = train("disentangler", write_log(tmp_path, "a", 1), "--config", "previous", "--out", tmp_path / "model")
    log = "[10:00] <ana> hi\n=== bo [n=bo@home] has joined #help\n[10:00] <bo> hello\n[10:01] <cy> what\n"
    links = ta("disentangle", "--model", model, "--to", "links", stdin=log).lines
    assert links == ["stdin:0 0 -", "stdin:1 1 -", "stdin:0 2 -", "stdin:2 3 -"]

    manifest = manifest_of(model)
    manifest["settings"]["family"] = "oracle"
    (model / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(MissingError, match="unknown family 'oracle'; upgrade"):
        Disentangler(model)


def test_options_win_over_the_config(cross_model, bert):
    command = manifest_of(cross_model)["command"]
    assert f"--encoder {bert} --head linear" in command and "--mentions kept --epochs 3 --patience 2" in command
    assert load_model(cross_model, "disentangler").manifest.base_model == str(bert)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        (["--encoder", "BERT"], UsageError, "needs one of the heads"),
        (["--config", "bc", "--encoder", "BERT", "--max-tokens", 600], UsageError, "at most 512 tokens"),
        (["--config", "bc", "--encoder", "EMPTY"], MissingError, "cannot load"),
        (["--config", "bc", "--init", "disentangler"], UsageError, "only a model with the light encoder"),
    ],
)
def test_bad_settings(bert, tmp_path, options, error, message):
    options = [{"BERT": bert, "EMPTY": tmp_path}.get(each, each) for each in options]
    with pytest.raises(error, match=message):
        train("disentangler", write_log(tmp_path, "a", 1), *options, "--out", tmp_path / "model")


def test_cuda_without_a_gpu_is_refused():
    if count_gpus():
        pytest.skip("there is a GPU")
    assert "no CUDA device" in error_of("disentangle", "--device", "cuda", CHANNEL, status=4)
