"""Build the linker's vocabulary: general English, the logs' common words, and a fixed vector for each."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
import wordfreq

from textaccess.chat.linker.vocabulary import ENGLISH_WORDS, MARKS, TOKEN, VECTOR_WIDTH, Vocabulary

from ..encoders import load_encoder
from ..progress import bar
from .logs import AnnotatedLog

MIN_LOGS = 5
BATCH_WORDS = 512
NO_MODEL = "none"


def build_vocabulary(logs: Sequence[AnnotatedLog], word_model: str) -> Vocabulary:
    english = [word for word in wordfreq.top_n_list("en", 2 * ENGLISH_WORDS) if word[0].isalpha()][:ENGLISH_WORDS]
    seen_in: Counter[str] = Counter()
    names = {(message.speaker or "").lower() for log in logs for message in log.messages}
    for log in logs:
        said = " ".join(message.text for message in log.messages if message.kind != "event")
        seen_in.update(set(TOKEN.findall(said.lower())))
    local = {word for word, count in seen_in.items() if count >= MIN_LOGS and word.isalnum() and word[0].isalpha()}
    words = english + sorted(local - set(english) - names)
    if word_model == NO_MODEL:
        return Vocabulary(words, np.zeros((len(MARKS) + len(words), VECTOR_WIDTH), np.int8))
    return Vocabulary(words, _main_components(_embed([*MARKS, *words], word_model)))


def _embed(words: list[str], name: str) -> torch.Tensor:
    tokenizer, model = load_encoder(name, f"name another with --word-model, or `{NO_MODEL}`")
    vectors = []
    with torch.inference_mode():
        for start in bar(range(0, len(words), BATCH_WORDS), "embedding words"):
            batch = tokenizer(
                words[start : start + BATCH_WORDS], padding=True, truncation=True, max_length=6, return_tensors="pt"
            )
            vectors.append((model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(dim=1))
    return torch.nn.functional.normalize(torch.cat(vectors))


def _main_components(embeddings: torch.Tensor) -> np.ndarray:
    """Common words weigh more in the choice of components, since most of chat is made of them."""
    weights = 1 / (torch.arange(len(embeddings))[:, None] + 1000.0)
    centred = embeddings - (weights * embeddings).sum(dim=0) / weights.sum()
    reduced = centred @ torch.linalg.svd(centred * weights.sqrt(), full_matrices=False).Vh[:VECTOR_WIDTH].T
    scaled = np.clip(np.rint((reduced / reduced.std()).numpy() * 24), -127, 127).astype(np.int8)
    return np.pad(scaled, ((0, 0), (0, VECTOR_WIDTH - scaled.shape[1])))
