"""The thesis's heads (section 5.2.1). Each turns the states of a message's candidates into their scores."""

import torch
from torch import Tensor, nn

from .structure import MentionConvolution, SpeakerAttention, SynLSTM, padding_scores

# The size of each direction's state in the published S4DD.
MAX_LSTM_WIDTH = 128


def _lstm_width(width: int) -> int:
    return min(width // 2, MAX_LSTM_WIDTH)


class Head(nn.Module):
    """A linear classifier, as in BC and BM. The other heads put their layers before it."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.score = nn.Linear(width, 1)

    def mixed(self, states: Tensor, speakers: Tensor, named: Tensor) -> Tensor:
        return states

    def forward(self, states: Tensor, speakers: Tensor, named: Tensor) -> Tensor:
        states = self.mixed(states, speakers, named)
        with torch.autocast(states.device.type, enabled=False):
            return self.score(states.float())[:, :, 0] + padding_scores(speakers)


class FeedForwardHead(Head):
    """A second hidden layer. No candidate sees another."""

    def __init__(self, width: int) -> None:
        super().__init__(width)
        self.hidden = nn.Linear(width, width)

    def mixed(self, states: Tensor, speakers: Tensor, named: Tensor) -> Tensor:
        return nn.functional.softsign(self.hidden(states))


class LstmHead(Head):
    def __init__(self, width: int, extra_inputs: int = 0) -> None:
        super().__init__(2 * _lstm_width(width))
        self.lstm = nn.LSTM(width + extra_inputs, _lstm_width(width), batch_first=True, bidirectional=True)

    def mixed(self, states: Tensor, speakers: Tensor, named: Tensor) -> Tensor:
        return self.lstm(states)[0]


class SpeakerHead(LstmHead):
    def __init__(self, width: int, extra_inputs: int = 0) -> None:
        super().__init__(width, extra_inputs)
        self.attention = SpeakerAttention(width, width // 2)

    def mixed(self, states: Tensor, speakers: Tensor, named: Tensor) -> Tensor:
        return self.lstm(self.attention(states, speakers))[0]


class GraphHead(SpeakerHead):
    def __init__(self, width: int) -> None:
        super().__init__(width, extra_inputs=width // 2)
        self.graph = MentionConvolution(width, width // 2)

    def mixed(self, states: Tensor, speakers: Tensor, named: Tensor) -> Tensor:
        return self.lstm(torch.cat([self.attention(states, speakers), self.graph(states, speakers, named)], dim=2))[0]


class S4ddHead(Head):
    """Joins the two structures in a Syn-LSTM, and compares each candidate with the message's own place."""

    def __init__(self, width: int) -> None:
        hidden = _lstm_width(width)
        super().__init__(2 * hidden)
        self.attention, self.graph = SpeakerAttention(width, width // 2), MentionConvolution(width, width // 2)
        self.lstm = SynLSTM(width, width // 2, hidden)
        self.compare = nn.Linear(8 * hidden, 2 * hidden)

    def mixed(self, states: Tensor, speakers: Tensor, named: Tensor) -> Tensor:
        states = self.lstm(self.attention(states, speakers), self.graph(states, speakers, named))
        own = states[:, :1].expand_as(states)
        return torch.tanh(self.compare(torch.cat([own, states, own * states, own - states], dim=2)))


HEADS: dict[str, type[Head]] = {
    "linear": Head,
    "ff": FeedForwardHead,
    "lstm": LstmHead,
    "sma": SpeakerHead,
    "gcn": GraphHead,
    "s4dd": S4ddHead,
}
