"""WhatsApp's text export, from Android or iOS, with any locale's dates."""

import re
from collections.abc import Iterable, Iterator, Sequence

from textaccess.chat.dates import DATE_AND_TIME, Stamp, numeric_stamp, with_times
from textaccess.chat.formats.base import HEADER_FIT, Post, Reading, TextFormat, blocks_under_headers, unparsed_event
from textaccess.chat.markup import plain_text
from textaccess.chat.message import Message
from textaccess.io.lines import Line

_MARK = "\u200e"
_HEADER = re.compile(rf"[\u200e\u200f]*(?P<ios>\[)?{DATE_AND_TIME}(?(ios)\]|(?P<dash>\s[-–—]|:))\s")
# A system line may hold ": " too, but only inside a quoted group name.
_SPEAKER = re.compile(r"""(?P<name>(?:[^:"“”„«»]|"[^":]*"|[“„«][^:"“”«»]*[”“»]|:(?!\s)){1,80}?):(?:\s|$)""")
_EDITED = re.compile(r"\s*(?:<This message was edited>|\u200e<[^<>:\n]+>)$")
_POSTED_WITH_MARK = re.compile(r"(?i)omitted|<attached|deleted|location: |poll:|\.vcf")
_OPENING_LINES = 5


def _fit(head: Sequence[Line], _: Reading) -> float:
    return HEADER_FIT * any(_HEADER.match(line.text) for line in head[:_OPENING_LINES])


def _read(lines: Iterable[Line], reading: Reading) -> Iterator[Post]:
    styles: set[tuple[bool, bool]] = set()

    def is_header(line: Line) -> bool:
        """A file keeps to one style, so a line in another style is pasted text."""
        match = _HEADER.match(line.text)
        if match is None:
            return False
        style = (bool(match["ios"]), match["dash"] == ":")
        if styles and style not in styles:
            return False
        styles.add(style)
        stamp = numeric_stamp(match["date"], None)
        return any(stamp.day(order) for order in ("dmy", "mdy", "ymd"))

    parsed = (_parse(block, reading) for block in blocks_under_headers(lines, is_header))
    for message, time in with_times(parsed, reading.date_order, reading.name, reading.warn):
        message.time = time
        yield Post(message)


def _parse(block: list[Line], reading: Reading) -> tuple[Message, Stamp | None]:
    first = block[0].text
    header = _HEADER.match(first)
    if header is None:
        return unparsed_event(block[0], reading), None
    named = _SPEAKER.match(first, header.end())
    start = named.end() if named else header.end()
    text = "\n".join([first[start:].rstrip(), *(line.text.rstrip() for line in block[1:])]).rstrip()
    # iOS marks system lines and media alike, but media also has the mark before its header.
    is_system = header["ios"] and text.startswith(_MARK) and first[0] != _MARK and not _POSTED_WITH_MARK.search(text)
    message = Message(
        text=plain_text(_EDITED.sub("", text) or text).strip(),
        speaker=" ".join(plain_text(named["name"]).split()) if named else None,
        kind="message" if named and not is_system else "event",
        origin=(tuple(block), start),
    )
    return message, numeric_stamp(header["date"], header["time"])


FORMAT = TextFormat("whatsapp", _fit, _read)
