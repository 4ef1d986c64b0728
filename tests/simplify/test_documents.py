import re

import pytest
from helpers import error_of, ta
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from textaccess.io.lines import split_lines
from textaccess.simplify.diff import word_diff
from textaccess.simplify.documents.formats import read_blocks

HARD = "The committee attempted to ascertain the cause of the fire, but the evidence was insufficient."
WRAPPED = "The committee attempted to ascertain the cause of\nthe fire, but the evidence was insufficient."
UNTOUCHED = f"""---
title: {HARD}
---

# {HARD}

{HARD}
---

```
{HARD}
```

    {HARD}

| a | b |
|---|---|
| {HARD} | 2 |

<div>
{HARD}
</div>

[ref]: https://example.org "{HARD}"
"""
INLINE = [
    "**very** ",
    "[the *old* report](https://example.org/a_(b) 'T')",
    "`x  = 1`",
    "<kbd>Ctrl</kbd>",
    "![a](b.png)",
    "[^1]",
]
LINES = [
    "", "", HARD, *WRAPPED.split("\n"), "- " + HARD, "  " + HARD, "> " + HARD, "1. " + HARD + "  ",
    "```", "---", "# A", ">", "| a |", "|---|", "<div>", "\t" + HARD, "They utilize *numerous",
    "old* tools - 1. daily\\", "- [x] " + HARD, "\xa0", "a\rb",
]  # fmt: skip
documents = st.lists(st.sampled_from(LINES), max_size=8).map("\n".join)


def structure(markdown):
    tokens = MarkdownIt("commonmark").enable("table").parse(markdown)
    inner = (each for token in tokens for each in token.children or [token])
    return [(each.type, each.markup, each.content) for each in inner if each.type not in ("text", "softbreak")]


def test_text_is_unwrapped_and_wrapped_again(simplifier):
    simple = simplifier.simplify(HARD).text
    item = "  - " + WRAPPED.replace("\n", "\n    ")
    title, paragraph, listed = ta(
        "simplify", "--format", "text", stdin=f"A title\n=======\n\n{WRAPPED}\n\n{item}"
    ).out.split("\n\n")
    assert title == "A title\n======="
    assert paragraph.replace("\n", " ") == simple and max(map(len, paragraph.split("\n"))) <= 49
    assert listed.replace("\n    ", " ") == f"  - {simple}" and "\n" in listed


def test_markdown_has_only_its_prose_rewritten(simplifier, tmp_path):
    simple = simplifier.simplify(HARD).text
    prose = "\n{0}\n\n1. {0}  \n   {0}\n   - [ ] {0}\n\n> {0}\n"
    (tmp_path / "a.md").write_text(UNTOUCHED + prose.format(HARD))
    assert ta("simplify", tmp_path / "a.md").out == UNTOUCHED + prose.format(simple)


@pytest.mark.parametrize("markup", INLINE)
def test_inline_markup_survives(simplifier, markup):
    source = f"Residents who require additional assistance should utilize {markup.strip()} prior to departure.\n"
    result = simplifier.simplify_document(source, "markdown")
    assert result != source and markup.strip() in result


@pytest.mark.parametrize("format", ["text", "markdown"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_document_keeps_its_bytes(format, encoding):
    idle = "Café\r\n====\r\n\r\n\r\n  * x = 1  \r\n\r\n"
    assert ta("simplify", "--format", format, stdin=(idle + "end").encode(encoding)).raw == (idle + "end").encode(
        encoding
    )
    changed = ta(
        "simplify", "--format", format, stdin=(idle + WRAPPED.replace("\n", "\r\n")).encode(encoding)
    ).raw.decode(encoding)
    assert changed.startswith(idle) and "ascertain" not in changed and changed.count("\n") == changed.count("\r\n")


@given(documents, st.sampled_from(["text", "markdown"]))
def test_blocks_cover_a_document_exactly(document, format):
    lines = list(split_lines([document.encode()], "f"))
    assert [line for block in read_blocks(lines, format)[0] for line in block.rewritten(block.prose)] == lines


@settings(max_examples=40)
@given(documents)
def test_markdown_keeps_its_structure(simplifier, document):
    assert structure(simplifier.simplify_document(document, "markdown")) == structure(document)


@given(*[st.text("ab .,\n", max_size=20)] * 2)
def test_a_diff_holds_both_texts(old, new):
    diff = word_diff(old, new)
    assert re.sub(r"(?s)\{\+.*?\+\}|\[-|-\]", "", diff) == old
    assert re.sub(r"(?s)\[-.*?-\]|\{\+|\+\}", "", diff) == new


def test_diff_and_stats():
    assert word_diff("They utilize a tool.", "They use a tool.") == "They [-utilize-]{+use+} a tool."
    result = ta("simplify", "--diff", "--stats", stdin=f"{HARD}\n\n")
    assert len(result.lines) == 2 and re.search(r"\[-[^]]*ascertain", result.out)
    before, after = map(float, re.search(r"reading grade (\S+) -> (\S+);", result.err).groups())
    assert before > after
    assert "cannot go with --json" in error_of("simplify", "--diff", "--json", status=2)
