"""Apply the splitting and deletion rules, and keep a spread of the results."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from textaccess.sentences import count_sentences
from textaccess.simplify.edits.candidate import Candidate
from textaccess.simplify.edits.deletions import Deletion, find_deletions
from textaccess.simplify.edits.grammar import is_whole, main_verbs, size, subject
from textaccess.simplify.edits.reading import Parsed, read_sentences
from textaccess.simplify.edits.shallow import free_verbs
from textaccess.simplify.edits.splits.adverbials import adverbial
from textaccess.simplify.edits.splits.appositives import appositive, opening_noun, other_name
from textaccess.simplify.edits.splits.attributions import attribution, reports
from textaccess.simplify.edits.splits.coordination import coordinated, misparsed, spliced
from textaccess.simplify.edits.splits.lists import examples, objects
from textaccess.simplify.edits.splits.participles import absolute, participial
from textaccess.simplify.edits.splits.phrases import closing_phrase, opening_phrase
from textaccess.simplify.edits.splits.predicates import predicate
from textaccess.simplify.edits.splits.punctuation import abbreviated, bracketed, punctuated
from textaccess.simplify.edits.splits.relatives import relative
from textaccess.simplify.edits.splits.split import Split
from textaccess.simplify.edits.tree import Clause, Words
from textaccess.simplify.edits.writing import write
from textaccess.simplify.protect import verbatim_spans
from textaccess.simplify.rules import is_rule
from textaccess.simplify.spans import Span

MAX_SPLITS = 10
MAX_DELETIONS = 14
MAX_MIXED = 6
MAX_SENTENCES = 4
MAX_CHARACTERS = 1500
MIN_WORDS_LEFT = 4
MIN_SHARE_LEFT = 0.25

_RULES: tuple[Callable[[Clause], Iterator[Split]], ...] = (
    punctuated, coordinated, relative, appositive, other_name, opening_noun, spliced, reports, participial, absolute, adverbial, examples, bracketed, abbreviated, misparsed, opening_phrase, closing_phrase, predicate, objects, attribution,
)  # fmt: skip

_COORDINATING = ("verbs", "clauses", "semicolon")
# In a contract or on a medicine's label, what these move may be a term of the rule.
_LOOSENING = ("phrase", "description", "objects")

# The sentences of a candidate, and the rules that made them.
Draft = tuple[Sequence[Words], tuple[str, ...]]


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


def find_splits(clause: Clause) -> list[Split]:
    splits = [split for rule in _RULES for split in rule(clause) if is_whole(split.first) and is_whole(split.second)]
    # Two verbs with nothing to join them are a sign of a wrong tree.
    is_doubtful = len(free_verbs(clause.words)) > sum(bool(subject(verb)) for verb in main_verbs(clause))
    return [split for split in splits if not (is_doubtful and split.is_last_resort)]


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

    def keep(drafts: Iterator[Draft], limit: int) -> None:
        limit += len(found)
        for parts, rules in drafts:
            text = write(parsed, parts)
            if not text or text == source or text in found or any(text.count(t) < source.count(t) for t in terms):
                continue
            # A new sentence that starts in lower case or after an initial would not be read as one.
            if len(parts) == 1 or count_sentences(text) >= sentences + len(parts) - 1:
                found[text] = Candidate(text, rules, len(parts) > 1, any(rule.startswith("delete") for rule in rules))
            if len(found) == limit:
                return

    keep(_split_drafts([split for split in splits if not split.is_last_resort]), MAX_SPLITS)
    if not found:
        keep(_split_drafts([split for split in splits if split.is_last_resort]), MAX_SPLITS)
    keep(_deletion_drafts(parsed.clause, deletions), MAX_DELETIONS)
    keep(_mixed_drafts(parsed.clause, [split for split in splits if not split.is_last_resort], deletions), MAX_MIXED)
    return list(found.values())


def _split_drafts(splits: Sequence[Split]) -> Iterator[Draft]:
    """Breadth first, so that every single split comes before any double one."""
    queue = [([split.first, split.second], (f"split:{split.rule}",)) for split in splits]
    further: dict[Clause, list[Split]] = {}
    for clauses, rules in queue:
        yield [clause.words for clause in clauses], rules
        for at, clause in enumerate(clauses if len(clauses) < MAX_SENTENCES else ()):
            if clause not in further:
                further[clause] = [split for split in find_splits(clause) if not split.is_last_resort]
            for split in further[clause]:
                if at + 1 == len(clauses) or _may_come_between(split, clauses[at + 1]):
                    parts = [*clauses[:at], split.first, split.second, *clauses[at + 1 :]]
                    queue.append((parts, (*rules, f"split:{split.rule}")))


def _may_come_between(split: Split, following: Clause) -> bool:
    """A new sentence may not part "This" or "However" from what it points to."""
    if split.rule in _COORDINATING:
        noun = subject(following.root)
        return split.rule == "verbs" or not (noun and noun.key < 0)
    first = following.words[0]
    return first.key >= 0 and first.tag not in ("PRP", "PRP$", "RB") and first.lower not in ("this", "these")


def _deletion_drafts(clause: Clause, deletions: Sequence[Deletion]) -> Iterator[Draft]:
    """Of all the ways to combine the deletions, the simplest for each length."""
    lengths = [len(word.text) + len(word.gap) for word in clause.words]
    longest = sorted(deletions, key=lambda each: -len(each.places) - sum(lengths[at] for at in each.places))[:7]
    by_length: dict[int, Draft] = {}
    for count in range(1, len(longest) + 1):
        for chosen in combinations(longest, count):
            gone = frozenset().union(*(each.places for each in chosen))
            if len(gone) < sum(len(each.places) for each in chosen):
                continue
            share = 1 - sum(lengths[at] for at in gone) / sum(lengths)
            step = round(share * 20) if count > 1 else 100 + len(by_length)
            if step not in by_length and share >= MIN_SHARE_LEFT:
                words = [word for word in clause.words if word.at not in gone]
                if size(words) >= MIN_WORDS_LEFT:
                    by_length[step] = [words], tuple(f"delete:{each.rule}" for each in chosen)
    # Single deletions first, and then the shortest results.
    return (by_length[step] for step in sorted(by_length, key=lambda step: (step < 100, step)))


def _mixed_drafts(clause: Clause, splits: Sequence[Split], deletions: Sequence[Deletion]) -> Iterator[Draft]:
    for split in splits:
        yield from _remark_drafts(clause, split)
    for split in splits:
        sentences = (split.first, split.second)
        for deletion in deletions:
            # Any other deletion could take what the second sentence points to, or all that it says.
            is_safe = deletion.rule in ("brackets", "modifier") or (
                split.rule in _COORDINATING and deletion.places < {word.key for word in split.second.words}
            )
            parts = [[word for word in each.words if word.key not in deletion.places] for each in sentences]
            has_cores = all(deletion.places.isdisjoint((each.root.key, _subject_key(each))) for each in sentences)
            is_applied = sum(map(len, parts)) < sum(map(len, sentences))
            if is_safe and has_cores and is_applied and min(map(size, parts)) >= MIN_WORDS_LEFT:
                yield parts, (f"split:{split.rule}", f"delete:{deletion.rule}")


def _remark_drafts(clause: Clause, split: Split) -> Iterator[Draft]:
    """What a relative clause says of the subject can stand for the whole sentence."""
    if split.rule != "relative" or _subject_key(split.second) != _subject_key(clause) or split.second.words[0].key:
        return
    yield [split.second.words], ("split:relative", "delete:main")
    for inner in find_splits(split.second)[:1]:
        if inner.rule == "verbs" and inner.spare:
            yield [inner.first.words, inner.second.words], ("split:relative", "split:verbs", "delete:main")
            yield [split.first.words, inner.first.words], ("split:relative", "delete:verbs")


def _subject_key(clause: Clause) -> int | None:
    noun = subject(clause.root)
    return noun.key if noun else None
