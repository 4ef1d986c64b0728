"""From sentences to trees. The parser sees no brackets, and a plain word in place of each URL or placeholder."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from textaccess.models.spacy_model import load_pipeline
from textaccess.simplify.edits.repairs import repaired
from textaccess.simplify.edits.tree import ASIDE, BREAKS, DASHES, Clause, Word, Words
from textaccess.simplify.lexicon import load_lexicon
from textaccess.simplify.spans import Span, without_overlaps
from textaccess.simplify.words import MONTHS, STOP_WORDS, YEAR

_BRACKET = re.compile(r"(?<=\s)\((?:[^()]|\([^()]*\))*\)(?![\w-])|(?<=\s)\[[^\[\]]*\](?![\w(-])")
_TITLE = re.compile(
    r"""(?:(?<=\s["“])|(?<=^["“]))[A-Z][\w'’!?]*(?: (?:[a-z]{1,4} ){0,2}[A-Z][\w'’!?]*)+(?=[,.]?["”])"""
)
_PLAIN = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_STAND_INS = {
    "PERSON": "Smith", "GPE": "London", "LOC": "Europe", "NORP": "French", "LANGUAGE": "French", "DATE": "1990",
    "TIME": "noon", "CARDINAL": "12", "ORDINAL": "third", "MONEY": "$12", "PERCENT": "12%", "QUANTITY": "12",
}  # fmt: skip
_OTHER_STAND_IN = "Xerox"
_LONG_NAME = re.compile(r"[A-Z]\S* (?:\S+ )?[A-Z]\S* (?:\S+ )?[A-Z]")
_CLOSERS = {"(": ")", '"': '"', "“": "”", "‘": "’", "'": "'"}
_STOPS = frozenset((".", "!", "?", ":", ";", "...", "…"))


class Parsed(NamedTuple):
    source: str
    clause: Clause
    opening: str  # the first word, as the source writes it
    ending: str  # what follows the last word


def read_sentences(sentences: Sequence[str], protected: Sequence[Sequence[Span]]) -> list[Parsed | None]:
    """None stands for a sentence without words."""
    pipeline = load_pipeline("tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer", "ner")
    hidden = [_hidden_spans(*each) for each in zip(sentences, protected, strict=True)]
    shown = [_shown(*each) for each in zip(sentences, hidden, strict=True)]
    with pipeline.memory_zone():
        docs = list(pipeline.pipe((_one_sentence(pipeline, text) for text, _ in shown), batch_size=64, disable=["ner"]))
        # Finding entities costs as much as parsing, and is needed only to shorten a long name.
        list(pipeline.get_pipe("ner").pipe([doc for doc in docs if _LONG_NAME.search(doc.text)], batch_size=64))
        return [
            _parsed(source, doc, places, spans, kept)
            for source, doc, (_, places), spans, kept in zip(sentences, docs, shown, hidden, protected, strict=True)
        ]


def _hidden_spans(source: str, protected: Sequence[Span]) -> list[Span]:
    opaque = [span for span in protected if not _PLAIN.fullmatch(source, span.start, span.end)]
    brackets = [
        Span(*match.span(), ASIDE)
        for match in _BRACKET.finditer(source)
        if not any(span.start < edge < span.end for span in protected for edge in match.span())
    ]
    titles = [Span(*match.span(), "") for match in _TITLE.finditer(source)]
    return without_overlaps([*brackets, *titles, *opaque])


def _shown(source: str, hidden: list[Span]) -> tuple[str, list[tuple[int, int]]]:
    """The text for the parser, and for each of its characters the stretch of the source that it stands for."""
    letters: list[tuple[str, int, int]] = []
    position = 0
    for span in [*hidden, Span(len(source), len(source), "")]:
        for at in range(position, span.start):
            if not source[at].isspace():
                letters.append((source[at], at, at + 1))
            elif letters and letters[-1][0] != " ":
                letters.append((" ", at, at + 1))
        if span.label == ASIDE:
            del letters[-1:]
        elif span.start < span.end:
            letters += [(letter, span.start, span.end) for letter in _STAND_INS.get(span.label, _OTHER_STAND_IN)]
        position = span.end
    text = "".join(letter for letter, _, _ in letters).encode(errors="replace").decode()
    return text, [(start, end) for _, start, end in letters]


def _one_sentence(pipeline: Any, text: str) -> Any:
    doc = pipeline.make_doc(text)
    for token in doc[1:]:
        token.is_sent_start = False
    return doc


def _parsed(
    source: str, doc: Any, places: list[tuple[int, int]], hidden: list[Span], protected: Sequence[Span]
) -> Parsed | None:
    placed = _words(source, doc, places, hidden)
    end = 0
    for start, word in placed:
        word.gap, end = source[end:start], start + len(word.text)
    words = [word for _, word in placed]
    _glue(words)
    for start, word in placed:
        word.glued |= any(span.start < start < span.end for span in protected)
    ending = _take_ending(words) + source[end:]
    root = next((word for word in words if word.dep == "ROOT" and word.text not in BREAKS), None)
    if root is None or words[0].text in BREAKS or words[-1].text in BREAKS:
        return None
    keys: dict[int | None, int] = {word.key: at for at, word in enumerate(words)}
    for at, word in enumerate(words):
        word.key, word.head_key = at, keys.get(word.head_key)
    first, opening = words[0], words[0].gap + words[0].text
    if _is_ordinary(first) and not any(span.start <= len(first.gap) for span in protected):
        first.text = first.text[0].lower() + first.text[1:]
    return Parsed(source, repaired(Clause(root, words)), opening, ending)


def _words(source: str, doc: Any, places: list[tuple[int, int]], hidden: list[Span]) -> list[tuple[int, Word]]:
    """Each word with its start. A hyphenated word is one word, with the role of its head."""
    groups: list[list[Any]] = []
    for token in doc:
        before = groups[-1][-1] if groups else None
        if (
            before is not None
            and not before.whitespace_
            and ({before.text, token.text} & {"-", "/", "–"} or places[token.idx] == places[token.idx - 1])
        ):
            groups[-1].append(token)
        else:
            groups.append([token])
    key_of = {token.i: key for key, group in enumerate(groups) for token in group}
    labels = {span.start: span.label for span in hidden}
    placed = []
    for key, group in enumerate(groups):
        top = min(reversed(group), key=lambda token: sum(1 for _ in token.ancestors)) if group[1:] else group[0]
        start, end = places[group[0].idx][0], places[group[-1].idx + len(group[-1]) - 1][1]
        text, lemma = source[start:end], top.lemma_.lower()
        word = Word(text, top.tag_ or "X", top.dep_, lemma, key, key_of[top.head.i], lower=text.lower())
        word.entity = labels.get(start) or top.ent_type_
        placed.append((start, word))
    for span in hidden:
        before = [(start, word) for start, word in placed if start < span.start]
        if span.label == ASIDE and before and before[-1][0] + len(before[-1][1].text) <= span.start:
            host = next((word for _, word in reversed(before) if not word.is_mark), before[-1][1])
            text = source[span.start : span.end]
            placed.insert(len(before), (span.start, Word(text, ASIDE, ASIDE, "", len(placed), host.key, lower=text)))
    return placed


def _glue(words: Words) -> None:
    """Forbid cuts inside quotations, dates and ranges. A comma inside a closing quotation mark moves out."""
    closer = ""
    for at, word in enumerate(words):
        before, after = words[max(at - 1, 0)], words[min(at + 1, len(words) - 1)]
        is_tight = at > 0 and not word.gap and word.text not in BREAKS and before.text not in DASHES
        is_range = word.text in DASHES and before.text[-1].isdigit() and after.text[0].isdigit()
        is_date = word.text == "," and YEAR.fullmatch(after.text) and words[max(at - 2, 0)].text in MONTHS
        word.glued |= bool(closer or is_tight or is_range or is_date)
        after.glued |= bool(is_range or is_date)
        if (word.text == closer and word.tag != "POS") or (word.text == closer == "'" and before.text[-1] != "s"):
            closer = ""
            if before.text in (",", ".") and not word.gap and not before.gap:
                words[at - 1], words[at] = word, before
                word.tucks, before.glued = True, False
        elif not closer and word.text in _CLOSERS and (word.gap or at == 0 or word.text in '"('):
            closer = _CLOSERS[word.text]


def _take_ending(words: Words) -> str:
    ending = ""
    while words and (words[-1].text in _STOPS or (len(words) > 1 and words[-2].text == "." and words[-1].tag == ASIDE)):
        last = words.pop()
        ending = last.gap + last.text + ending
    return ending


def _is_ordinary(word: Word) -> bool:
    """Whether a sentence's first word owes its capital to its place alone."""
    is_common = word.lower in STOP_WORDS or (not word.tag.startswith("NNP") and word.lower in load_lexicon())
    return is_common and word.text != "I" and word.text[1:] == word.lower[1:]
