"""Turn sentences into the model's pieces and back. Training and inference both use it.

The model never reads a protected span. It reads a token for the span's type and then a stand-in: a
foreign word that is one piece of the vocabulary, so that even the base model copies it well.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from textaccess.simplify.protect import verbatim_spans
from textaccess.simplify.spans import Span, merged, replace_spans

STAND_INS = tuple(
    """Angebot Fahrzeug Beratung Richtung Anbieter Hersteller Besucher Meinung Ergebnis Hinweis Auftrag
    Abschluss Bewertung Verkauf Anspruch Vorstand""".split()
)
SENTENCEPIECE_FILE = "spiece.model"
END = "</s>"
_EDGE_PUNCTUATION = "\"'“”‘’()[].,;:!?"


def control_token(name: str, value: float) -> str:
    return f"<{name}={value:.2f}>"


def type_token(label: str) -> str:
    return f"<{label or 'SPAN'}>"


@dataclass(frozen=True)
class Hidden:
    """A sentence whose protected spans are replaced by stand-ins."""

    text: str
    originals: dict[str, str]  # stand-in -> the span's text
    labels: dict[str, str]  # stand-in -> the span's type
    attached: dict[str, str]  # stand-in -> the mark that came before its span with no space between

    def restore(self, output: str) -> str:
        """Put the spans back in the model's output."""
        if not self.originals:
            return output

        def original(match: re.Match[str]) -> str:
            space, stand_in = match.groups()
            before = output[: match.start()]
            # A straight quote opens only if an odd number of them came before.
            closes = before[-1:] == '"' and before.count('"') % 2 == 0
            joins = before[-1:] in "([“‘" or (before[-1] in self.attached.get(stand_in, "") and not closes)
            return ("" if joins else space) + self.originals[stand_in]

        return re.sub(f"( ?)({'|'.join(self.originals)})", original, output)


class Codec:
    """`controls` names those that the model was taught. It is told no others."""

    def __init__(
        self, sentencepiece_file: Path, stand_ins: Sequence[str] = STAND_INS, controls: Collection[str] | None = None
    ) -> None:
        import sentencepiece

        self._pieces = sentencepiece.SentencePieceProcessor(model_file=str(sentencepiece_file))
        self.stand_ins = tuple(stand_ins)
        self._controls = controls
        self._survives = lru_cache(maxsize=4096)(self._round_trips)

    def knows(self, control: str) -> bool:
        return self._controls is None or control in self._controls

    def vocabulary(self) -> list[str]:
        return [self._pieces.id_to_piece(index) for index in range(self._pieces.get_piece_size())]

    def protected_spans(self, text: str, more: Iterable[Span] = ()) -> list[Span]:
        """`more`, verbatim spans, and words that the vocabulary would change, widened to whole words."""
        spans = [*more, *verbatim_spans(text), *self._unwritable_spans(text)]
        return merged(_widened(text, span) for span in spans)

    def hide(self, text: str, spans: Sequence[Span], rotation: int = 0) -> Hidden | None:
        """Give each distinct span a stand-in. None if there are not enough."""
        order = self.stand_ins[rotation:] + self.stand_ins[:rotation]
        free = [word for word in order if word not in text]
        distinct = dict.fromkeys(text[span.start : span.end] for span in spans)
        if len(distinct) > len(free):
            return None
        stand_in_of = dict(zip(distinct, free, strict=False))
        labels: dict[str, str] = {}
        attached: dict[str, str] = {}
        for span in spans:
            stand_in = stand_in_of[text[span.start : span.end]]
            labels[stand_in] = span.label
            attached[stand_in] = attached.get(stand_in, "") + text[span.start - 1 : span.start].strip()
        hidden = replace_spans(text, spans, lambda original, _: " " + stand_in_of[original])
        return Hidden(hidden, {word: original for original, word in stand_in_of.items()}, labels, attached)

    def source_pieces(self, hidden: Hidden, controls: Mapping[str, float]) -> list[str]:
        pieces = [control_token(name, value) for name, value in sorted(controls.items()) if self.knows(name)]
        for piece in self.encode(hidden.text):
            if piece[1:] in hidden.labels:
                pieces.append(type_token(hidden.labels[piece[1:]]))
            pieces.append(piece)
        return [*pieces, END]

    def encode(self, text: str) -> list[str]:
        return self._pieces.encode(text, out_type=str)

    def decode(self, pieces: list[str]) -> str:
        return self._pieces.decode_pieces(pieces)

    def _round_trips(self, character: str) -> bool:
        if not character.isprintable():
            return False
        sample = f"a{character}a"
        return self._pieces.decode(self._pieces.encode(sample)) == sample

    def _unwritable_spans(self, text: str) -> Iterator[Span]:
        unwritable = {character for character in set(text) if not self._survives(character)}
        for word in re.finditer("[^ ]+", text) if unwritable else ():
            if not unwritable.isdisjoint(word[0]):
                start = word.end() - len(word[0].lstrip(_EDGE_PUNCTUATION))
                yield Span(start, word.start() + len(word[0].rstrip(_EDGE_PUNCTUATION)), "")


def _widened(text: str, span: Span) -> Span:
    start, end = span.start, span.end
    while text[start - 1 : start].isalnum():
        start -= 1
    while text[end : end + 1].isalnum():
        end += 1
    return span if (start, end) == span[:2] else Span(start, end, "")
