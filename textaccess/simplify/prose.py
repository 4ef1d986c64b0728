"""Tell English prose, which is simplified, from everything else, which passes through."""

import re

from textaccess.simplify.guard.form import final_mark
from textaccess.simplify.lexicon import load_lexicon
from textaccess.simplify.protect import verbatim_spans
from textaccess.simplify.spans import merged, replace_spans
from textaccess.simplify.words import STOP_WORDS, WORD

MIN_WORDS = 3
MIN_WORDS_WITHOUT_STOP = 6
MIN_LETTER_SHARE = 0.5
MIN_KNOWN_SHARE = 0.55

_CODE = re.compile(
    r"""
      ^(?:[$%]\ |>>>|\#|//|/\*|\||```|~~~|@\w+\(|[{\[]\s*["{\[]|<[!?/A-Za-z])       # prompts, comments, markup
    | ^(?:def|class|function|fn|func)\ \w+\s*[(:{<] | ^(?:import|package|using)\ [\w.]+(?:$|;|,|\ as\ )
    | ^from\ [\w.]+\ import\ | ^(?:const|let|var)\ \w+\ ?= | ^[\w.\[\]]+\ ?[-+:]?=\ ?\S
    | ^(?:for|if|elif|while|with)\ .*[\w)\]](?:\(.*\)|\ (?:==|!=|<|>|in|as)\ \S+):$
    | ^(?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER)\ .*\b(?:FROM|INTO|SET|TABLE)\b
    | ^(?:sudo|git|pip|npm|apt|apt-get|cd|ls|rm|mkdir|curl|docker|echo|export|grep)\ .*[^.!?]$
    | ^\[?\d{4}-\d\d-\d\d[T\ ]\d\d:\d\d | ^\w{3}\ +\d+\ \d\d:\d\d:\d\d\ | ^\[?(?:DEBUG|INFO|WARN|ERROR)\]?\  # logs
    | \ [*|\#]$                                                                  # a line in a box
    | [{}]$ | \S\(.{0,200}\);$ | \ (?:==|!=|=>|&&|\|\|?)\ | \S\ {4,}\S.*\S\ {4,}\S        # operators and columns
    """,
    re.VERBOSE,
)
# Function words of the languages that share our alphabet, less those that English has too.
_FOREIGN_WORDS = frozenset(
    """le la les des du un une et est sont dans pour sur avec qui que pas nous vous il elle au aux ce cette
    der das den dem ein eine und ist sind nicht mit von zu auf für sich ich wir wird el los las una y es en
    por con para del se su muy de gli di che è sono della nel os uma não em com foi het een van niet op zijn
    och att är på og er til ikke ja ei jest nie się na și în este yang dan ini bir ve bu""".split()
)


def why_not_prose(line: str) -> str | None:
    """Judge a whole line, since code and tables show in its shape."""
    return "not prose" if _CODE.search(line.strip()) else None


def why_not_sentence(sentence: str) -> str | None:
    bare = replace_spans(sentence, merged(verbatim_spans(sentence)), lambda *_: " It ")
    words = [word for word in WORD.findall(bare) if word[0].isalpha()]
    letters = sum(map(len, words))
    if (letters < MIN_LETTER_SHARE * len("".join(bare.split())) and len(words) < MIN_WORDS_WITHOUT_STOP) or not words:
        return "not prose"
    if not _is_english(words):
        return "not English"
    if len(words) < MIN_WORDS:
        return "too short"
    if not any(word.islower() and word not in STOP_WORDS for word in words) and not final_mark(sentence):
        return "not prose"  # a title
    if not final_mark(sentence) and (len(words) < MIN_WORDS_WITHOUT_STOP or STOP_WORDS.isdisjoint(words)):
        return "not prose"
    return "all capitals" if sentence.isupper() else None


def _is_english(words: list[str]) -> bool:
    lexicon = load_lexicon()
    lower = [word.lower() for word in words]
    foreign = sum(word in _FOREIGN_WORDS for word in lower)
    english = sum(word in STOP_WORDS and len(word) > 1 for word in lower)
    # Capitalised words may be names from any language.
    ordinary = [word for word in words if not word[0].isupper()]
    known = sum(word.lower() in lexicon for word in ordinary)
    return foreign <= english and (known >= MIN_KNOWN_SHARE * len(ordinary) or english >= 2 + 2 * foreign)
