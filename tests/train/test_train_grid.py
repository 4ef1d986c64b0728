import json
import shutil

import pytest
import torch
from click.testing import CliRunner
from helpers import corpus, error_of
from transformers import T5Config, T5ForConditionalGeneration

from textaccess import Simplifier
from textaccess.cli.train_grid import command
from textaccess.corpora.testsets import ReferenceSet, load_test_set
from textaccess.errors import UsageError
from textaccess.models.lookup import EMBEDDED
from textaccess.simplify.codec import SENTENCEPIECE_FILE
from textaccess.simplify.taggers import load_tagger
from textaccess.train.grid.scoring import Scorer
from textaccess.train.progress import log
from textaccess.train.variants.decoding import decode
from textaccess.train.variants.variant import Variant

SOURCE = "The piano was subsequently sold to Aurelio Zampieri."


def run(*args):
    """In this process, which has paid for torch already. Its log and its floats are left as they were."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("textaccess.train.variants.t5.tune_cpu", lambda _: None)
        patch.setattr(log, "handlers", [])
        patch.setattr(log, "propagate", log.propagate)
        result = CliRunner().invoke(command, list(map(str, args)), catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result


@pytest.fixture(scope="module")
def grid(tmp_path_factory):
    corpus("asset"), corpus("turkcorpus")
    root = tmp_path_factory.mktemp("grid")
    torch.manual_seed(0)
    config = T5Config(d_model=8, d_kv=4, d_ff=8, num_layers=1, num_heads=2, decoder_start_token_id=0)
    T5ForConditionalGeneration(config).save_pretrained(root / "base")
    shutil.copy(EMBEDDED / "simplifier" / SENTENCEPIECE_FILE, root / "base")
    valid, test = load_test_set("asset_valid").sources, load_test_set("asset_test").sources
    lines = [f"{SOURCE}\tThe piano was later sold to Aurelio Zampieri."]
    lines += [f"{sentence}\t{sentence}" for sentence in (valid[0], test[0], valid[2])]
    (root / "pairs.tsv").write_text("\n".join(lines))
    args = ["t5", root / "pairs.tsv", "--base", root / "base", "--steps", 2, "--checkpoints", 1, "--threads", 1]
    args += ["--valid-sentences", 2, "--no-test", "--out", root / "out"]
    return root, args, run(*args, "--cell", "tc-ner", "--cell", "t")


def test_the_table_has_a_row_for_each_cell_in_the_thesis_order(grid):
    root, _, first = grid
    header, scores, *rows = first.stdout.splitlines()
    assert header.split() == ["asset_valid", "turkcorpus_valid"]
    assert scores.split() == ["Model", "BLEU", "SARI", "BLEU", "SARI"]
    assert [row.split("  ")[0] for row in rows] == ["T", "T_C + NER"]
    assert len((root / "out/t.asset_valid.txt").read_text().splitlines()) == 2


def test_no_scored_or_test_sentence_is_trained_on_and_masks_change_the_word_rank(grid):
    plain = json.loads((grid[0] / "out.work/dataset.json").read_text())["examples"]
    masked = json.loads((grid[0] / "out.work/masked.json").read_text())
    assert [each["source"] for each in plain] == [SOURCE, load_test_set("asset_valid").sources[2]]
    assert plain[0]["masked"] is None and "Zampieri" not in "".join(masked[0]["masked"])
    assert masked[0]["controls"]["word_rank"] < plain[0]["controls"]["word_rank"]


def test_each_cell_is_a_model_that_knows_only_its_own_controls(grid):
    assert Simplifier(grid[0] / "out/tc-ner", threads=1).simplify(SOURCE, lev_sim=0.5).controls["lev_sim"] == 0.5
    with pytest.raises(UsageError, match="not taught the control LevSim"):
        Simplifier(grid[0] / "out/t", threads=1).simplify(SOURCE, lev_sim=0.5)


def test_a_second_run_trains_only_what_is_missing(grid):
    root, args, first = grid
    kept, lost = (root / "out" / cell / "model.bin" for cell in ("t", "tc-ner"))
    written, weights = kept.stat().st_mtime_ns, lost.read_bytes()
    shutil.rmtree(lost.parent)
    assert run(*args, "--cell", "t", "--cell", "tc-ner").stdout == first.stdout
    assert (kept.stat().st_mtime_ns, lost.read_bytes()) == (written, weights)
    with pytest.raises(UsageError, match=r"other settings \(steps\)"):
        run(*args, "--steps", 3)
    with pytest.raises(UsageError, match="no cell tc-pretrained"):
        run(*args, "--cell", "tc-pretrained")


def test_masked_decoding_gives_the_entities_back():
    too_long = "word " * 300
    outputs = decode(EMBEDDED / "simplifier", Variant(ner=True), [SOURCE, too_long], load_tagger(), "cpu", 1)
    assert "Aurelio Zampieri" in outputs[SOURCE] and outputs[too_long] is None


def test_scores_count_lost_entities_and_the_gain_over_a_baseline():
    sources = ["Barack Obama subsequently visited Paris.", "It was extremely cold."]
    references = [["Barack Obama later went to Paris."], ["It was very cold."]]
    scorer = Scorer(ReferenceSet(sources, references), load_tagger())
    copy = scorer.score("t", {sources[0]: None, sources[1]: sources[1]}, None)
    better = scorer.score("tc", {sources[0]: "He later went to Paris.", sources[1]: "It was very cold."}, "t")
    assert (copy["entities_kept"], copy["unchanged"], copy["no_output"]) == (100, 100, 1) and "gain" not in copy
    assert (better["entities_kept"], better["unchanged"]) == (50, 0)
    assert 0 < better["gain_low"] <= better["gain"] == pytest.approx(better["sari"] - copy["sari"])


def test_an_unknown_control_is_refused_by_the_command(tmp_path):
    assert "no control 'Size'" in error_of("train", "fairseq", "x", "--controls", "Size", "--out", tmp_path, status=2)
