"""Apply the splitting and deletion rules, and keep a spread of the results."""

from collections.abc import Iterator, Sequence
from itertools import islice

from textaccess.sentences import count_sentences
from textaccess.simplify.caution import is_rule
from textaccess.simplify.edits.candidate import Candidate
from textaccess.simplify.edits.deletions import find_deletions
from textaccess.simplify.edits.drafts import Draft, deletion_drafts, mixed_drafts, split_drafts
from textaccess.simplify.edits.reading import Parsed, read_sentences
from textaccess.simplify.edits.splits.by_tags.finding import splits_by_tags
from textaccess.simplify.edits.splits.finding import find_splits
from textaccess.simplify.edits.writing import write
from textaccess.simplify.protect import verbatim_spans
from textaccess.simplify.spans import Span

MAX_SPLITS = 10
MAX_DELETIONS = 14
MAX_MIXED = 6
MAX_CHARACTERS = 1500

# In a contract or on a medicine's label, what these move may be a term of the rule.
_LOOSENING = ("phrase", "description", "objects")


def rule_candidates(
    sentences: Sequence[str], protected: Sequence[Sequence[Span]] | None = None
) -> list[list[Candidate]]:
    """For each sentence, up to 30 ways to split or shorten it, in no order of merit.

    No candidate cuts, recases or loses a URL, a piece of code, a placeholder or one of the `protected` spans.
    """
    spans = [
        [*verbatim_spans(sentence), *own] if len(sentence) <= MAX_CHARACTERS else []
        for sentence, own in zip(sentences, protected or [()] * len(sentences), strict=True)
    ]
    if not sentences:
        return []
    parsed = read_sentences([each if len(each) <= MAX_CHARACTERS else "" for each in sentences], spans)
    return [_candidates(each, kept) if each else [] for each, kept in zip(parsed, spans, strict=True)]


def _candidates(parsed: Parsed, protected: Sequence[Span]) -> list[Candidate]:
    source = parsed.source
    terms = {source[span.start : span.end] for span in protected}
    is_binding = is_rule(source)
    splits = [split for split in find_splits(parsed.clause) if not (is_binding and split.rule in _LOOSENING)]
    if "?" in parsed.ending:
        splits = [split for split in splits if split.rule == "semicolon"]
    deletions = find_deletions(parsed.clause, splits, is_binding)
    sentences = count_sentences(source)
    found: dict[str, Candidate] = {}

    def keep(drafts: Iterator[Draft], limit: int, is_guess: bool = False) -> None:
        limit += len(found)
        for parts, rules in drafts:
            text = write(parsed, parts)
            if not text or text == source or text in found or any(text.count(t) < source.count(t) for t in terms):
                continue
            # A new sentence that starts in lower case or after an initial would not be read as one.
            if len(parts) == 1 or count_sentences(text) >= sentences + len(parts) - 1:
                deletes = any(rule.startswith("delete") for rule in rules)
                found[text] = Candidate(text, rules, len(parts) > 1, deletes, is_guess)
            if len(found) == limit:
                return

    keep(split_drafts([split for split in splits if not split.is_last_resort]), MAX_SPLITS)
    if not found:
        keep(split_drafts([split for split in splits if split.is_last_resort]), MAX_SPLITS, is_guess=True)
    if not found and not is_binding and "?" not in parsed.ending:
        guesses = splits_by_tags(parsed.clause)
        # Their parts have no tree for a second rule to cut.
        keep(islice(split_drafts(guesses), len(guesses)), MAX_SPLITS, is_guess=True)
    keep(deletion_drafts(parsed.clause, deletions), MAX_DELETIONS)
    keep(mixed_drafts(parsed.clause, [split for split in splits if not split.is_last_resort], deletions), MAX_MIXED)
    return list(found.values())
