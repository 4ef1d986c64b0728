import itertools
import queue

import pytest

from textaccess.io.batching import MAX_BATCH_WEIGHT, timed_batches


def test_batches_keep_order_and_size():
    batches = list(timed_batches(range(1000), 64))
    assert [item for batch in batches for item in batch] == list(range(1000))
    assert max(map(len, batches)) == 64


def test_heavy_items_make_small_batches():
    assert list(timed_batches("abc", 64, lambda _: MAX_BATCH_WEIGHT)) == [["a"], ["b"], ["c"]]


def test_an_idle_input_releases_its_batch():
    source = queue.Queue()
    batches = timed_batches(iter(source.get, None), 64)
    for item in (1, 2):
        source.put(item)
        assert next(batches) == [item]
    source.put(None)
    assert list(batches) == []


def test_an_endless_input_is_read_only_a_batch_ahead():
    counter = itertools.count()
    batches = timed_batches(counter, 10)
    next(batches)
    batches.close()
    assert next(counter) <= 21


def test_an_error_comes_after_the_items_before_it():
    def failing():
        yield from (1, 2)
        raise ValueError("third")

    seen = []
    with pytest.raises(ValueError, match="third"):
        for batch in timed_batches(failing(), 64):
            seen += batch
    assert seen == [1, 2]
