import json
import random
import subprocess
import time
from dataclasses import replace

import ctranslate2
import pytest
import torch
from helpers import PATIENCE_SECONDS, TA, corpus, error_of, ta
from transformers import T5Config, T5ForConditionalGeneration

from textaccess import Simplifier, UsageError
from textaccess.corpora.testsets import load_test_set
from textaccess.models.lookup import EMBEDDED
from textaccess.simplify.codec import END, SENTENCEPIECE_FILE, Codec
from textaccess.train.simplifier.alignment import copied_pieces, copied_words
from textaccess.train.simplifier.balancing import balance
from textaccess.train.simplifier.batches import encode_example
from textaccess.train.simplifier.cleaning import NearCopies, clean_pair, rejection
from textaccess.train.simplifier.convert import convert
from textaccess.train.simplifier.dataset import held_out_split
from textaccess.train.simplifier.dropout import ByteDropout
from textaccess.train.simplifier.network import Network, find_base
from textaccess.train.simplifier.pairs import NAMED, OPEN_DATA
from textaccess.train.simplifier.recipe import train_simplifier
from textaccess.train.simplifier.rewrites import KEY_MARK, Rewrite, for_training, labelled_rewrites
from textaccess.train.simplifier.settings import Settings
from textaccess.train.simplifier.stored import stored_weights
from textaccess.train.swaps import build_swaps

PIECES = EMBEDDED / "simplifier" / SENTENCEPIECE_FILE


def tiny_t5(folder, layers):
    torch.manual_seed(0)
    config = T5Config(d_model=16, d_kv=8, d_ff=32, num_layers=layers, num_heads=2, decoder_start_token_id=0)
    T5ForConditionalGeneration(config).save_pretrained(folder)
    (folder / SENTENCEPIECE_FILE).write_bytes(PIECES.read_bytes())
    return folder


@pytest.fixture(scope="module")
def tiny_base(tmp_path_factory):
    return tiny_t5(tmp_path_factory.mktemp("base"), layers=1)


@pytest.fixture
def pairs(tmp_path):
    lines = [
        f"The {thing} was subsequently {verb} in {place}.\tThe {thing} was later {verb} in {place}.\n"
        for thing in ("car", "boat", "piano", "house")
        for verb in ("sold", "found", "painted")
        for place in ("London", "Paris")
    ]
    (tmp_path / "pairs.tsv").write_text("".join(lines))
    return tmp_path / "pairs.tsv"


def test_a_killed_run_resumes_to_the_same_usable_model(tiny_base, pairs, tmp_path):
    args = [
        "train",
        "simplifier",
        pairs,
        "--base",
        tiny_base,
        "--steps",
        60,
        "--batch-size",
        4,
        "--held-out",
        2,
    ]
    args += ["--checkpoints", 3, "--mask-share", 0.5, "--dropout", 0.1, "--threads", 1, "--out"]
    with subprocess.Popen([TA, *map(str, args), tmp_path / "killed"], stderr=subprocess.DEVNULL) as process:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (
            not (tmp_path / "killed.work/latest.pt").exists() and process.poll() is None and time.monotonic() < deadline
        ):
            time.sleep(0.01)
        process.kill()
    assert not (tmp_path / "killed").exists()
    assert "resuming after step" in ta(*args, tmp_path / "killed").err
    assert "step 60 of 60" in ta(*args, tmp_path / "whole").err

    killed, whole = (json.loads((tmp_path / name / "manifest.json").read_text()) for name in ("killed", "whole"))
    assert killed["files"] == whole["files"]
    assert whole["training_data"] == ["pairs.tsv"] and "--steps 60" in whole["command"]
    assert list(whole["settings"]["levels"]) == ["light", "standard", "strong"]
    assert "London" in ta("simplify", "--model", tmp_path / "whole", stdin="The car was sold in London.\n").out
    assert "other settings (seed)" in error_of(*args, tmp_path / "whole", "--seed", 2, status=2)


