"""Find the spans that must come out exactly as they went in."""

import re
from collections.abc import Iterable, Iterator

from textaccess.simplify.placeholders import PLACEHOLDER
from textaccess.simplify.spans import Span

_TAIL = r"""[^\s<>"]*[^\s<>".,;:!?'’”)\]]"""
_STREET = "Street|St|Avenue|Ave|Road|Rd|Lane|Ln|Drive|Dr|Boulevard|Blvd|Way|Place|Square|Court|Terrace|Highway"
_VERBATIM = re.compile(
    rf"""
      (?P<ticks>`+)[^`].*?(?P=ticks)                          # code
    | </?[A-Za-z][^<>]*> | \{{+[^{{}}]*\}}+                   # tags and template fields
    | \[\d+(?:[,–-]\ ?\d+)*\]                                 # citation marks
    | (?<![\w\]!])\[[a-z][a-z\ ]{{2,40}}\](?![(\[])            # blanks to fill in, such as [your name]
    | (?<![\w.+-])(?:
          (?:[A-Za-z][\w+.-]*://|www\.|mailto:){_TAIL}     # URLs
        | [\w.+-]*@\w[\w-]*(?:\.\w[\w-]*)*                    # mail addresses and handles
        | (?:~|\.\.?)?/[\w.]{_TAIL} | [A-Z]:\\{_TAIL}         # paths
        | [\w-]{{2,}}(?:\.[\w-]+)*\.[a-z]{{2,}}\b(?:[/:]{_TAIL})?   # hosts and file names
        | --?[A-Za-z][\w-]*(?:={_TAIL})?                      # command-line flags
        | [\#$][A-Za-z_]\w* | \w*[^\W_]_\w+(?:\(\))? | [\w.]+\(\)   # tags, variables and calls
        | v?\d+(?:\.\d+){{2,}}(?::\d+)?                       # versions and IP addresses
        | (?:\+\d{{1,3}}[\ -])?(?:\(\d{{2,5}}\)\ ?|\d{{1,5}}[\ -]){{1,2}}\d{{3,4}}[\ -]\d{{3,4}}\b   # phone numbers
        | \d+[A-Za-z]?\ (?:[A-Z][\w.]*\ |\d+(?:st|nd|rd|th)\ ){{1,3}}(?:{_STREET})\b   # street addresses
        | \d+(?:\.\d+)*(?:\([a-z0-9]{{1,4}}\))+               # clauses such as 4.2(b)
      )
    """,
    re.VERBOSE,
)


def verbatim_spans(text: str) -> Iterator[Span]:
    """URLs, addresses, code and placeholders. A placeholder's label is its entity type."""
    placeholders = {match.span(): match[1].upper() for match in PLACEHOLDER.finditer(text)}
    for (start, end), label in placeholders.items():
        yield Span(start, end, label)
    for match in _VERBATIM.finditer(text):
        start, end = match.span()
        if text[end : end + 1] == ")" and match[0].count("(") > match[0].count(")"):
            end += 1
        if (start, end) not in placeholders:
            yield Span(start, end, "")


def matched_spans(text: str, patterns: Iterable[re.Pattern[str] | None]) -> list[Span]:
    return [Span(*match.span(), "") for pattern in filter(None, patterns) for match in pattern.finditer(text)]


def term_pattern(terms: Iterable[str]) -> re.Pattern[str] | None:
    """Match any of the terms as whole words, in any case."""
    wanted = sorted({term.strip() for term in terms} - {""}, key=len, reverse=True)
    choices = "|".join(r"\s+".join(map(re.escape, term.split())) for term in wanted)
    return re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE) if wanted else None
