"""Linked messages for a person at a terminal."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from textaccess.chat.message import Message
from textaccess.chat.recent import Recent
from textaccess.chat.threads import Thread

# Colours that read on dark and on light backgrounds.
_COLOURS = ("36", "32", "35", "33", "34", "31", "1;36", "1;32", "1;35", "1;33", "1;34", "1;31")
_DIM = "2"
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_CLOCK = re.compile(r"(?:(\d{4}-\d\d-\d\d)[T ])?(\d{1,2}:\d\d)(?::\d\d)?(?:\.\d+)?( ?[AaPp][Mm])?")
_NAME_COLUMNS = 14
_MIN_TEXT_COLUMNS = 24


@dataclass(frozen=True)
class TextView:
    """Each thread has its number as well as its colour, so colour is never needed."""

    colour: bool = False
    width: int | None = None  # None leaves long messages on one line
    names_logs: bool = False

    def in_order(self, messages: Iterable[Message]) -> Iterator[str]:
        for number, (log, own) in enumerate(groupby(messages, lambda message: message.log)):
            if self.names_logs or number:
                yield self._paint("1", f"== {_harmless(log)}")
            colours: Recent[int | None, str] = Recent(len(_COLOURS) - 1)
            day = None
            for message in own:
                if (today := _split_time(message)[0]) and today != day:
                    day = today
                    yield self._paint(_DIM, f"-- {day}")
                if message.kind == "event" and message.thread == message.index:
                    yield self._line(" " * 8, _DIM, message)
                    continue
                # A new thread takes the colour that has been unused for longest.
                colour = colours.get(message.thread) or next(each for each in _COLOURS if each not in colours.values())
                colours.touch(message.thread, colour)
                yield self._line(
                    f"{f'#{message.thread}':>6} {'┌' if message.reply_to is None else '│'}", colour, message
                )

    def grouped(self, threads: Iterable[Thread[Message]]) -> Iterator[str]:
        """A paragraph for each thread, as it ends. Events that stand alone are left out."""
        threads = (each for each in threads if each.size > 1 or each.items[0].kind != "event")
        for number, thread in enumerate(threads):
            colour = _COLOURS[number % len(_COLOURS)]
            speakers = ", ".join(dict.fromkeys(message.speaker for message in thread.items if message.speaker))
            heading = f"#{thread.first}: {thread.size} message{'s' * (thread.size > 1)} by {speakers}"
            heading = f"{thread.log} {heading}" if self.names_logs else heading
            yield "\n" * bool(number) + self._paint(colour, _harmless(heading))
            yield from (self._line(" │", colour, message) for message in thread.items)

    def _line(self, gutter: str, colour: str, message: Message) -> str:
        time = _split_time(message)[1]
        name = {"message": message.speaker or "", "action": "*", "event": "--"}[message.kind]
        text = f"{message.speaker} {message.text}" if message.kind == "action" else message.text
        if message.kind == "event" and not message.time:
            name = "--".rjust(_NAME_COLUMNS + len("00:00 "))
        lead = f" {time}" * bool(time), " " + _harmless(name).replace("\n", " ").rjust(_NAME_COLUMNS)
        indent = len(gutter) + len(lead[0]) + len(lead[1]) + 2
        lines = _harmless(text).expandtabs(4).split("\n")
        if self.width and self.width - indent >= _MIN_TEXT_COLUMNS:
            room = self.width - indent
            lines = [
                part
                for line in lines
                for part in textwrap.wrap(line, room, break_long_words=False, break_on_hyphens=False) or [""]
            ]
        if message.kind == "event":
            lines = [self._paint(_DIM, line) for line in lines]
        bar = "│" if gutter.strip() else " "
        under = "\n" + self._paint(colour, bar.rjust(len(gutter))) + " " * (indent - len(gutter))
        painted = self._paint(colour, gutter) + self._paint(_DIM, lead[0]) + self._paint(colour, lead[1])
        return f"{painted}  {under.join(lines)}"

    def _paint(self, colour: str, text: str) -> str:
        return f"\x1b[{colour}m{text}\x1b[0m" if self.colour and text.strip() else text


def _split_time(message: Message) -> tuple[str | None, str]:
    match = _CLOCK.match(message.time or "")
    return (match[1], match[2] + (match[3] or "")) if match else (None, _harmless(message.time or ""))


def _harmless(text: str) -> str:
    """What people typed must not drive the terminal."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
