"""A T5 model with added tokens for the controls and the types of protected spans."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from textaccess.errors import MissingError
from textaccess.models.hub import cached_from_hub, fetch_from_hub
from textaccess.simplify.codec import SENTENCEPIECE_FILE, Codec, control_token, type_token
from textaccess.simplify.placeholders import ENTITY_TYPES
from textaccess.simplify.tokens import CAP, STEP

from .alignment import copied_pieces
from .batches import Encoded
from .dropout import ByteDropout
from .stored import put_layers, stored_weights

# control -> a word that starts its embedding, its usual value, its usual spread, its highest value
CONTROL_SCALES = {
    "nb_chars": ("length", 0.9, 0.18, CAP),
    "lev_sim": ("similar", 0.78, 0.15, 1.0),
    "word_rank": ("vocabulary", 0.95, 0.1, CAP),
    "dep_depth": ("depth", 0.9, 0.25, CAP),
    "copy": ("copy", 0.8, 0.15, 1.0),
    "split": ("sentences", 0.4, 0.6, CAP),
    "faithful": ("complete", 0.5, 0.5, 1.0),
    "agreement": ("quality", 0.5, 0.3, 1.0),
}
_TYPE_WORDS = {
    "": "word", "CARDINAL": "number", "FAC": "building", "GPE": "country", "LOC": "place", "NORP": "nationality",
    "ORDINAL": "first", "ORG": "organization", "WORK_OF_ART": "title",
}  # fmt: skip
_OTHER_FRAMEWORKS = ["*.h5", "*.msgpack", "*.ot", "*.onnx", "onnx/*", "*.bin"]


def find_base(name: str) -> Path:
    """The folder of a T5-family model, given as a folder or a Hugging Face id."""
    folder = Path(name)
    if not folder.is_dir():
        try:
            folder = fetch_from_hub(name, "config.json", ignore=_OTHER_FRAMEWORKS)
        except MissingError as error:
            if (cached := cached_from_hub(name, "config.json")) is None:
                raise MissingError(f"{error}; give --base a folder or another model's id") from error
            folder = cached
    if not (folder / SENTENCEPIECE_FILE).is_file():
        raise MissingError(f"{name} has no {SENTENCEPIECE_FILE}; --base takes a T5 or flan-T5 model")
    return folder


class Read(NamedTuple):
    """A batch after the encoder."""

    memory: Tensor
    mask: Tensor
    targets: Tensor
    choices: Tensor | slice  # the rows of the output layer that compete
    labels: Tensor  # each target piece's place among those

    @property
    def previous(self) -> Tensor:
        """What the decoder reads: for each target piece, the one before it."""
        return functional.pad(self.targets[:, :-1], (1, 0))


class Network(nn.Module):
    """The vocabulary's embeddings and output layer stay frozen: it is faster, and rare words stay copyable.

    A control's tokens lie on a line, `centre + value * direction`, so that every example teaches all of its
    values. `added_embeddings` turns the lines into ordinary rows for the converted model.
    """

    def __init__(self, base: Path, codec: Codec, dropout: float = 0.0) -> None:
        from transformers import T5ForConditionalGeneration
        from transformers.utils import logging

        super().__init__()
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        try:
            self.t5 = T5ForConditionalGeneration.from_pretrained(
                base, dropout_rate=0.0, attn_implementation="eager"
            ).float()
        except (OSError, ValueError) as error:
            raise MissingError(f"cannot load {base} as a T5 model with safetensors weights") from error
        for frozen in (
            self.t5.shared,
            self.t5.encoder.embed_tokens,
            self.t5.decoder.embed_tokens,
            self.t5.lm_head,
        ):
            frozen.requires_grad_(False)
        for module in self.t5.modules():
            if type(getattr(module, "act", None)).__name__ == "NewGELUActivation":
                module.act = nn.GELU("tanh")  # the same function in one kernel
            if isinstance(getattr(module, "dropout", None), nn.Dropout):
                module.dropout = ByteDropout(dropout)

        self.codec = codec
        pieces = codec.vocabulary()
        self.base_size = len(pieces)
        tokens, mixes, words = _added_tokens()
        self.vocabulary = pieces + tokens
        self._ids = {piece: index for index, piece in enumerate(self.vocabulary)}
        table = self.t5.shared.weight
        self.scale = float(table[: self.base_size].std())
        starts = [
            table[self._ids[codec.encode(word)[-1]]] / self.scale if word else 0.5 * torch.randn(table.shape[1])
            for word in words
        ]
        self.added = nn.Parameter(torch.stack(starts))
        self.register_buffer("mixes", mixes, persistent=False)
        # If set, only these pieces and the batch's own compete, as they do in the engine.
        self.shortlist: list[str] | None = None
        self.copy_head: nn.Linear | None = None
        self._copy_weight = 0.0

    def add_copy_task(self, weight: float) -> None:
        """Have the encoder also say which words the rewrite copies. The converted model does without this head."""
        self.copy_head, self._copy_weight = nn.Linear(self.t5.config.d_model, 1), weight

    def added_embeddings(self) -> Tensor:
        return self.scale * (self.mixes[:, :, None] * self.added).sum(dim=1)

    def trained_state(self) -> dict[str, Tensor]:
        return {name: value.detach() for name, value in self.named_parameters() if value.requires_grad}

    def start_from(self, folder: Path) -> None:
        """Take the weights of a model that was made from the same base."""
        stored = stored_weights(folder)
        put_layers(stored, self.t5)
        # The output layer stays the base's, so what balancing moved into the stored one goes back to the last norm.
        stored_head = torch.tensor(stored["decoder/projection/weight"][: self.base_size], dtype=torch.float32)
        scales = stored_head.norm(dim=0) / self.t5.lm_head.weight[: self.base_size].norm(dim=0)
        self.t5.decoder.final_layer_norm.weight.data *= scales
        rows = torch.tensor(stored["decoder/embeddings/weight"][self.base_size :], dtype=torch.float32)
        if len(rows) != len(self.mixes):
            raise MissingError(f"{folder} has other control tokens, so training cannot go on from it")
        self.added.data = torch.linalg.pinv(self.mixes) @ rows / self.scale

    def forward(self, batch: Sequence[Encoded]) -> Tensor:
        """The negative log-probability of each target piece, the batch's pairs laid end to end."""
        read = self.read(batch)
        return functional.cross_entropy(self.logits(read), read.labels, reduction="none")

    def loss(self, batch: Sequence[Encoded]) -> Tensor:
        read = self.read(batch)
        loss = functional.cross_entropy(self.logits(read), read.labels)
        if self.copy_head is None:
            return loss
        labels = [label for pair in batch for label in copied_pieces(*pair)]
        guesses = self.copy_head(read.memory[read.mask])[[label is not None for label in labels], 0].float()
        copied = guesses.new_tensor([label for label in labels if label is not None])
        return loss + self._copy_weight * functional.binary_cross_entropy_with_logits(guesses, copied)

    def embedded_sources(self, batch: Sequence[Encoded]) -> tuple[Tensor, Tensor]:
        """What the encoder reads, and which of it is no padding."""
        sources = self._pad(source for source, _ in batch)
        is_added = sources >= self.base_size
        added = self.added_embeddings()[(sources - self.base_size).clamp(min=0)]
        return torch.where(is_added[..., None], added, self.t5.shared(sources.masked_fill(is_added, 0))), sources != 0

    def read(self, batch: Sequence[Encoded]) -> Read:
        sources, targets = (self._pad(pair[side] for pair in batch) for side in (0, 1))
        embedded, mask = self.embedded_sources(batch)
        memory = self.t5.encoder(inputs_embeds=embedded, attention_mask=mask).last_hidden_state
        written = targets[targets != 0]
        if self.shortlist is None:
            return Read(memory, mask, targets, slice(None), written)
        choices = torch.cat([self._pad([self.shortlist])[0], sources[sources < self.base_size], written]).unique()
        return Read(memory, mask, targets, choices, torch.searchsorted(choices, written))

    def logits(self, read: Read) -> Tensor:
        states = self.t5.decoder(
            input_ids=read.previous,
            encoder_hidden_states=read.memory,
            encoder_attention_mask=read.mask,
            use_cache=False,
        ).last_hidden_state[read.targets != 0]
        config = self.t5.config
        if getattr(config, "scale_decoder_outputs", config.tie_word_embeddings):
            states = states * config.d_model**-0.5
        return functional.linear(states, self.t5.lm_head.weight[read.choices]).float()

    def _pad(self, rows: Iterable[Sequence[str]]) -> Tensor:
        unknown = self._ids["<unk>"]
        ids = [torch.tensor([self._ids.get(piece, unknown) for piece in row]) for row in rows]
        return pad_sequence(ids, batch_first=True).to(self.added.device)


def _added_tokens() -> tuple[list[str], Tensor, list[str | None]]:
    """The tokens, the mix of trained vectors that makes each, and the word that starts each vector."""
    words: list[str | None] = []
    mixes: dict[str, dict[int, float]] = {}
    for label in ("", *ENTITY_TYPES):
        mixes[type_token(label)] = {len(words): 1.0}
        words.append(_TYPE_WORDS.get(label, label.lower()))
    for name, (word, usual, spread, highest) in CONTROL_SCALES.items():
        for step in range(round(highest / STEP) + 1):
            distance = max(-4.0, min(4.0, (step * STEP - usual) / spread))
            mixes[control_token(name, step * STEP)] = {len(words): 1.0, len(words) + 1: distance}
        words += [word, None]
    matrix = torch.tensor([[mix.get(column, 0.0) for column in range(len(words))] for mix in mixes.values()])
    return list(mixes), matrix, words
