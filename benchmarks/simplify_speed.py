"""Speed and memory of `ta simplify`, beside `transformers.generate` on the same weights. Needs `[train]`."""

import struct
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from measuring import Report, cost_of

from textaccess.corpora.testsets import load_test_set
from textaccess.models.lookup import load_model
from textaccess.simplify.codec import SENTENCEPIECE_FILE, Codec

MEMORY_SENTENCES = 1000
BASELINE_BATCH = 32
# The baseline is slow, so it gets every fourth sentence.
BASELINE_STRIDE = 4
_TYPES = (np.float32, np.int8, np.int16, np.int32)


def stored_weights(file: Path) -> dict[str, np.ndarray]:
    """Read CTranslate2's model.bin, with the int8 matrices turned back into float32."""
    with file.open("rb") as stream:

        def number(kind: str) -> int:
            return struct.unpack(kind, stream.read(struct.calcsize(kind)))[0]

        def name() -> str:
            return stream.read(number("H"))[:-1].decode()

        number("I"), name(), number("I")
        weights: dict[str, Any] = {}
        for _ in range(number("I")):
            key, shape = name(), [number("I") for _ in range(number("B"))]
            kind = _TYPES[number("B")]
            weights[key] = np.frombuffer(stream.read(number("I")), kind).reshape(shape)
        for _ in range(number("I")):
            alias = name()
            weights[alias] = weights[name()]
    return {
        key: value / weights[f"{key}_scale"][:, None] if f"{key}_scale" in weights else value
        for key, value in weights.items()
    }


def as_transformers_model(folder: Path, base: str) -> Any:
    import torch
    from transformers import T5ForConditionalGeneration

    stored = stored_weights(folder / "model.bin")
    model = T5ForConditionalGeneration.from_pretrained(base).float().eval()

    def put(name: str, *modules: Any) -> None:
        for module, part in zip(modules, np.split(stored[name], len(modules)), strict=True):
            module.weight = torch.nn.Parameter(torch.tensor(part))

    put("decoder/projection/weight", model.lm_head)
    model.config.vocab_size = len(model.lm_head.weight)
    for side, stack in (("encoder", model.encoder), ("decoder", model.decoder)):
        put("decoder/embeddings/weight", stack.embed_tokens)
        put(f"{side}/layer_norm/gamma", stack.final_layer_norm)
        put(
            f"{side}/layer_0/self_attention/relative_attention_bias",
            stack.block[0].layer[0].SelfAttention.relative_attention_bias,
        )
        for index, block in enumerate(stack.block):
            at, own, dense = (
                f"{side}/layer_{index}",
                block.layer[0].SelfAttention,
                block.layer[-1].DenseReluDense,
            )
            put(f"{at}/self_attention/layer_norm/gamma", block.layer[0].layer_norm)
            put(f"{at}/self_attention/linear_0/weight", own.q, own.k, own.v)
            put(f"{at}/self_attention/linear_1/weight", own.o)
            put(f"{at}/ffn/layer_norm/gamma", block.layer[-1].layer_norm)
            for name, module in (
                ("linear_0", dense.wi_0),
                ("linear_0_noact", dense.wi_1),
                ("linear_1", dense.wo),
            ):
                put(f"{at}/ffn/{name}/weight", module)
            if side == "decoder":
                cross = block.layer[1].EncDecAttention
                put(f"{at}/attention/layer_norm/gamma", block.layer[1].layer_norm)
                put(f"{at}/attention/linear_0/weight", cross.q)
                put(f"{at}/attention/linear_1/weight", cross.k, cross.v)
                put(f"{at}/attention/linear_2/weight", cross.o)
    return model


def baseline(sentences: list[str]) -> tuple[float, float]:
    """Sentences a second of greedy float32 generation, and the share of its outputs that equal our engine's."""
    import json

    import torch

    from textaccess.simplify.engine import Engine

    found = load_model(None, "simplifier")
    model = as_transformers_model(found.folder, str(found.manifest.base_model))
    vocabulary = json.loads((found.folder / "shared_vocabulary.json").read_text("utf-8"))
    ids = {piece: index for index, piece in enumerate(vocabulary)}
    codec = Codec(found.folder / SENTENCEPIECE_FILE)
    controls = found.setting("conditions") | found.setting("levels")["standard"]
    hidden = (codec.hide(sentence, codec.protected_spans(sentence)) for sentence in sentences)
    sources = sorted((codec.source_pieces(each, controls) for each in hidden if each), key=len)

    outputs = []
    start = time.perf_counter()
    for at in range(0, len(sources), BASELINE_BATCH):
        rows = [torch.tensor([ids[piece] for piece in source]) for source in sources[at : at + BASELINE_BATCH]]
        batch = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
        outputs += model.generate(batch, attention_mask=batch != 0, max_new_tokens=batch.shape[1] * 4 // 3 + 8).tolist()
    rate = len(sources) / (time.perf_counter() - start)
    theirs = [[vocabulary[index] for index in output if index > 1] for output in outputs]
    return rate, float(
        np.mean([theirs[index] == ours for index, ours in Engine(found.folder, "cpu").generate(sources)])
    )


def main() -> None:
    sentences = load_test_set("asset_valid").sources
    with Report() as report, tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "sources.txt")
        file.write_text("\n".join(sentences) + "\n", "utf-8")
        once = cost_of("simplify", "--device", "cpu", file)
        report.figure("ta simplify, guard on, whole process: sentences a second", len(sentences) / once.seconds)
        file.write_text("\n".join(sentences[:MEMORY_SENTENCES]) + "\n", "utf-8")
        for times in (1, 10):
            cost = cost_of("simplify", "--device", "cpu", *[file] * times)
            report.figure(f"peak MB at {times * MEMORY_SENTENCES:,} sentences", cost.megabytes, at_most=600)
        rate, same = baseline(sentences[::BASELINE_STRIDE])
        report.figure("transformers.generate, loading not counted: sentences a second", rate)
        report.figure("% of its outputs that equal the int8 engine's", 100 * same)
        report.figure("times as fast", len(sentences) / once.seconds / rate, at_least=6)


if __name__ == "__main__":
    main()
