"""Ask the parser whether what the model wrote is whole sentences, each with a subject and a verb."""

from collections.abc import Sequence

from textaccess.sentences import split_sentences
from textaccess.simplify.choosing.pool import Pool
from textaccess.simplify.edits.candidate import NEURAL, Candidate
from textaccess.simplify.edits.grammar import is_whole
from textaccess.simplify.edits.reading import read_sentences
from textaccess.simplify.protect import verbatim_spans


def whole_texts(pools: Sequence[Pool], candidates: Sequence[Sequence[Candidate]]) -> list[list[Candidate]]:
    """Drop the model's fragments. Where the source does not parse as whole either, one doubtful sentence is let by."""
    doubted = [[each.text for each in own if NEURAL in each.rules] for own in candidates]
    texts = [text for pool, own in zip(pools, doubted, strict=True) if own for text in (pool.source, *own)]
    sentences = list(dict.fromkeys(each.strip() for text in texts for each in split_sentences(text)))
    parsed = read_sentences(sentences, [list(verbatim_spans(each)) for each in sentences])
    whole = {sentence for sentence, own in zip(sentences, parsed, strict=True) if own and is_whole(own.clause)}

    def fragments(text: str) -> int:
        return sum(each.strip() not in whole for each in split_sentences(text))

    return [
        [each for each in own if NEURAL not in each.rules or fragments(each.text) <= fragments(pool.source)]
        for pool, own in zip(pools, candidates, strict=True)
    ]
