import math
from dataclasses import replace

import pytest
import torch
from helpers import ta
from transformers import BertConfig, BertModel, BertTokenizer

from textaccess import DataError, MissingError, UsageError
from textaccess.simplify.edits.generate import rule_candidates
from textaccess.simplify.edits.ranker import WEIGHTS_FILE, Ranker
from textaccess.train.ranker.fitting import hinge_loss
from textaccess.train.ranker.gold import f1, length_penalty
from textaccess.train.ranker.recipe import train_ranker
from textaccess.train.ranker.settings import Settings

CLAUSES = [
    (f"The {who} {did} the {thing}", f"{name} {went} the {place}")
    for who, name, went in (("farmer", "Anna", "left"), ("doctor", "Peter", "visited"), ("teacher", "Maria", "saw"))
    for did, place in (("sold", "village"), ("painted", "city"))
    for thing in ("boat", "house")
]
CLAUSES = [(first, f"{second} on {number + 2} occasions") for number, (first, second) in enumerate(CLAUSES)]


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    words = sorted({word for pair in CLAUSES for word in " ".join(pair).lower().split()})
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", ",", "and", *words]
    (folder / "vocab.txt").write_text("\n".join(vocabulary))
    BertTokenizer(str(folder / "vocab.txt")).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(folder)
    return str(folder)


def settings_for(folder, encoder, simple):
    pairs = folder / "pairs.tsv"
    pairs.write_text("".join(f"{one}, and {other}.\t{simple.format(one, other)}\n" for one, other in CLAUSES))
    return Settings((str(pairs),), encoder, neural_share=0, held_out=1)


@pytest.mark.parametrize(("simple", "splits"), [("{}. {}.", True), ("{}.", False)])
def test_the_ranker_learns_what_its_references_do(encoder, tmp_path, simple, splits):
    manifest = train_ranker(settings_for(tmp_path, encoder, simple), tmp_path / "out", tmp_path / "work", "test")
    source = "The miller opened the gate, and Tom fed the horses on 3 occasions."
    found = rule_candidates([source])[0]
    scores = Ranker(tmp_path / "out").scores(source, found)
    assert found[scores.index(max(scores))].splits == splits
    assert manifest.kind == "ranker" and manifest.tuning_scores["pairwise_accuracy"] > 90


def test_a_run_resumes_to_the_same_weights_and_refuses_other_settings(encoder, tmp_path):
    settings, work = settings_for(tmp_path, encoder, "{}. {}."), tmp_path / "work"
    train_ranker(settings, tmp_path / "first", work, "test")
    (work / "tuning-0.json").unlink()
    finished = (work / "training-0.json").stat().st_mtime_ns
    train_ranker(settings, tmp_path / "second", work, "test")
    assert (work / "training-0.json").stat().st_mtime_ns == finished
    assert (tmp_path / "first" / WEIGHTS_FILE).read_bytes() == (tmp_path / "second" / WEIGHTS_FILE).read_bytes()
    with pytest.raises(UsageError, match="seed"):
        train_ranker(replace(settings, seed=2), tmp_path / "third", work, "test")


def test_unusable_data_or_encoder_is_reported(encoder, tmp_path):
    settings = settings_for(tmp_path, encoder, "{}.")
    with pytest.raises(MissingError, match="--encoder"):
        train_ranker(replace(settings, encoder=str(tmp_path)), tmp_path / "out", tmp_path / "work", "test")
    (tmp_path / "pairs.tsv").write_text(
        "Dogs bark very loudly.\tDogs bark a lot.\nThe sea is azure.\tThe sea is blue.\n"
    )
    with pytest.raises(DataError, match="two candidates"):
        train_ranker(settings, tmp_path / "out", tmp_path / "work", "test")


def test_the_loss_and_the_gold_score_follow_the_slides():
    scores, gold = torch.tensor([[0.5, 0.0, 9.0]]), torch.tensor([[0.9, 0.1, 0.0]])
    # The third candidate is padding. Both orders of the one pair miss the margin by 0.5.
    assert hinge_loss(scores, gold, torch.tensor([[True, True, False]])) == (0.5 + 0.5) / 2**2
    assert f1(torch.eye(3)[:1], torch.eye(3)[:2]) == pytest.approx(2 / 3)
    assert length_penalty("x" * 10, "x" * 4, "x" * 9, 2.0) == pytest.approx(math.exp(-1))


@pytest.mark.slow
def test_the_command_writes_a_ranker_that_candidates_reads(encoder, tmp_path):
    pairs = settings_for(tmp_path, encoder, "{}. {}.").data[0]
    ta("train", "ranker", pairs, "--encoder", encoder, "--held-out", 1, "--out", tmp_path / "out")
    listed = ta("candidates", "--ranker", tmp_path / "out", "--json", stdin=", and ".join(CLAUSES[0]) + ".").records
    assert listed[0]["candidates"][0]["splits"]