def test_a_model_is_trained_further_with_every_option(tiny_base, tmp_path):
    rewrites = [
        "The {0} was later {2} here. It was {1}.",
        "The {1} {0} was {2} here.",
        "The {0} was {1}. It was {2} here.",
        "The {0} was later {2} here.",
    ]
    lines = [
        f"The {words[0]}, which was {words[1]}, was subsequently {words[2]} here.\t{rewrite.format(*words)}\n"
        for words in (
            ("car", "old", "sold"),
            ("boat", "red", "found"),
            ("piano", "new", "painted"),
            ("lamp", "big", "built"),
        )
        for rewrite in rewrites
    ]
    (tmp_path / "pairs.tsv").write_text("".join(lines))
    first = Settings((str(tmp_path / "pairs.tsv"),), str(tiny_base), 2, 4, held_out=1, checkpoints=1)
    train_simplifier(first, tmp_path / "first", tmp_path / "first.work", "first", "cpu", 1)
    options = {"augment": True, "copy_task": 0.5, "copy_control": False}
    second = replace(first, init=str(tmp_path / "first"), **options)
    manifest = train_simplifier(second, tmp_path / "second", tmp_path / "second.work", "second", "cpu", 1)

    assert manifest.command == "first && second"
    augmented = json.loads((tmp_path / "second.work/augmented.json").read_text())
    assert augmented and all("which" not in example["source"] for example in augmented)
    assert "copy_head.weight" in torch.load(tmp_path / "second.work" / "step-2.pt")
    with pytest.raises(UsageError, match="not taught the control Copy"):
        Simplifier(tmp_path / "second").simplify("The car was sold in Rome.", copy=0.7)


def test_a_model_with_merged_layers_runs_and_can_be_trained_further(pairs, tmp_path):
    base = tiny_t5(tmp_path / "base", layers=2)
    train = ["train", "simplifier", pairs, "--base", base, "--steps", 2, "--held-out", 2, "--distil-sentences", 0]
    ta(*train, "--encoder", "2x8", "--decoder", "1x40", "--checkpoints", 1, "--out", tmp_path / "small")
    further = [*train, "--checkpoints", 1, "--init", tmp_path / "small", "--out"]
    ta(*further, tmp_path / "further")
    shapes = {name: each.shape for name, each in stored_weights(tmp_path / "further").items()}
    assert {name: shape for name, shape in shapes.items() if name.endswith("ffn/linear_1/weight")} == {
        "encoder/layer_0/ffn/linear_1/weight": (16, 8),
        "encoder/layer_1/ffn/linear_1/weight": (16, 8),
        "decoder/layer_0/ffn/linear_1/weight": (16, 40),
    }
    assert "London" in ta("simplify", "--model", tmp_path / "further", stdin="The car was sold in London.\n").out
    grown = ta(*further, tmp_path / "grown", "--decoder", "2x40", status=2)
    assert "2x40 cannot be merged from 1x40" in grown.err
    assert "LAYERSxWIDTH" in error_of(*further, tmp_path / "bad", "--decoder", "0x8", status=2)


def test_training_goes_on_from_the_weights_that_were_stored(tiny_base, tmp_path):
    codec = Codec(PIECES)
    trained, resumed = Network(tiny_base, codec).eval(), Network(tiny_base, codec).eval()
    for weights in trained.trained_state().values():
        weights += 0.3 * torch.randn_like(weights)
    batch = [(codec.source_pieces(codec.hide("It was sold.", []), {"copy": 0.7}), [*codec.encode("It went."), END])]
    convert(trained, tiny_base, tmp_path / "model", batch)
    with torch.no_grad():
        assert resumed(batch).tolist() != pytest.approx(trained(batch).tolist(), abs=0.2)
        resumed.start_from(tmp_path / "model")
        assert resumed(batch).tolist() == pytest.approx(trained(batch).tolist(), abs=0.2)


def test_the_aligner_labels_moved_words_and_counts_each_once():
    source, simple = "in 1901 local men built the bridge for men", "local men made the bridge in 1901"
    copied = [
        word for word, label in zip(source.split(), copied_words(source.split(), simple.split()), strict=True) if label
    ]
    assert copied == ["1901", "local", "men", "the", "bridge"]
    codec = Codec(PIECES)
    source = codec.source_pieces(codec.hide("Glynn relocated.", []), {"copy": 0.5})
    labels = copied_pieces(source, [*codec.encode("Glynn moved."), END])
    kept = [piece for piece, label in zip(source, labels, strict=True) if label]
    assert codec.decode(kept) == "Glynn." and labels[0] is labels[-1] is None


def test_the_converted_model_scores_as_the_original_does(tmp_path):
    base = find_base("google/flan-t5-small")
    codec = Codec(base / SENTENCEPIECE_FILE)
    network = Network(base, codec).eval()
    source = codec.source_pieces(codec.hide("The committee attempted to ascertain the cause.", []), {"nb_chars": 0.8})
    target = codec.encode("The committee tried to find the cause.")
    convert(network, base, tmp_path / "model", [(source, [*target, END])])
    (scored,) = ctranslate2.Translator(str(tmp_path / "model"), compute_type="float32").score_batch([source], [target])
    with torch.no_grad():
        original = (-network([(source, [*target, END])])).tolist()
    assert min(original) < -2
    assert scored.log_probs == pytest.approx(original, rel=0.1, abs=0.2)  # the error of int8 weights


