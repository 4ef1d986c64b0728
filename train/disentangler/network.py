"""The linker's network: a pair encoder under a head across the candidates."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from textaccess.chat.linker.features import MESSAGE_FEATURES, WINDOW
from textaccess.chat.linker.vocabulary import EMBEDDING_ROWS, PAD, RARE, UNKNOWN, VECTOR_WIDTH, Vocabulary

from .structure import padding_scores, speaker_mask

INPUT_NAMES = ("tokens", "traits", "candidates", "speakers", "pairs", "named")
WIDTH = 64
WORD_WIDTH = 32
MESSAGE_WIDTH = 96
MATCH_WIDTH = 16
# More trained embeddings than this only learn the training logs by heart.
TRAINED_ROWS = 250
WORD_DROPOUT = 0.18
MESSAGE_DROPOUT = 0.2


def _linear_onto(start: Tensor, inputs: Tensor, weight: Tensor) -> Tensor:
    """A product added onto `start` in one step, with a row for each pair."""
    return torch.addmm(start.flatten(0, -2), inputs.flatten(0, -2), weight.T)


class WordEncoder(nn.Module):
    """A projection of each word's fixed vector, plus a trained embedding for marks and the commonest words."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.register_buffer("vectors", torch.from_numpy(vocabulary.vector_rows[:EMBEDDING_ROWS]), persistent=False)
        self.project = nn.Linear(VECTOR_WIDTH, WORD_WIDTH, bias=False)
        self.trained = nn.Embedding(TRAINED_ROWS, WORD_WIDTH, padding_idx=PAD)
        nn.init.normal_(self.trained.weight[PAD + 1 :], std=0.1)

    def forward(self, tokens: Tensor) -> Tensor:
        if torch.onnx.is_in_onnx_export():
            # The runtime works out the whole table once, as it loads the network.
            return functional.embedding(tokens, self._encoded(torch.arange(len(self.vectors))))
        return self._encoded(tokens)

    def _encoded(self, tokens: Tensor) -> Tensor:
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
        # Each addition across all the pairs costs a pass over memory, so a bias joins the message's own term.
        summed = _linear_onto(parents + (self.as_child(children) + self.pair.bias), match, self.match.weight)
        hidden = torch.relu(_linear_onto(summed.view_as(parents), pairs, self.pair.weight))
        return self.out(hidden).view(-1, WINDOW, WIDTH)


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
        """Returns what `out` turns into the change of state, with a row for each pair."""
        normed = self.norm(states)
        rows = normed.flatten(0, 1)
        of_speaker = speaker_means @ torch.relu(self.to_speaker(rows)).view(-1, WINDOW, 32)
        beside = functional.pad(self.to_neighbours(rows).view(-1, WINDOW, 16), (0, 0, 1, 1))
        strengths = self.strength(rows).view(-1, WINDOW, 2).transpose(1, 2)
        rivals = torch.softmax(strengths + padding[:, None], dim=2) @ normed
        overall = self.overall(torch.cat([rivals.flatten(1), normed[:, 0]], dim=1))[:, None]
        local = torch.cat([normed, of_speaker, beside[:, :-2], beside[:, 2:]], dim=2)
        return torch.relu(functional.linear(local, self.local.weight) + (overall + self.local.bias)).flatten(0, 1)


class ContextHead(nn.Module):
    def __init__(self, layers: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(ContextLayer() for _ in range(layers))
        self.score = nn.Linear(WIDTH, 1)

    def forward(self, states: Tensor, speakers: Tensor, named: Tensor) -> Tensor:
        padding, same = padding_scores(speakers), speaker_mask(speakers).float()
        speaker_means = same * same.sum(dim=2, keepdim=True).rsqrt()
        *inner, last = self.layers
        for layer in inner:
            states = states + layer.out(layer(states, speaker_means, padding)).view_as(states)
        hidden = last(states, speaker_means, padding)
        # The last change of state is needed only for the score, so the two linear maps are multiplied first.
        with torch.autocast(states.device.type, enabled=False):
            change = functional.linear(hidden.float(), self.score.weight @ last.out.weight, self.score(last.out.bias))
            return (change + functional.linear(states.flatten(0, 1).float(), self.score.weight)).view_as(
                padding
            ) + padding


class Linker(nn.Module):
    """Scores each message's candidates. Another encoder or head needs only the same `forward`."""

    def __init__(self, encoder: nn.Module, head: nn.Module) -> None:
        super().__init__()
        self.encoder, self.head = encoder, head

    def forward(
        self, tokens: Tensor, traits: Tensor, candidates: Tensor, speakers: Tensor, pairs: Tensor, named: Tensor
    ) -> Tensor:
        return self.head(self.encoder(tokens, traits, candidates, pairs.float()), speakers, named[candidates])
