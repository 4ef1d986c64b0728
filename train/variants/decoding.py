"""Run a variant as the thesis does: one pass at fixed controls, with no guard and no second try."""

from collections.abc import Iterable
from pathlib import Path

from textaccess.simplify.codec import Hidden
from textaccess.simplify.engine import Engine
from textaccess.simplify.masking import Masked, mask_batch
from textaccess.simplify.placeholders import PLACEHOLDER
from textaccess.simplify.rewriting import MAX_SENTENCE_PIECES
from textaccess.simplify.taggers import Tagger

from .variant import Variant

# source -> the model's output, or None if it gave none that ends
Outputs = dict[str, str | None]


def decode(
    folder: Path, variant: Variant, sentences: Iterable[str], tagger: Tagger, device: str, threads: int | None
) -> Outputs:
    outputs: Outputs = dict.fromkeys(sentences)
    sources, codec = list(outputs), variant.codec(folder)
    masked = mask_batch(sources, tagger) if variant.ner else [Masked(source, {}) for source in sources]
    readable = [
        (source, each, hidden)
        for source, each in zip(sources, masked, strict=True)
        if (hidden := codec.hide(each.text, codec.protected_spans(each.text)))
        and len(codec.encode(hidden.text)) <= MAX_SENTENCE_PIECES
    ]
    inputs = [codec.source_pieces(hidden, variant.values()) for _, _, hidden in readable]
    for index, pieces in Engine(folder, device, threads).generate(inputs):
        source, each, hidden = readable[index]
        if pieces is not None:
            outputs[source] = _restored(codec.decode(pieces).strip(), hidden, each)
    return outputs


def outputs_for(sources: Iterable[str], outputs: Outputs) -> list[str]:
    """A sentence with no output counts as left unchanged."""
    return [source if (output := outputs[source]) is None else output for source in sources]


def _restored(output: str, hidden: Hidden, masked: Masked) -> str:
    """An invented placeholder stays, and is scored as the mistake that it is."""
    return PLACEHOLDER.sub(lambda match: masked.entities.get(match[0], match[0]), hidden.restore(output))
