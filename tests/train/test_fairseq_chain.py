"""The whole chain with real fairseq and real fastText, on a small model and a made-up language of one sentence."""

import json
import os
import random
import subprocess
import time
from itertools import product

import numpy as np
import pytest
from helpers import TA, corpus, error_of, ta

from textaccess.errors import DataError, MissingError
from textaccess.plots.attention import cross_attention
from textaccess.simplify.engine import Engine
from textaccess.train.fairseq.environment import find_python
from textaccess.train.fairseq.vector_files import check_vector_file, read_vectors

pytestmark = pytest.mark.slow

SMALL = ["--layers", 2, "--dim", 64, "--heads", 4, "--ffn-dim", 64, "--batch-pieces", 400, "--threads", 1]
EPOCHS = 16
LEARNING = ["--learning-rate", 0.003, "--warm-up", 100, "--dropout", 0.02, "--epochs", EPOCHS]
VERBS = {"purchased": "bought", "constructed": "built", "repaired": "fixed", "located": "found"}


@pytest.fixture(scope="module", autouse=True)
def python():
    pytest.importorskip("fasttext")
    try:
        return find_python()
    except MissingError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="module")
def pairs(tmp_path_factory):
    """Half of the simple sides lose their last words, so that only NbChars tells which is wanted."""
    people = ("farmer", "teacher", "doctor", "sailor", "baker", "driver")
    things = ("boat", "piano", "house", "table", "clock", "wagon")
    places = ("London", "Paris", "Berlin", "Chicago")
    lines = [
        f"In {place} the {who} {verb} the {thing} after a long search.\t"
        f"In {place} the {who} {VERBS[verb]} the {thing}{ending}.\n"
        for who, verb, thing, place in product(people, VERBS, things, places)
        for ending in ("", " after a long search")
    ]
    random.Random(0).shuffle(lines)
    file = tmp_path_factory.mktemp("data") / "pairs.tsv"
    file.write_text("".join(lines))
    return file


@pytest.fixture(scope="module")
def train(pairs):
    return ["train", "fairseq", pairs, "--controls", "NbChars", "--ner", "--embeddings", "corpus", "--held-out", 6,
            *SMALL, *LEARNING, "--out"]  # fmt: skip


