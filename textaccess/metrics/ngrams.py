"""The tokens and n-grams that SARI and BLEU count."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

MAX_ORDER = 4

Ngram = str | tuple[str, ...]


def tokenize(text: str) -> list[str]:
    """The 13a tokens of sacrebleu."""
    return list(_tokens(text))


# Large enough that the scores of one test set share their tokens.
@lru_cache(maxsize=8192)
def _tokens(text: str) -> tuple[str, ...]:
    """No rule of 13a looks across a space or changes a plain word, so only the other words go through them."""
    tokens: list[str] = []
    for word in text.split(" "):
        if word.isalnum():
            tokens.append(word)
        elif word[-1:] in ".," and word[:-1].isalpha():
            tokens += word[:-1], word[-1]
        else:
            tokens += _tokenizer()(word).split()
    return tuple(tokens)


@cache
def _tokenizer() -> Any:
    from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

    return Tokenizer13a()


def ngrams_by_order(text: str, tokenized: bool = False) -> list[Iterator[Ngram]]:
    """The n-grams of each order, which can be read once. Most are only looked up, so no list is made of them."""
    first = text.split() if tokenized else _tokens(text)
    second, third, fourth = first[1:], first[2:], first[3:]
    return [
        iter(first),
        zip(first, second, strict=False),
        zip(first, second, third, strict=False),
        zip(first, second, third, fourth, strict=False),
    ]
