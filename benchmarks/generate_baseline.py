"""`transformers.generate` on the embedded simplifier's weights, or with `full`, on the full-size flan-t5-small.

Prints sentences a second, peak MB, and the share of its outputs that equal our engine's. Needs `[train]`.
"""

import json
import resource
import sys
import time
from typing import Any

import torch
from measuring import megabytes
from transformers import T5ForConditionalGeneration

from textaccess.corpora.testsets import load_test_set
from textaccess.models.lookup import Model, load_model
from textaccess.simplify.codec import SENTENCEPIECE_FILE, Codec
from textaccess.simplify.engine import Engine
from textaccess.train.simplifier.stored import put_layers, put_weights, stored_weights

BATCH = 32
# It is slow, so it gets every fourth sentence.
STRIDE = 4


def as_transformers_model(found: Model, is_full: bool) -> Any:
    stored = stored_weights(found.folder)
    model = T5ForConditionalGeneration.from_pretrained(str(found.manifest.base_model)).float().eval()
    if not is_full:
        put_layers(stored, model)
    put_weights(stored, "decoder/projection/weight", model.lm_head)
    for stack in (model.encoder, model.decoder):
        put_weights(stored, "decoder/embeddings/weight", stack.embed_tokens)
    model.config.vocab_size = len(model.lm_head.weight)
    return model


def main(is_full: bool) -> None:
    found = load_model(None, "simplifier")
    model = as_transformers_model(found, is_full)
    vocabulary = json.loads((found.folder / "shared_vocabulary.json").read_text("utf-8"))
    ids = {piece: index for index, piece in enumerate(vocabulary)}
    codec = Codec(found.folder / SENTENCEPIECE_FILE)
    controls = found.setting("conditions") | found.setting("levels")["standard"]
    hidden = (codec.hide(each, codec.protected_spans(each)) for each in load_test_set("asset_valid").sources[::STRIDE])
    sources = sorted((codec.source_pieces(each, controls) for each in hidden if each), key=len)
    threads = torch.get_num_threads()
    ours = dict(Engine(found.folder, "cpu").generate(sources))
    torch.set_num_threads(threads)  # CTranslate2 changes the count that the two share

    outputs = []
    start = time.perf_counter()
    for at in range(0, len(sources), BATCH):
        rows = [torch.tensor([ids[piece] for piece in source]) for source in sources[at : at + BATCH]]
        batch = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
        lengths = {"max_new_tokens": batch.shape[1] * 4 // 3 + 8}
        if is_full:
            # It was never taught to simplify, so it is made to write as many pieces as our model does.
            steps = 1 + max(len(ours[at + row] or ()) for row in range(len(rows)))
            lengths = {"min_new_tokens": steps, "max_new_tokens": steps}
        outputs += model.generate(batch, attention_mask=batch != 0, **lengths).tolist()
    rate, peak = len(sources) / (time.perf_counter() - start), megabytes(resource.getrusage(resource.RUSAGE_SELF))
    theirs = [[vocabulary[index] for index in output if index > 1] for output in outputs]
    print(rate, peak, sum(theirs[index] == output for index, output in ours.items()) / len(sources))


if __name__ == "__main__":
    main(sys.argv[1:] == ["full"])
