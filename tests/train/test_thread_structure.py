"""Speaker masks and mention graphs change the entries that they should, and no others."""

import numpy as np
import pytest
import torch

from textaccess import Message
from textaccess.chat.linker.features import WINDOW
from textaccess.chat.linker.speakers import NOBODY
from textaccess.chat.linker.vocabulary import Vocabulary
from textaccess.models.lookup import EMBEDDED
from textaccess.train.disentangler.examples import log_examples, text_examples
from textaccess.train.disentangler.heads import HEADS
from textaccess.train.disentangler.structure import MentionConvolution, SpeakerAttention, mention_graph, speaker_mask

# In the last message's window, the last line has place 0.
CHAT = [
    ("mirela", "my printer is gone"),  # 5
    ("hask", "mirela: is it on usb?"),  # 4
    ("tovik", "anyone here use zfs"),  # 3
    ("mirela", "yes"),  # 2
    ("juno", "hask: ask tovik about it"),  # 1
    ("hask", "then mirela should replug it"),  # 0
]


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary.load(EMBEDDED / "disentangler")


def last_window(chat, vocabulary, encoder="light"):
    messages = [Message(speaker=speaker, text=text, index=at) for at, (speaker, text) in enumerate(chat)]
    arguments = messages, {len(chat) - 1: {0}}, vocabulary
    (examples,) = log_examples(*arguments, None) if encoder == "light" else text_examples(*arguments)
    inputs = examples.inputs
    return torch.from_numpy(inputs["speakers"][-1:]), torch.from_numpy(inputs["named"][inputs["candidates"][-1:]])


def entries(matrix):
    return set(map(tuple, matrix[0].nonzero().tolist()))


def changed_places(before, after):
    return set((before != after)[0].reshape(WINDOW, -1).any(dim=1).nonzero().flatten().tolist())


def nudged(states, place):
    return states + (torch.arange(WINDOW) == place)[:, None] * torch.randn(states.shape[2])


@pytest.mark.parametrize("encoder", ["light", "cross"])
def test_the_mask_and_the_graph_of_a_chat(vocabulary, encoder):
    speakers, named = last_window(CHAT, vocabulary, encoder)
    said = {(i, j) for i, j in entries(speaker_mask(speakers)) if min(i, j) < len(CHAT)}
    assert said == {(place, place) for place in range(6)} | {(0, 4), (4, 0), (2, 5), (5, 2)}
    # Nobody names a later message: place 4 does not reach place 2, nor place 1 place 0.
    assert entries(mention_graph(speakers, named)) == {(0, 2), (0, 5), (1, 4), (1, 3), (4, 5)}


def test_one_edit_changes_only_its_own_entries(vocabulary):
    speakers, named = last_window(CHAT, vocabulary)
    other_speakers, other_named = last_window([*CHAT[:4], ("juno", "ask tovik about it"), CHAT[5]], vocabulary)
    assert entries(mention_graph(speakers, named) ^ mention_graph(other_speakers, other_named)) == {(1, 4)}
    assert entries(speaker_mask(speakers) ^ speaker_mask(other_speakers)) == set()
    other_speakers, _ = last_window([*CHAT[:3], ("tovik", "yes"), *CHAT[4:]], vocabulary)
    assert entries(speaker_mask(speakers) ^ speaker_mask(other_speakers)) == {(2, 5), (5, 2), (2, 3), (3, 2)}


@pytest.mark.parametrize(("place", "reached"), [(0, {0, 4}), (5, {2, 5}), (3, {3})])
def test_attention_reaches_only_the_same_speaker(vocabulary, place, reached):
    torch.manual_seed(0)
    speakers, _ = last_window(CHAT, vocabulary)
    layer, states = SpeakerAttention(256, 128), torch.randn(1, WINDOW, 256)
    assert changed_places(layer(states, speakers), layer(nudged(states, place), speakers)) == reached


@pytest.mark.parametrize(("place", "reached"), [(0, {0, 2, 5}), (3, {1, 3}), (4, {1, 4, 5}), (9, {9})])
def test_the_convolution_reaches_only_along_mentions(vocabulary, place, reached):
    torch.manual_seed(0)
    window = last_window(CHAT, vocabulary)
    layer, states = MentionConvolution(64, 32), torch.randn(1, WINDOW, 64)
    assert changed_places(layer(states, *window), layer(nudged(states, place), *window)) == reached


@pytest.mark.parametrize("name", HEADS)
def test_each_head_uses_what_its_name_says(vocabulary, name):
    torch.manual_seed(0)
    speakers, named = last_window(CHAT, vocabulary)
    head, states = HEADS[name](16), torch.randn(1, WINDOW, 16)
    scores = head(states, speakers, named)
    strangers = torch.where(speakers == NOBODY, NOBODY, torch.arange(WINDOW) + 100)
    unnamed = torch.full_like(named, NOBODY)
    uses = {
        "neighbours": changed_places(scores, head(nudged(states, 3), speakers, named)) >= {2, 3, 4},
        "speakers": not torch.equal(head(states, speakers, unnamed), head(states, strangers, unnamed)),
        "mentions": not torch.equal(scores, head(states, speakers, unnamed)),
    }
    assert [what for what, is_used in uses.items() if is_used] == list(uses)[
        : {"linear": 0, "ff": 0, "lstm": 1, "sma": 2, "gcn": 3, "s4dd": 3}[name]
    ]
    assert np.all(scores.softmax(dim=1)[0, len(CHAT) :].detach().numpy() == 0)
