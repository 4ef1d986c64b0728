"""The varied copies of an annotated log that the networks train on."""

import random
from dataclasses import replace

from textaccess.chat.clock import Clock
from textaccess.chat.message import Message

from .logs import AnnotatedLog

# How often a training copy has each change.
ALL_MENTIONS_GONE, SOME_MENTIONS_GONE = 0.36, 0.1
TIMES_GONE, TIMES_STRETCHED, EVENTS_GONE, THREADS_GONE, SHORT_CONTEXT = 0.1, 0.1, 0.25, 0.4, 0.08
CONTEXT_LINES = (150, 500)


def training_copy(log: AnnotatedLog, mentions: str, rng: random.Random) -> list[Message]:
    return varied_copy(log, rng) if mentions == "varied" else log.messages if mentions == "kept" else log.stripped


def varied_copy(log: AnnotatedLog, rng: random.Random) -> list[Message]:
    """The log as another community might have written it. Every annotated link stays true."""
    draw = rng.random()
    rate = 1.0 if draw < ALL_MENTIONS_GONE else rng.random() if draw < ALL_MENTIONS_GONE + SOME_MENTIONS_GONE else 0.0
    context = rng.randrange(50) if rng.random() < SHORT_CONTEXT else rng.randrange(*CONTEXT_LINES)
    first, last = min(log.parents) - context, max(log.parents)
    messages = [
        stripped if rng.random() < rate else message
        for message, stripped in zip(log.messages, log.stripped, strict=True)
        if first <= (message.index or 0) <= last
    ]
    if rng.random() < EVENTS_GONE:
        messages = [message for message in messages if message.kind != "event"]
    if rng.random() < THREADS_GONE:
        # A quieter channel. A thread is labelled by its first line, so those from the context stay.
        threads, share = log.gold.threads, rng.uniform(0.1, 0.6)
        gone = {label for label in sorted(set(threads.values())) if label in threads and rng.random() < share}
        messages = [message for message in messages if threads.get(message.index or 0) not in gone]
    draw = rng.random()
    if draw < TIMES_GONE:
        return [replace(message, time=None) for message in messages]
    return _stretched(messages, rng.uniform(1.5, 5)) if draw < TIMES_GONE + TIMES_STRETCHED else messages


def _stretched(messages: list[Message], factor: float) -> list[Message]:
    clock = Clock()
    minutes = [clock.minutes(message.time) for message in messages]
    return [
        message
        if minute is None
        else replace(message, time="{:02}:{:02}".format(*divmod(int(minute * factor) % 1440, 60)))
        for message, minute in zip(messages, minutes, strict=True)
    ]
