import copy

import torch
from helpers import corpus

from textaccess.corpora.testsets import load_test_set
from textaccess.models.lookup import EMBEDDED
from textaccess.simplify.codec import END, SENTENCEPIECE_FILE, Codec
from textaccess.train.simplifier.merging import shrink
from textaccess.train.simplifier.network import Network, find_base
from textaccess.train.simplifier.regression import best_units, least_squares
from textaccess.train.simplifier.settings import Size
from textaccess.train.simplifier.stored import set_blocks


def test_the_units_that_explain_the_target_are_kept_and_one_of_two_twins():
    torch.manual_seed(0)
    features = torch.randn(200, 8)
    features[:, 7] = features[:, 1]
    wanted = features[:, [1, 4, 5]] @ torch.randn(3, 6)
    kept = best_units(features, wanted, torch.arange(8)[:, None], 3).flatten()
    assert kept.tolist() in ([1, 4, 5], [4, 5, 7])
    assert torch.allclose(
        features[:, kept] @ least_squares(features[:, kept], wanted, torch.zeros(3, 6)), wanted, atol=0.05
    )


def test_each_place_keeps_a_unit_even_where_another_has_two_better_ones():
    torch.manual_seed(0)
    features = torch.randn(200, 8)
    wanted = features * torch.tensor([9, 9, 1, 1, 0, 0, 5, 5])
    kept = best_units(features, wanted, torch.arange(8).view(4, 2), 2, torch.tensor([1, 0, 0, 1]))
    assert kept.tolist() == [[2, 3], [0, 1]]


def test_merged_layers_lose_far_less_than_dropped_ones():
    corpus("asset")
    base = find_base("google/flan-t5-small")
    codec = Codec(base / SENTENCEPIECE_FILE)
    merged = Network(base, codec).eval()
    merged.start_from(EMBEDDED / "simplifier")
    dropped = copy.deepcopy(merged)
    asset = load_test_set("asset_valid")
    pairs = [
        ([*codec.encode(source), END], [*codec.encode(references[0]), END])
        for source, references in zip(asset.sources[:100], asset.references, strict=False)
    ]
    blocks = dropped.t5.decoder.block
    set_blocks(dropped.t5, "decoder", [blocks[0], blocks[-1]])
    shrink(merged, None, Size(2, 256), [pairs[20:60], pairs[60:]])
    with torch.no_grad():
        assert merged(pairs[:20]).mean() < dropped(pairs[:20]).mean() - 1
