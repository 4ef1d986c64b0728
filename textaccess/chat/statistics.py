"""The dialogue properties of whole logs (thesis, chapter 4). docs/analyses.md defines them."""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from textaccess.chat.annotations import gold_for
from textaccess.chat.clock import Clock
from textaccess.chat.message import NATIVE_REACH, Message
from textaccess.chat.properties import PROPERTIES, DialogueWindow, antecedent_distance, user_of
from textaccess.errors import DataError
from textaccess.metrics.distribution import Distribution
from textaccess.metrics.links import WINDOW, Threading
from textaccess.metrics.threads import Logs

AMOUNTS = {
    "message_words": "Words in a message",
    "thread_length": "Messages in a thread",
    "thread_users": "Users in a thread",
    "thread_minutes": "Minutes that a longer thread lasts",
    "thread_span": "Lines that a longer thread spans",
    "log_users": "Users in a log",
    "user_threads": "Threads that a user joins",
    "thread_density": "Threads in a window",
    "longer_thread_density": "Longer threads in a window",
    "user_density": "Users in a window",
    "user_activity": "The speaker's messages in a window",
    "antecedent_distance": "Lines back to the parent",
}
SHARES = {
    "short_messages": "Messages under five words",
    "one_word_messages": "Messages of one word",
    "singleton_threads": "Threads of one message",
    "one_user_threads": "Threads of one user",
    "one_thread_users": "Users in one thread",
    "many_thread_users": "Users in over five threads",
    "thread_starts": "Messages that start a thread",
    "adjacent_replies": "Messages that answer the line above",
    "direct_mentions": "Messages with a direct mention",
    "soft_mentions": "Messages with a soft mention",
}
# The properties along which direct mentions are counted: the thesis's Figures 4.4 to 4.6.
MENTIONS_ALONG = ("distance", "users", "activity")


class ChatStatistics:
    """Gathers any number of logs. With `gold`, only annotated messages count, in their gold threads."""

    def __init__(self, gold: Logs | None = None) -> None:
        self._gold = gold
        self.measures = {name: Distribution() for name in (*AMOUNTS, *SHARES)}
        self.direct_mentions_by = {name: [Distribution() for _ in PROPERTIES[name].labels] for name in MENTIONS_ALONG}

    def add(self, messages: Iterable[Message]) -> None:
        """Add whole logs, which may be interleaved. Without gold, each message needs its `thread`."""
        logs: dict[str, _Log] = {}
        for message in messages:
            if message.log not in logs:
                logs[message.log] = _Log(self, None if self._gold is None else gold_for(message.log, self._gold))
            logs[message.log].add(message)
        for name, log in logs.items():
            log.close(name)

    def note(self, **values: int | None) -> None:
        for name, value in values.items():
            if value is not None:
                self.measures[name].add(value)

    def summary(self) -> dict[str, Any]:
        return {
            **{name: values.summary() for name, values in self.measures.items()},
            "direct_mentions_by": {
                name: {label: each.summary() for label, each in zip(PROPERTIES[name].labels, shares, strict=True)}
                for name, shares in self.direct_mentions_by.items()
            },
        }


@dataclass(slots=True)
class _Thread:
    first_line: int
    first_minute: int | None
    span: int = 0
    minutes: int | None = None
    length: int = 0
    users: set[str | None] = field(default_factory=set)


class _Log:
    def __init__(self, totals: ChatStatistics, gold: Threading | None) -> None:
        self._totals, self._gold = totals, gold
        self._window, self._clock = DialogueWindow(), Clock()
        self._window_threads: deque[int | None] = deque(maxlen=WINDOW)
        self._threads: OrderedDict[int, _Thread] = OrderedDict()
        self._threads_joined: defaultdict[str | None, int] = defaultdict(int)
        self._last_line = 0

    def add(self, message: Message) -> None:
        line = self._last_line = message.index or 0
        minute = self._clock.minutes(message.time)
        if (values := self._window.add(message)) is None:
            return
        thread, distance = self._links(message, line)
        self._window_threads.append(thread)
        if thread is not None:
            self._note_message(message, values, distance)
            self._note_density()
            self._grow(thread, line, minute, user_of(message))

    def _links(self, message: Message, line: int) -> tuple[int | None, int | None]:
        """The message's thread and its antecedent distance, where they are known."""
        if self._gold:
            parents = (self._gold.parents or {}).get(line)
            return self._gold.threads.get(line), antecedent_distance(line, parents) if parents else None
        if message.thread is None:
            raise DataError(f"message {line} of log {message.log} has no `thread`; run `ta disentangle` first")
        if message.reply_to is None:
            return message.thread, 0 if message.thread == line else None
        return message.thread, antecedent_distance(line, [message.reply_to])

    def _note_message(self, message: Message, values: dict[str, int], distance: int | None) -> None:
        words = len(message.text.split())
        self._totals.note(
            message_words=words,
            short_messages=words < 5,
            one_word_messages=words == 1,
            user_density=values["users"],
            user_activity=values["activity"],
            direct_mentions=values["direct-mention"],
            soft_mentions=values["soft-mention"] > 0,
        )
        if distance is not None:
            self._totals.note(antecedent_distance=distance, thread_starts=distance == 0, adjacent_replies=distance == 1)
            values["distance"] = distance
        for name in values.keys() & MENTIONS_ALONG:
            self._totals.direct_mentions_by[name][PROPERTIES[name].sub_range(values[name])].add(
                values["direct-mention"]
            )

    def _note_density(self) -> None:
        sizes = Counter(self._window_threads)
        if None not in sizes:  # a window that reaches back before the annotation has threads that nobody knows
            self._totals.note(thread_density=len(sizes), longer_thread_density=sum(size > 1 for size in sizes.values()))

    def _grow(self, label: int, line: int, minute: int | None, user: str | None) -> None:
        thread = self._threads.setdefault(label, _Thread(line, minute))
        self._threads.move_to_end(label)
        thread.length += 1
        thread.span = line - thread.first_line
        if minute is not None and thread.first_minute is not None:
            thread.minutes = minute - thread.first_minute
        self._threads_joined[user] += user not in thread.users
        thread.users.add(user)
        if len(self._threads) > NATIVE_REACH:  # no reply reaches the stalest any more
            self._note_thread(self._threads.popitem(last=False)[1])

    def _note_thread(self, thread: _Thread) -> None:
        length, users = thread.length, len(thread.users)
        self._totals.note(
            thread_length=length, singleton_threads=length == 1, thread_users=users, one_user_threads=users == 1
        )
        if length > 1:
            self._totals.note(thread_span=thread.span, thread_minutes=thread.minutes)

    def close(self, name: str) -> None:
        if self._gold and (last := max(self._gold.threads)) > self._last_line:
            raise DataError(f"log {name} ends at line {self._last_line}, but its gold goes on to {last}; give it whole")
        for thread in self._threads.values():
            self._note_thread(thread)
        for joined in self._threads_joined.values():
            self._totals.note(user_threads=joined, one_thread_users=joined == 1, many_thread_users=joined > 5)
        self._totals.note(log_users=len(self._threads_joined))
