"""Write a variant's pairs as fairseq reads them: word pieces, a line a sentence, and one dictionary."""

import io
import random
import string
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from textaccess.errors import DataError, UsageError
from textaccess.simplify.codec import SENTENCEPIECE_FILE, STAND_INS, Codec, control_token, type_token
from textaccess.simplify.placeholders import ENTITY_TYPES, PLACEHOLDER
from textaccess.simplify.rewriting import MAX_SENTENCE_PIECES
from textaccess.simplify.tokens import CAP, STEP

from ..progress import bar, log
from ..simplifier.batches import encode_example
from ..simplifier.dataset import Example
from ..variants.variant import Variant

SIDES = ("complex", "simple")
WORD_START = "▁"
# Were one of these missing, the codec would take a placeholder for a foreign word, and lose its type.
_ALWAYS_KNOWN = f"{string.ascii_letters}{string.digits}@_"


def side_file(folder: Path, split: str, side: str) -> Path:
    return folder / f"{split}.{'-'.join(SIDES)}.{side}"


def export(variant: Variant, examples: Sequence[Example], folder: Path, vocabulary: int, seed: int) -> Codec:
    folder.mkdir()
    (folder / SENTENCEPIECE_FILE).write_bytes(_learn_pieces(examples, vocabulary))
    codec, rng = variant.codec(folder), random.Random(seed)
    encoded = (encode_example(example, codec, rng) for example in bar(examples, "exporting"))
    # fairseq adds the end token itself.
    pairs = [
        [" ".join(side[:-1]) + "\n" for side in pair]
        for pair in encoded
        if pair and max(map(len, pair)) <= MAX_SENTENCE_PIECES
    ]
    if not pairs:
        raise DataError("no pair can be written in the word pieces that were learnt; raise --vocabulary")
    log.info("exported %d of %d pairs, in %d word pieces", len(pairs), len(examples), len(codec.vocabulary()))
    dictionary = "".join(f"{token} 1\n" for token in _tokens(variant, codec))
    for side, lines in zip(SIDES, zip(*pairs, strict=True), strict=True):
        side_file(folder, "train", side).write_text("".join(lines), "utf-8")
        # fairseq insists on a valid split. It goes unused, since SARI chooses the epoch.
        side_file(folder, "valid", side).write_text(lines[0], "utf-8")
        (folder / f"dict.{side}.txt").write_text(dictionary, "utf-8")
    return codec


def _learn_pieces(examples: Sequence[Example], size: int) -> bytes:
    import sentencepiece

    texts = dict.fromkeys(side for each in examples for side in each["masked"] or (each["source"], each["simple"]))
    model = io.BytesIO()
    try:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=chain([" ".join(_ALWAYS_KNOWN)], (PLACEHOLDER.sub("", text) for text in texts)),
            model_writer=model,
            model_type="bpe",
            vocab_size=size,
            hard_vocab_limit=False,
            character_coverage=0.9999,
            required_chars=_ALWAYS_KNOWN,
            user_defined_symbols=[WORD_START + word for word in STAND_INS],
            bos_id=-1,
            eos_id=-1,
            minloglevel=2,
        )
    except RuntimeError as error:
        raise UsageError(f"{size} word pieces cannot hold the data's characters; raise --vocabulary") from error
    return model.getvalue()


def _tokens(variant: Variant, codec: Codec) -> list[str]:
    """All but the special tokens, which fairseq adds."""
    values = [step * STEP for step in range(round(CAP / STEP) + 1)]
    return [
        *(piece for piece in codec.vocabulary() if piece != "<unk>"),
        *map(type_token, ("", *ENTITY_TYPES)),
        *(control_token(name, value) for name in variant.controls for value in values),
    ]
