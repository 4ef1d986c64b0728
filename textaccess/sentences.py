"""Sentence boundaries, shared by the simplifier and the readability scores."""

import sentencex


def split_sentences(text: str) -> list[str]:
    """Cut `text` after each sentence and its trailing space. The parts join to give `text` again."""
    parts: list[str] = []
    start = 0
    # The segmenter refuses lone surrogates, which JSON can hold. The stand-in has the same length.
    readable = text.encode(errors="replace").decode()
    for boundary in sentencex.get_sentence_boundaries("en", readable):
        end = boundary["end_index"]
        part = text[start:end]
        # A list number is no sentence, and none starts in lower case or straight after a full stop.
        following = text[end : end + 1].strip()
        if part[-1:].isspace() and any(map(str.isalpha, part)) and following and not following.islower():
            parts.append(part)
            start = end
    if start < len(text):
        parts.append(text[start:])
    return parts


def count_sentences(text: str) -> int:
    return len(split_sentences(text.strip()))
