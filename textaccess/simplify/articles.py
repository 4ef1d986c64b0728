"""Choose between "a" and "an"."""

import re

from textaccess.simplify.words import STOP_WORDS

_VOWEL_SOUND = re.compile(
    r"(?!u[bklrst][aeiou]|uni(?![mnd])|unani|us\b|u\.|once|one\b|eu|ewe)[aeiou]|hour|hono|honest|heir|8|1[18]\d\d"
)
# Markup and quotation marks may stand between an article and its word.
_ARTICLE = re.compile(r"(?<![\w'’-])([Aa])n?( [\[*_\"“]*)([a-z]{3,})")


def article_before(word: str) -> str:
    """`word` is in lower case."""
    return "an" if _VOWEL_SOUND.match(word) else "a"


def with_articles_agreeing(source: str, rewrite: str) -> str:
    """Only an article that is new before its word is changed, since the source's "a" may be a letter's name."""
    known = {match[0].lower() for match in _ARTICLE.finditer(source)}

    def agreeing(match: re.Match[str]) -> str:
        letter, gap, word = match.groups()
        is_name = letter == "A" and rewrite[: match.start()].rstrip()[-1:].isalnum()
        if is_name or word in STOP_WORDS or match[0].lower() in known:
            return match[0]
        return letter + article_before(word)[1:] + gap + word

    return _ARTICLE.sub(agreeing, rewrite)