def test_balancing_changes_the_weights_and_not_the_scores(tiny_base):
    codec = Codec(PIECES)
    network = Network(tiny_base, codec).eval()
    batch = [(codec.source_pieces(codec.hide("It was sold.", []), {}), [*codec.encode("It went."), END])]
    with torch.no_grad():
        norm = network.t5.decoder.final_layer_norm
        norm.weight[3] = 100.0
        before = network(batch).tolist()
        balance(network, batch)
        assert norm.weight[3] < 30 * norm.weight.median()
        assert network(batch).tolist() == pytest.approx(before, rel=1e-4)


def test_cleaning():
    assert clean_pair("It is n't Adam 's -LRB- old -RRB- `` car '' .", "it is not the car") == (
        "It isn't Adam's (old) \"car\".",
        "It is not the car.",
    )
    source = "The bridge over the river was completed in 1901 by local workers."
    assert rejection(source, "Local workers built the bridge.") is None
    assert rejection(source, "Built then.") == "length"
    assert rejection(source, "It is up.") == "compression"
    assert rejection(source, "The bridge was finished in 1902.") == "invents or changes facts"
    assert rejection(source, "The bridge in Leeds was finished in 1901.") == "invents or changes facts"


def test_reworded_evaluation_sentences_are_recognised():
    reserved = NearCopies(["The bridge over the river was completed in 1901 by local workers."])
    assert "the bridge over the river was completed in 1901 , we read" in reserved
    assert "The bridge over the river is red." not in reserved


def test_examples_hide_entities_and_leave_each_control_out_at_times():
    controls = dict.fromkeys(("nb_chars", "lev_sim", "word_rank", "dep_depth", "copy", "split"), 1.0)
    example = {"masked": ["PERSON@1 resides here.", "PERSON@1 lives here."], "controls": controls}
    codec, rng = Codec(PIECES), random.Random(0)
    encoded = [encode_example(example, codec, rng) for _ in range(100)]
    for source, target in encoded:
        assert source[source.index("<PERSON>") + 1] == target[0] and target[0][1:] in codec.stand_ins
    for name in controls:
        assert 0 < sum(f"<{name}=1.00>" in source for source, _ in encoded) < 100


@pytest.mark.parametrize("name", NAMED)
def test_the_named_corpora_have_the_simple_side_second(name):
    corpus(name)
    pairs = list(NAMED[name].read())
    assert len(pairs) > 3000
    sentence_lengths = [sum(len(pair[side]) / max(1, pair[side].count(".")) for pair in pairs) for side in (0, 1)]
    assert sentence_lengths[0] > sentence_lengths[1]


def test_bad_input(tiny_base, tmp_path):
    assert set(NAMED) - set(OPEN_DATA) == {"asset", "turkcorpus"}
    train = ["train", "simplifier", "--base", tiny_base, "--out", tmp_path / "model"]
    assert "rules out asset" in error_of(*train, "asset", "--open-data", status=2)
    assert "rules out asset" in error_of(*train, "--init", "simplifier", "--open-data", status=2)
    (tmp_path / "bad.tsv").write_text("a\tb\nno tab\n")
    assert "bad.tsv, line 2" in error_of(*train, tmp_path / "bad.tsv", status=3)
    assert "not a model folder" in error_of(*train[:-1], tmp_path, status=2)


def test_a_rewrite_of_a_corpus_sentence_is_found_only_beside_that_corpus():
    corpus("asset")
    own = list(labelled_rewrites({}))
    assert len(own) > 1000 and not any(each.source.startswith(KEY_MARK) for each in own)
    grouped, tuning = held_out_split(tuple(NAMED), 300, 1)
    sources = {each.source for each in labelled_rewrites(grouped | tuning)}
    assert len(sources) > 30_000
    assert sources.isdisjoint([*tuning, *load_test_set("asset_test").sources])


def test_a_plain_rewrite_is_trained_on_only_where_there_is_no_direct_one():
    rewrites = [
        Rewrite(kind, source, "") for kind, source in zip(("plain", "direct", "split", "plain"), "aaab", strict=True)
    ]
    assert for_training(rewrites) == rewrites[1:]


def test_a_word_that_takes_the_place_of_another_is_attested():
    pairs = [("They purchased the old house.", "They bought the house."), ("He commenced work.", "He started work.")]
    assert build_swaps(pairs) == {"commence": "start", "purchase": "buy"}


def test_dropout_drops_its_share_keeps_the_mean_and_rests_outside_training():
    torch.manual_seed(0)
    dropout, ones = ByteDropout(0.25), torch.ones(333, 301)
    dropped = dropout(ones)
    assert (dropped == 0).float().mean() == pytest.approx(0.25, abs=0.01)
    assert dropped.mean() == pytest.approx(1, abs=0.01)
    assert torch.equal(dropout.eval()(ones), ones)
