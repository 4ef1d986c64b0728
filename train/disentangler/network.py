"""The linker's network: a pair encoder under a head across the candidates."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from textaccess.chat.linker.features import MESSAGE_FEATURES
from textaccess.chat.linker.speakers import NOBODY
from textaccess.chat.linker.vocabulary import EMBEDDING_ROWS, PAD, RARE, UNKNOWN, VECTOR_WIDTH, Vocabulary

INPUT_NAMES = ("tokens", "traits", "candidates", "speakers", "pairs")
WIDTH = 64
WORD_WIDTH = 32
MESSAGE_WIDTH = 96
MATCH_WIDTH = 16
# More trained embeddings than this only learn the training logs by heart.
TRAINED_ROWS = 250
WORD_DROPOUT = 0.18
MESSAGE_DROPOUT = 0.2


class WordEncoder(nn.Module):
    """A projection of each word's fixed vector, plus a trained embedding for marks and the commonest words."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.register_buffer("vectors", torch.from_numpy(vocabulary.vector_rows[:EMBEDDING_ROWS]), persistent=False)
        self.project = nn.Linear(VECTOR_WIDTH, WORD_WIDTH, bias=False)
        self.trained = nn.Embedding(TRAINED_ROWS, WORD_WIDTH, padding_idx=PAD)
        nn.init.normal_(self.trained.weight[PAD + 1 :], std=0.1)

    def forward(self, tokens: Tensor) -> Tensor:
        fixed = self.project(functional.embedding(tokens, self.vectors).float()) / 120
        return fixed + self.trained(tokens.masked_fill(tokens >= TRAINED_ROWS, RARE))


class PairEncoder(nn.Module):
    """Encodes each message once, and then each pair from its two messages and its own features."""

    def __init__(self, vocabulary: Vocabulary, pair_features: int) -> None:
        super().__init__()
        self.words = WordEncoder(vocabulary)
        self.wording = nn.Sequential(nn.Linear(5 * WORD_WIDTH, 48), nn.ReLU(), nn.Dropout(MESSAGE_DROPOUT))
        self.message = nn.Sequential(nn.Linear(48 + MESSAGE_FEATURES, MESSAGE_WIDTH), nn.ReLU())
        self.as_child, self.as_parent = (nn.Linear(MESSAGE_WIDTH, MESSAGE_WIDTH) for _ in range(2))
        self.child_key, self.parent_key = (nn.Linear(MESSAGE_WIDTH, MATCH_WIDTH) for _ in range(2))
        self.pair = nn.Linear(pair_features, MESSAGE_WIDTH)
        self.match = nn.Linear(MATCH_WIDTH, MESSAGE_WIDTH, bias=False)
        self.out = nn.Linear(MESSAGE_WIDTH, WIDTH)

    def forward(self, tokens: Tensor, traits: Tensor, candidates: Tensor, pairs: Tensor) -> Tensor:
        if self.training:
            tokens = tokens.masked_fill(
                (torch.rand(tokens.shape, device=tokens.device) < WORD_DROPOUT) & (tokens != PAD), UNKNOWN
            )
        words = self.words(tokens)
        count = (tokens[:, :-1] != PAD).sum(dim=1, keepdim=True).clamp(min=1)
        pooled = [
            words[:, :-1].sum(dim=1) / count.sqrt(),
            words.amax(dim=1),
            words[:, 0],
            words[:, 1],
            words[:, -1],
        ]
        messages = self.message(torch.cat([self.wording(torch.cat(pooled, dim=1)), traits], dim=1))
        children = functional.embedding(candidates[:, :1], messages)
        match = self.child_key(children) * functional.embedding(candidates, self.parent_key(messages))
        parents = functional.embedding(candidates, self.as_parent(messages))
        return self.out(torch.relu(self.pair(pairs) + self.match(match) + parents + self.as_child(children)))


class ContextLayer(nn.Module):
    """Shows each candidate its neighbours, the other messages of its speaker, and its strongest rivals."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.to_speaker, self.to_neighbours, self.strength = (
            nn.Linear(WIDTH, 32),
            nn.Linear(WIDTH, 16),
            nn.Linear(WIDTH, 2),
        )
        self.local, self.overall = nn.Linear(WIDTH + 64, MESSAGE_WIDTH), nn.Linear(3 * WIDTH, MESSAGE_WIDTH)
        self.out = nn.Linear(MESSAGE_WIDTH, WIDTH)

    def forward(self, states: Tensor, speaker_means: Tensor, padding: Tensor) -> Tensor:
        normed = self.norm(states)
        of_speaker = speaker_means @ torch.relu(self.to_speaker(normed))
        beside = functional.pad(self.to_neighbours(normed), (0, 0, 1, 1))
        rivals = torch.softmax(self.strength(normed).transpose(1, 2) + padding[:, None], dim=2) @ normed
        overall = self.overall(torch.cat([rivals.flatten(1), normed[:, 0]], dim=1))[:, None]
        local = self.local(torch.cat([normed, of_speaker, beside[:, :-2], beside[:, 2:]], dim=2))
        return states + self.out(torch.relu(local + overall))


class ContextHead(nn.Module):
    def __init__(self, layers: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(ContextLayer() for _ in range(layers))
        self.score = nn.Linear(WIDTH, 1)

    def forward(self, states: Tensor, speakers: Tensor) -> Tensor:
        # Places before a log's start have no speaker, and no chance.
        padding = (speakers == NOBODY).float() * -1e4
        same = (speakers[:, :, None] == speakers[:, None, :]).float()
        speaker_means = same * same.sum(dim=2, keepdim=True).rsqrt()
        for layer in self.layers:
            states = layer(states, speaker_means, padding)
        with torch.autocast(states.device.type, enabled=False):
            return self.score(states.float())[:, :, 0] + padding


class Linker(nn.Module):
    """Scores each message's candidates. Another encoder or head needs only the same `forward`."""

    def __init__(self, encoder: nn.Module, head: nn.Module) -> None:
        super().__init__()
        self.encoder, self.head = encoder, head

    def forward(self, tokens: Tensor, traits: Tensor, candidates: Tensor, speakers: Tensor, pairs: Tensor) -> Tensor:
        return self.head(self.encoder(tokens, traits, candidates, pairs), speakers)
