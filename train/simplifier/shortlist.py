"""Choose the pieces that the model may write beside those of its source."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from textaccess.simplify.codec import END, Codec
from textaccess.simplify.lexicon import load_lexicon
from textaccess.simplify.vocabulary_map import VocabularyMap

from .dataset import Example

SHORTLIST_PIECES = 4000


def choose_shortlist(examples: Sequence[Example], codec: Codec) -> list[str] | None:
    """The pieces that are most often new in a simple side. None if the data is too small to tell."""
    new: defaultdict[str, set[str]] = defaultdict(set)
    for example in examples:
        new[example["source"]].update(codec.encode(example["simple"]))
    known = set(codec.vocabulary())
    counts = Counter(piece for source, own in new.items() for piece in sorted(own & known - {*codec.encode(source)}))
    if len(counts) < 1.5 * SHORTLIST_PIECES:
        return None
    return [END, *(piece for piece, _ in counts.most_common(SHORTLIST_PIECES))]


def write_vocabulary_map(folder: Path, pieces: Sequence[str], shortlist: Sequence[str]) -> None:
    """Beside the shortlist, a source piece allows every form and case of itself."""
    families = defaultdict(list)
    for piece in pieces:
        families[load_lexicon().lemma(piece.lstrip("▁").lower())].append(piece)
    rows, common = {"": shortlist}, set(shortlist)
    for family in families.values():
        if rare := [piece for piece in family if piece not in common]:
            rows |= dict.fromkeys(family, rare)
    VocabularyMap(folder).write(rows)
