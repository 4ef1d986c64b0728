"""Where a simplifier looks as it writes each word piece (thesis, Figure 2.1)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textaccess.errors import DataError, UsageError
from textaccess.io.sources import PathLike
from textaccess.models.lookup import load_model
from textaccess.plots.figure import COLOURS, open_figure
from textaccess.simplify.codec import END, SENTENCEPIECE_FILE, Codec
from textaccess.simplify.levels import asks_for_deletion, combine
from textaccess.simplify.masking import Masked, mask_entities
from textaccess.simplify.rewriting import MAX_SENTENCE_PIECES
from textaccess.simplify.tokens import TOKEN_NAMES, parse_tokens, split_control_tokens

INCHES_A_PIECE = 0.2
# How model.bin begins the 16-bit number of heads whose attention is returned. 0 means all, and T5's converter writes 1.
_HEADS_FIELD = b"decoder/alignment_heads\0\0\2\2\0\0\0"


@dataclass(frozen=True)
class Attention:
    """`weights` has a row for each output piece. The source begins with `controls` control tokens."""

    source: list[str]
    output: list[str]
    weights: NDArray[np.float32]
    controls: int


def cross_attention(lines: Sequence[str], model: PathLike | None = None) -> list[Attention]:
    """Decode each line once, with no guard. Control tokens that lead a line replace the model's standard ones.

    The weights are the mean over the heads of the last decoder layer.
    """
    found = load_model(model, "simplifier")
    codec = Codec(found.folder / SENTENCEPIECE_FILE, found.setting("stand_ins"), found.setting("controls"))
    translator = _translator_with_all_heads(found.folder)
    results = []
    for line in lines:
        tokens, text = split_control_tokens(line)
        asked = parse_tokens(tokens)
        if unknown := [name for name in asked if not codec.knows(name)]:
            raise UsageError(f"this model was not taught the control {TOKEN_NAMES[unknown[0]]}")
        conditions = {} if asks_for_deletion(asked) else found.setting("conditions")
        controls = conditions | combine(found.setting("levels")["standard"], asked)
        masked = mask_entities(text) if found.manifest.settings.get("ner") else Masked(text, {})
        hidden = codec.hide(masked.text, codec.protected_spans(masked.text))
        if hidden is None or not 0 < len(codec.encode(hidden.text)) <= MAX_SENTENCE_PIECES:
            raise DataError(f"cannot draw {text[:40]!r}; give one sentence of up to {MAX_SENTENCE_PIECES} word pieces")
        source = codec.source_pieces(hidden, controls)
        (result,) = translator.translate_batch(
            [source],
            beam_size=1,
            disable_unk=True,
            return_attention=True,
            return_end_token=True,
            max_decoding_length=2 * len(source),
        )
        labels = (_labels(pieces, hidden.originals) for pieces in (source, result.hypotheses[0]))
        weights = np.array(result.attention[0], dtype=np.float32)
        results.append(Attention(next(labels), next(labels), weights, sum(map(codec.knows, controls))))
    return results


def draw_attention(panels: Sequence[Attention], path: PathLike) -> None:
    """Draw the panels side by side, on one scale."""
    from matplotlib.colors import PowerNorm

    widths = [len(panel.source) for panel in panels]
    height = max(len(panel.output) for panel in panels) * INCHES_A_PIECE + 2
    # A square-root scale, since the weights on control tokens are small beside those on copied words.
    scale = PowerNorm(0.5, 0, 1)
    with open_figure(path, sum(widths) * INCHES_A_PIECE + 1.3 * len(panels) + 1, height) as figure:
        (row,) = figure.subplots(1, len(panels), width_ratios=widths, squeeze=False)
        for axes, panel in zip(row, panels, strict=True):
            image = axes.imshow(panel.weights, cmap="Blues", norm=scale, aspect="auto")
            axes.set_xticks(range(len(panel.source)), panel.source, rotation=90)
            axes.set_yticks(range(len(panel.output)), panel.output)
            axes.set(xlabel="source", ylabel="output")
            axes.tick_params(length=0, labelsize="small")
            for label in axes.get_xticklabels()[: panel.controls]:
                label.set_color(COLOURS[1])
            if panel.controls:
                axes.axvline(panel.controls - 0.5, color=COLOURS[1], linewidth=0.8)
        figure.colorbar(image, ax=row, label="attention", shrink=0.7)


def _translator_with_all_heads(folder: Path) -> Any:
    """CTranslate2 has no option for this, so the number is changed in memory as the model loads."""
    import ctranslate2

    files = {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix in (".bin", ".json")}
    files["model.bin"] = files["model.bin"].replace(_HEADS_FIELD + b"\1\0", _HEADS_FIELD + b"\0\0", 1)
    return ctranslate2.Translator(folder.name, compute_type="int8_float32", files=files)


def _labels(pieces: Sequence[str], originals: Mapping[str, str]) -> list[str]:
    """Show a protected span in place of its stand-in, and a hyphen where a piece carries on a word."""

    def label(piece: str) -> str:
        if piece.startswith("▁"):
            return originals.get(piece[1:], piece[1:] or "␣")
        return "(end)" if piece == END else f"-{piece}" if piece[0].isalnum() else piece

    return [label(piece) for piece in pieces]
