"""Give the model the kind of sentence that it knows, and its output the source's style and spelling."""

import re
from collections.abc import Sequence

from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from textaccess.simplify.articles import with_articles_agreeing
from textaccess.simplify.codec import Hidden
from textaccess.simplify.guard.form import final_mark
from textaccess.simplify.lexicon import load_lexicon
from textaccess.simplify.spans import Span

MIN_NAME_SIMILARITY = 80

_NAME = re.compile(r"\b[A-Z][^\W\d_]{3,}\b")


def as_sentence(text: str, protected: Sequence[Span]) -> str:
    """The protected spans keep their places."""
    if text[0].isascii() and text.split()[0].islower() and not (protected and protected[0].start == 0):
        text = text[0].upper() + text[1:]
    if final_mark(text) or (protected and protected[-1].end == len(text) and text.endswith(",")):
        return text
    return text.removesuffix(",") + "."


def styled_like(source: str, output: str, hidden: Hidden) -> str:
    """Undo `as_sentence`, and put the protected spans back."""

    def lowered(word: re.Match[str]) -> str:
        return word[0] if word[0] in hidden.originals else word[0].lower()

    if source.islower():
        output = re.sub(r"\w+", lowered, output)
    elif source[0].islower() and output.split()[0] not in source.split():
        output = re.sub(r"^[A-Z][a-z]*\b", lowered, output)
    if not final_mark(source):
        output = output.removesuffix(".") + ("," if source.endswith(",") else "")
    elif source[-1] in ":;" and output.endswith("."):
        output = output[:-1] + source[-1]
    return with_articles_agreeing(source, hidden.restore(output))


def with_names_respelled(source: str, output: str) -> str:
    """The model miscopies a rare name now and then, as "Glynnn" for "Glynn"."""
    old, new = (set(_NAME.findall(text)) for text in (source, output))
    for wrong in sorted(new - old):
        found = extractOne(wrong, sorted(old - new), scorer=ratio, score_cutoff=MIN_NAME_SIMILARITY)
        if found and wrong.lower() not in load_lexicon():
            output = re.sub(rf"\b{wrong}\b", found[0], output)
    return output
