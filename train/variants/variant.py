"""One of the thesis's simplifiers: the controls that it reads, and its two switches (sections 2.4.1 and 2.6)."""

from dataclasses import dataclass
from pathlib import Path

from textaccess.simplify.codec import SENTENCEPIECE_FILE, Codec
from textaccess.simplify.tokens import Controls

# Section 2.4.4 sets the first three. It gives no depth, which is therefore set as its neighbours are.
INFERENCE_VALUES = {"nb_chars": 0.95, "lev_sim": 0.75, "word_rank": 0.75, "dep_depth": 0.75}
BEST_CONTROLS = ("nb_chars", "lev_sim", "word_rank")


@dataclass(frozen=True)
class Variant:
    controls: tuple[str, ...] = BEST_CONTROLS
    ner: bool = False
    pretrained: bool = False  # the embeddings start from fastText's

    def values(self) -> Controls:
        return {name: INFERENCE_VALUES[name] for name in self.controls}

    def codec(self, folder: Path) -> Codec:
        return Codec(folder / SENTENCEPIECE_FILE, controls=self.controls)
