"""One self-contained HTML page for linked messages."""

import base64
import hashlib
import html
import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from textaccess.chat.message import Message


def as_page(messages: Iterable[Message]) -> Iterator[str]:
    """What people typed goes in as JSON, and the script only ever sets it as text."""
    style, script, frame = (
        Path(__file__).with_name(f"page.{kind}").read_text("utf-8") for kind in ("css", "js", "html")
    )
    messages = iter(messages)
    opening = list(islice(messages, 1))
    before, after = frame.split("$messages")
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    title = html.escape(opening[0].log if opening else "an empty log")
    yield before.replace("$policy", policy).replace("$style", style).replace("$title", title)
    for number, each in enumerate(chain(opening, messages)):
        row = [each.log, each.index, each.kind, each.time, each.speaker, each.text, each.reply_to, each.thread]
        yield "," * bool(number) + json.dumps(row, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    yield after.replace("$script", script).rstrip()


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
