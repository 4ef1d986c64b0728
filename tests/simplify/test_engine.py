"""The engine's choices, which need no GPU, and its runs on one where there is one."""

import math
from types import SimpleNamespace

import ctranslate2
import pytest

from textaccess import MissingError, Simplifier, UsageError
from textaccess.devices import choose_compute_type, choose_device
from textaccess.models.lookup import EMBEDDED
from textaccess.simplify.codec import END, SENTENCEPIECE_FILE, Codec
from textaccess.simplify.engine import Engine, Queue
from textaccess.simplify.guard.checks import find_faults
from textaccess.simplify.vocabulary_map import VocabularyMap

HARD = "The committee attempted to ascertain the cause of the fire, but the evidence was insufficient."
needs_gpu = pytest.mark.skipif(not ctranslate2.get_cuda_device_count(), reason="there is no CUDA device")


class Echo:
    """Stands in for a device that holds only so many sources. It writes each source back."""

    def __init__(self, capacity):
        self.capacity, self.batches = capacity, []

    def translate_batch(self, batch, **_):
        def result(source):
            if len(batch) > self.capacity:
                raise RuntimeError("CUDA failed with error out of memory")
            return SimpleNamespace(hypotheses=[source], scores=[])

        self.batches.append(batch)
        return [SimpleNamespace(result=lambda source=source: result(source)) for source in batch]


def echoing(capacity=1000, **options):
    engine = Engine(EMBEDDED / "simplifier", "cpu", 1, **options)
    engine._translator = Echo(capacity)
    return engine


def test_device_choices():
    assert [choose_device(*case) for case in (("auto", 0), ("auto", 1), ("cpu", 1))] == ["cpu", "cuda", "cpu"]
    assert choose_device("auto", 4, wanted=2) == "cuda"
    for asked, wanted in (("cuda", 1), ("auto", 2)):
        with pytest.raises(MissingError, match="--device cpu"):
            choose_device(asked, 0, wanted)
    with pytest.raises(MissingError, match="CUDA finds 2"):
        choose_device("cuda", 2, wanted=3)
    with pytest.raises(UsageError, match="2 GPUs"):
        choose_device("cpu", 2, wanted=2)
    assert choose_compute_type("cpu", {"int8_float32", "float32"}) == "int8_float32"
    assert choose_compute_type("cuda", {"float16", "bfloat16", "float32"}) == "bfloat16"
    assert choose_compute_type("cuda", {"float16", "int8_float16", "float32"}) == "float32"


def test_a_batch_is_halved_until_it_fits_in_memory():
    sources = [[f"▁{number}", END] for number in range(20)]
    engine = echoing(capacity=6)
    assert dict(engine.generate(sources)) == {number: [f"▁{number}"] for number in range(20)}
    assert [len(batch) for batch in engine._translator.batches[:3]] == [20, 10, 5]
    with pytest.raises(MissingError, match="out of memory"):
        list(echoing(capacity=0).generate(sources))


def test_a_repeated_source_is_decoded_once_and_retries_join_the_queue():
    engine = echoing()
    queue = Queue(engine)
    for key in "ab":
        queue.add(key, ["▁1", END])
    seen = []
    for key, output in queue:
        seen.append((key, *output[0].pieces))
        if key == "b":
            queue.add("c", ["▁2", END])
            queue.add("d", ["▁1", END])
    assert sorted(seen) == [("a", "▁1"), ("b", "▁1"), ("c", "▁2"), ("d", "▁1")]
    assert engine._translator.batches == [[["▁1", END]], [["▁2", END]]]


def test_a_reproducible_engine_pads_nothing():
    engine = echoing(reproducible=True)
    list(engine.generate([["▁1", END], ["▁1", "▁2", END], ["▁3", END]]))
    assert [[len(source) for source in batch] for batch in engine._translator.batches] == [[3], [2, 2]]


def test_a_beam_gives_distinct_outputs_with_their_probabilities_beside_greedy_work():
    folder = EMBEDDED / "simplifier"
    source = [*Codec(folder / SENTENCEPIECE_FILE).encode(HARD), END]
    found = dict(Engine(folder, "cpu", 1).search([(source, 1), (source, 3)]))
    assert len(found[0]) == 1 and len({tuple(each.pieces) for each in found[1]}) == 3
    assert 0.001 < sum(math.exp(each.likelihood) for each in found[1]) < 1


def test_a_vocabulary_map_allows_a_source_its_own_pieces_only(tmp_path):
    assert VocabularyMap(tmp_path).allows(["▁ran"], ["▁zebra"])
    VocabularyMap(tmp_path).write({"": ["▁the"], "▁ran": ["▁ran", "▁runs"], "▁zebra": ["▁zebra"]})
    assert VocabularyMap(tmp_path).allows(["▁ran"], ["▁the", "▁runs", END])
    assert not VocabularyMap(tmp_path).allows(["▁ran"], ["▁zebra", END])


def test_a_reproducible_line_does_not_depend_on_its_neighbours():
    lines = [HARD, *(HARD.replace("fire", word) for word in ("flood", "crash", "sudden collapse of the old bridge"))]
    together = Simplifier(reproducible=True, threads=2).simplify_batch(lines)
    alone = Simplifier(reproducible=True, threads=1)
    assert [alone.simplify(line) for line in lines] == together


@needs_gpu
@pytest.mark.parametrize("gpus", sorted({1, max(1, ctranslate2.get_cuda_device_count())}))
def test_a_gpu_simplifies(gpus):
    result = Simplifier(device="cuda", gpus=gpus).simplify(HARD)
    assert result.outcome == "simplified" and not find_faults(HARD, result.text)