@pytest.fixture(scope="module")
def model(train, tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole") / "model"
    said = ta(*train, folder).err
    assert f"epoch {EPOCHS}, step" in said and "fastText gives vectors" in said and "simplify --ner" in said
    return folder


def manifest_of(folder):
    return json.loads((folder / "manifest.json").read_text())


def test_the_model_simplifies_obeys_its_control_and_keeps_a_name_that_it_never_saw(model):
    sentence = "In Madrid the baker purchased the clock after a long search."
    simplify = ["simplify", "--model", model, "--ner"]
    assert ta(*simplify, stdin=f"{sentence}\n<NbChars_0.65> {sentence}\n").lines == [
        "In Madrid the baker bought the clock after a long search.",
        "In Madrid the baker bought the clock.",
    ]
    assert "not taught the control LevSim" in error_of(*simplify, "--lev-sim", 0.5, stdin=sentence, status=2)
    assert manifest_of(model)["format"] == 1 and not list(model.glob("*.pt"))
    (drawn,) = cross_attention([sentence], model)
    assert drawn.source[: drawn.controls] == ["<nb_chars=0.95>"] and "bought" in drawn.output


def test_the_converted_model_writes_what_fairseq_writes(model, python):
    work, epoch = model.with_suffix(".work"), manifest_of(model)["settings"]["checkpoint"].removeprefix("epoch-")
    sources = (work / "data/train.complex-simple.complex").read_text().splitlines()[:100]
    written = subprocess.run(
        [python, "-m", "fairseq_cli.interactive", "data", "--path", f"checkpoints/checkpoint{epoch}.pt",
         "-s", "complex", "-t", "simple", "--beam", "1", "--buffer-size", "100", "--batch-size", "100", "--cpu"],
        input="\n".join(sources), capture_output=True, encoding="utf-8", cwd=work, check=True,
        env=os.environ | {"TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD": "1"},
    ).stdout  # fmt: skip
    theirs = [line.split("\t")[2].split() for line in written.splitlines() if line.startswith("H-")]
    ours = dict(Engine(model, "cpu", 1).generate([[*source.split(), "</s>"] for source in sources]))
    assert len({tuple(pieces) for pieces in theirs}) > 50
    assert [ours[index] for index in range(len(sources))] == theirs
    assert not json.loads((model / "config.json").read_text())["add_source_eos"]


def test_a_killed_run_resumes_to_the_same_model(train, model, tmp_path):
    checkpoints = tmp_path / "model.work/checkpoints"
    with subprocess.Popen([TA, *map(str, train), tmp_path / "model"], stderr=subprocess.DEVNULL) as process:
        while not (checkpoints / "checkpoint1.pt").exists() and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    said = ta(*train, tmp_path / "model").err
    # Had fairseq outlived the kill, it would have gone on to the end.
    assert "resuming after epoch" in said and f"epoch {EPOCHS}, step" in said and "epoch 1, step" not in said
    last = [(root / f"model.work/epoch-{EPOCHS}/model.bin").read_bytes() for root in (tmp_path, model.parent)]
    assert last[0] == last[1]
    assert manifest_of(tmp_path / "model") == manifest_of(model)


@pytest.fixture(scope="module")
def binary_vectors(pairs):
    import fasttext

    # With fewer threads, fastText leaves some of its rows as stray memory.
    vectors = fasttext.train_unsupervised(str(pairs), dim=64, bucket=10_000, epoch=1, thread=11, verbose=0)
    vectors.save_model(str(pairs.with_name("vectors.bin")))
    return pairs.with_name("vectors.bin"), vectors


def test_a_binary_file_gives_vectors_for_unseen_words_and_is_refused_if_cut_short(binary_vectors, tmp_path):
    file, vectors = binary_vectors
    found = read_vectors(str(file), ["farmer", "farmers"], 64)
    assert "farmers" not in vectors.words
    assert all(np.array_equal(found[word], vectors[word]) for word in ("farmer", "farmers"))
    (tmp_path / "cut.bin").write_bytes(file.read_bytes()[:1_000_000])
    with pytest.raises(DataError, match="cut short"):
        check_vector_file(str(tmp_path / "cut.bin"), 64)


def test_the_grid_trains_with_fairseq_and_starts_only_the_pretrained_cells_from_the_vectors(
    pairs, binary_vectors, tmp_path
):
    corpus("asset"), corpus("turkcorpus")
    few = tmp_path / "few.tsv"
    few.write_text("".join(pairs.read_text().splitlines(keepends=True)[:40]))
    cells = ["--cell", "tc", "--cell", "tc-pretrained", "--embeddings", binary_vectors[0], "--valid-sentences", 3]
    done = ta("train", "grid", "fairseq", few, *cells, *SMALL, "--epochs", 1, "--out", tmp_path / "grid")
    assert done.lines[0].split() == ["asset_test", "asset_valid", "turkcorpus_test", "turkcorpus_valid"]
    assert [line.split("  ")[0] for line in done.lines[2:]] == [
        "T_C = T + NbChars + LevSim + WordRank",
        "T_C + Pretrained",
    ]
    assert done.err.count("fastText gives vectors") == 1
    plain, pretrained = (manifest_of(tmp_path / "grid" / cell)["files"] for cell in ("tc", "tc-pretrained"))
    assert plain["spiece.model"] == pretrained["spiece.model"] and plain["model.bin"] != pretrained["model.bin"]
    assert len((tmp_path / "grid/tc.asset_test.txt").read_text().splitlines()) == 359
