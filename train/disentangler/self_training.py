"""Learn to do without mentions from the lines that nobody annotated.

With its mentions a log is much easier, so the first network's links there are good enough to teach the
second network on the same lines without them.
"""

import random
from dataclasses import replace

from textaccess.chat.linker.decoding import Decoding
from textaccess.chat.linker.vocabulary import Vocabulary
from textaccess.chat.linker.workers import Network

from .examples import log_examples, predicted_parents
from .logs import AnnotatedLog

# The lines before these only give context.
FIRST_LINE = 100
MAX_LINES = 5000
SPAN_LINES = 300


def model_labelled(log: AnnotatedLog, vocabulary: Vocabulary, network: Network) -> AnnotatedLog:
    """The log without mentions, with predicted links for the lines before its annotated ones."""
    first = min(log.parents)
    lines = [message.index or 0 for message in log.messages[FIRST_LINE:] if (message.index or 0) < first][-MAX_LINES:]
    examples = log_examples(log.messages, {line: {line} for line in lines}, vocabulary, None) if lines else []
    parents = predicted_parents(lines, examples, [network(each.inputs) for each in examples], Decoding())
    return AnnotatedLog(log.stripped, log.stripped, parents)


def random_span(log: AnnotatedLog, rng: random.Random) -> AnnotatedLog:
    lines = sorted(log.parents)
    start = rng.randint(0, max(0, len(lines) - SPAN_LINES))
    return replace(log, parents={line: log.parents[line] for line in lines[start : start + SPAN_LINES]})
