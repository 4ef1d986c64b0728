"""The candidate must be whole sentences of real words, with nothing cut off, repeated or made up."""

import re
from collections import Counter
from collections.abc import Iterator

from textaccess.simplify.articles import with_articles_agreeing
from textaccess.simplify.guard.comparison import Comparison, Fault, Text
from textaccess.simplify.guard.names import find_names
from textaccess.simplify.lexicon import load_lexicon
from textaccess.simplify.words import STOP_WORDS

MIN_LENGTH_RATIO = 0.5
MAX_LENGTH_RATIO = 1.5
MAX_UNREPLACED_RUN = 3
MAX_UNGROUNDED_WORDS = 2

_FINAL_MARK = re.compile(r"[.!?:;…](?=[\"'”’)\]]*$)")
_DANGLING = re.compile(
    r" (?:the|an|a|and|or|but|of|to|with|by|for|from|as|(?<!after )that|which"
    r"|because|than|its|their|(?:is|are|was|were)(?: also| called)?|,) [.!?,] "
)
# A sentence that is only a dependent clause: no comma leads on to a main one.
_SUBORDINATORS = "Even if|Even though|Although|Though|Whereas|While|Because|Unless|If|Which"
_DEPENDENT = re.compile(rf"(?:^|(?<=[.!?] ))({_SUBORDINATORS}) (?:[^,;:.!?]|\.(?=\w))*\.(?= [A-Z]|$)")
_SAID_TWICE = frozenset("more less again over".split())
_BRACKETS = ("()", "[]", "“”")


def check_words(pair: Comparison) -> Iterator[Fault]:
    lexicon = load_lexicon()
    for word in pair.new:
        if word not in lexicon and word not in ("st", "nd", "rd", "th", "tv"):
            yield Fault("non-word", word)
    new, lost = (set(words.values()) - STOP_WORDS for words in (pair.new, pair.lost))
    if len(new) > len(lost) + MAX_UNGROUNDED_WORDS:
        yield Fault("invention", f"adds {', '.join(sorted(new))}")


def check_articles(pair: Comparison) -> Iterator[Fault]:
    """Edits that are put together may leave an article before another word than its own."""
    if with_articles_agreeing(pair.source.text, pair.candidate.text) != pair.candidate.text:
        yield Fault("grammar", "'a' and 'an' change places")


def check_whole(pair: Comparison) -> Iterator[Fault]:
    source, candidate = pair.source, pair.candidate
    if not candidate.content:
        yield Fault("cut off", "no words are left")
        return
    if final_mark(source.text) and not final_mark(candidate.text):
        yield Fault("cut off", "the sentence does not end")
    if (final_mark(source.text) == "?") != ("?" in candidate.text) and "?" not in source.text[:-1]:
        yield Fault("cut off", "a question and a statement change places")
    for dangling in _DANGLING.findall(candidate.spaced):
        if dangling[:-3] not in (each[:-3] for each in _DANGLING.findall(source.spaced)):
            yield Fault("cut off", f"a clause ends in {dangling.split()[0]!r}")
    if (dependent := _DEPENDENT.search(candidate.text)) and not _DEPENDENT.search(source.text):
        yield Fault("cut off", f"{dependent[1]!r} has no main clause")
    if _unbalanced(candidate.text) - _unbalanced(source.text):
        yield Fault("cut off", "a bracket or quotation is left open")
    ratio = len(candidate.text) / len(source.text)
    if ratio < MIN_LENGTH_RATIO:
        yield Fault("cut off", f"only {ratio:.0%} of the text is left", dropped=True)
    elif run := _unreplaced_run(pair):
        yield Fault("cut off", f"loses {run!r}", dropped=True)


def final_mark(text: str) -> str:
    match = _FINAL_MARK.search(text)
    return match[0] if match else ""


def _unbalanced(text: str) -> set[str]:
    marks = {marks for marks in _BRACKETS if text.count(marks[0]) != text.count(marks[1])}
    return marks | ({'"'} if text.count('"') % 2 else set())


def _unreplaced_run(pair: Comparison) -> str:
    """The longest stretch of lost content words, if it is much more than the new words could stand for."""
    longest = max(pair.lost_stretches(), key=len, default=[])
    replacements = len(pair.new.keys() - STOP_WORDS)
    return " ".join(longest) if len(longest) > MAX_UNREPLACED_RUN + min(replacements, 2) else ""


def check_repeats(pair: Comparison) -> Iterator[Fault]:
    if len(pair.candidate.text) > MAX_LENGTH_RATIO * len(pair.source.text) + 10:
        yield Fault("repetition", "the text grows by more than half")
    old = _repeatable_parts(pair.source)
    names = {word.lower() for word in find_names(pair.source).values()}
    for part, count in _repeatable_parts(pair.candidate).items():
        # A split may say a long name again, as the subject of its second sentence.
        is_name = len(part) == 3 and names.issuperset(part)
        if count > max(old[part], 1) + is_name:
            yield Fault("repetition", " ".join(part))
            return


def _repeatable_parts(text: Text) -> Counter[tuple[str, ...]]:
    """Count phrases of three content words, and words said twice running or joined to themselves."""
    parts: Counter[tuple[str, ...]] = Counter(zip(text.content, text.content[1:], text.content[2:], strict=False))
    for index, word in enumerate(text.lower):
        for gap in (1, 2, 3):
            between = text.lower[index + 1 : index + gap]
            is_joined = all(each in (",", "and", "or") for each in between)
            is_idiom = between == ["and"] and word in _SAID_TWICE
            if word == text.at(index + gap) and word.isalpha() and is_joined and not is_idiom:
                parts[word, word] += 2
    return parts
