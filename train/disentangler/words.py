"""Build the linker's vocabulary: general English, the logs' common words, and their topic vectors."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
import wordfreq

from textaccess.chat.linker.vocabulary import FIRST_WORD, MAX_WEIGHT, TOKEN, Vocabulary, rarity
from textaccess.errors import MissingError

from ..progress import bar
from .logs import AnnotatedLog

ENGLISH_WORDS = 20_000
MIN_LOGS = 5
TOPIC_DIMENSIONS = 64
BATCH_WORDS = 512
NO_TOPICS = "none"


def build_vocabulary(logs: Sequence[AnnotatedLog], topic_model: str) -> Vocabulary:
    english = [word for word in wordfreq.top_n_list("en", ENGLISH_WORDS) if word[0].isalpha()]
    seen_in: Counter[str] = Counter()
    names = {(message.speaker or "").lower() for log in logs for message in log.messages}
    for log in logs:
        said = " ".join(message.text for message in log.messages if message.kind != "event")
        seen_in.update(set(TOKEN.findall(said.lower())))
    local = {word for word, count in seen_in.items() if count >= MIN_LOGS and word.isalnum() and word[0].isalpha()}
    words = english + sorted(local - set(english) - names)
    if topic_model == NO_TOPICS:
        return Vocabulary(words, np.zeros((len(words), 1), np.int8))
    return Vocabulary(words, _topic_vectors(words, _embed(words, topic_model)))


def _embed(words: list[str], name: str) -> torch.Tensor:
    from transformers import AutoModel, AutoTokenizer

    try:
        tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    except (OSError, ValueError) as error:
        raise MissingError(f"cannot load {name}; name another with --topic-model, or `{NO_TOPICS}`") from error
    vectors = []
    with torch.inference_mode():
        for start in bar(range(0, len(words), BATCH_WORDS), "embedding words"):
            batch = tokenizer(
                words[start : start + BATCH_WORDS],
                padding=True,
                truncation=True,
                max_length=6,
                return_tensors="pt",
            )
            vectors.append((model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(dim=1))
    return torch.nn.functional.normalize(torch.cat(vectors))


def _topic_vectors(words: list[str], embeddings: torch.Tensor) -> np.ndarray:
    """The main components, less the first, which tells only frequency. Rare words get longer vectors."""
    centred = embeddings - embeddings.mean(dim=0)
    components = torch.linalg.svd(centred, full_matrices=False).Vh[1 : TOPIC_DIMENSIONS + 1]
    directions = torch.nn.functional.normalize(centred @ components.T).numpy()
    weights = np.array([rarity(FIRST_WORD + rank) / MAX_WEIGHT for rank in range(len(words))])
    return np.rint(127 * directions * weights[:, None]).astype(np.int8)
