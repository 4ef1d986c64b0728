"""WebVTT transcripts. Each voice of a cue is a message."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from textaccess.chat.formats.base import Post, Reading, TextFormat, unparsed_event
from textaccess.chat.message import Message
from textaccess.io.lines import Line

_TIMING = re.compile(r"\s*(?:(\d{1,3}):)?(\d\d):(\d\d)[.,]\d+\s*-->")
_NOT_SPEECH = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^>]*)>")
_TAG = re.compile(r"</?[A-Za-z\d][^<>]*>")
_NAMED = re.compile(r"([^\s:]+(?: [^\s:]+){0,5}): ")


def _fit(head: Sequence[Line], _: Reading) -> float:
    return float(any(line.text.upper().startswith("WEBVTT") for line in head[:3]))


def _read(lines: Iterable[Line], reading: Reading) -> Iterator[Post]:
    has_voices = False
    for is_blank, group in groupby(lines, lambda line: not line.text.strip()):
        block = [] if is_blank else list(group)
        timings = [(at, match) for at, line in enumerate(block) if (match := _TIMING.match(line.text))]
        if block and not timings and not _NOT_SPEECH.match(block[0].text):
            yield from (Post(Message(text=unparsed_event(line, reading).text, kind="event")) for line in block)
        for (at, timing), end in zip(timings, [at for at, _ in timings[1:]] + [len(block)], strict=False):
            time = "{:02}:{}:{}".format(int(timing[1] or 0), *timing.group(2, 3))
            unvoiced, *voiced = _VOICE.split(" ".join(line.text.strip() for line in block[at + 1 : end]))
            has_voices |= bool(voiced)
            if text := _plain(unvoiced):
                named = None if has_voices else _NAMED.match(text)
                yield Post(
                    Message(text=text[named.end() if named else 0 :], speaker=named[1] if named else None, time=time)
                )
            for name, said in zip(voiced[::2], voiced[1::2], strict=True):
                yield Post(Message(text=_plain(said), speaker=_plain(name), time=time))


def _plain(text: str) -> str:
    import html

    return html.unescape(_TAG.sub("", text)).strip()


FORMAT = TextFormat("webvtt", _fit, _read)
