"""Names must stay as they are, and nobody may take another party's place."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from textaccess.simplify.guard.comparison import Comparison, Fault, Text
from textaccess.simplify.guard.swaps import is_attested
from textaccess.simplify.lexicon import load_lexicon
from textaccess.simplify.words import STOP_WORDS

_BODIES = frozenset(
    """agency bank board company corporation council court firm government hospital insurer jury police
    school supplier union vendor provider carrier manufacturer contractor lender licensor licensee sender
    recipient server client patient""".split()
)
_ANYONE = frozenset("person people someone somebody individual one other".split())
_PRONOUNS = {
    word: group.split()[0]
    for group in ("he him his himself", "she her hers herself", "you your yours yourself", "we us our ours")
    for word in group.split()
}
_JOINERS = frozenset("and or , with / - & between".split())
_NOT_BARE_VERB = frozenset("be of in on at from with as and or that who".split())
# A heading that has run into its first sentence is no name: "History The town grew."
_AFTER_HEADING = frozenset("The In It There This These As At On By For After During When Most Many Some".split())
_BEFORE_NAMES = frozenset(
    """Although Though Since Despite Unlike Like Amid Within Without Throughout Among Around Along Born Known
    Meanwhile However Later Today Thus Soon Afterwards Thereafter Nevertheless Instead Even Whilst Whereas""".split()
)
_MAX_WORDS_BETWEEN_PARTIES = 8


def check_names(pair: Comparison) -> Iterator[Fault]:
    source, candidate = pair.source, pair.candidate
    old, new = find_names(source), find_names(candidate)
    for name in dict.fromkeys(old.values()):
        if name not in candidate.tokens:
            yield Fault("name", f"loses {name}", dropped=name.lower() not in candidate.words)
    for index, name in new.items():
        is_word = candidate.starts_sentence(index) and (name.lower() in source.words or _is_word(name))
        if name not in source.tokens and not is_word and (name != "TV" or "television" not in source.words):
            yield Fault("name", f"invents {name}")
    neighbours = set(pairwise(source.tokens))
    for index, name in new.items():
        following = new.get(index + 1)
        if following and name in old.values() and (name, following) not in neighbours:
            # Dropping a comma or a middle name makes no new name, and neither does "India's North Coast".
            at = source.tokens.index(name)
            between = source.tokens[at + 1 : at + 3]
            is_owner = any(f"{name}{mark}s {following}" in candidate.text for mark in "'’")
            if not is_owner and (between[1:] != [following] or between[0].islower()):
                yield Fault("name", f"invents {name} {following}")


def _is_word(token: str) -> bool:
    return token.lower() in load_lexicon() and token[1:] == token[1:].lower()


@lru_cache(maxsize=1024)
def find_names(text: Text) -> dict[int, str]:
    """Capitalised words by position. At a sentence's start, an ordinary word counts only before a name."""
    names = {}
    for index, token in enumerate(text.tokens):
        if token == text.lower[index] or token == "I":
            continue
        is_function_word = text.lower[index] in STOP_WORDS and token.istitle()
        if text.starts_sentence(index):
            following = text.tokens[index + 1 : index + 2] or [""]
            opens_name = following[0].istitle() and following[0] not in _AFTER_HEADING
            is_name = not _is_word(token) or (opens_name and not is_function_word and _is_title(token))
        else:
            # "May" and the "A" of "vitamin A" are names; the "The" of a title is not.
            is_name = token not in _AFTER_HEADING and token not in ("Of", "And")
        if is_name:
            names[index] = token
    return names


def _is_title(token: str) -> bool:
    """Whether an opening word can be part of the name after it, unlike "Following" or "Originally"."""
    return not token.endswith(("ing", "ly", "ed")) and token not in _BEFORE_NAMES


def check_parties(pair: Comparison) -> Iterator[Fault]:
    yield from _check_replaced(pair)
    yield from _check_pronouns(pair)
    yield from _check_swapped(pair)


def _is_party(lemma: str) -> bool:
    return lemma not in _ANYONE and lemma not in STOP_WORDS and (lemma in _BODIES or load_lexicon().is_person(lemma))


def _check_replaced(pair: Comparison) -> Iterator[Fault]:
    old, new = pair.source.lemma_counts, pair.candidate.lemma_counts
    fewer = [lemma for lemma in old - new if _is_party(lemma)]
    more = [lemma for lemma in new - old if _is_party(lemma)]
    same = load_lexicon().can_be_same_person
    for gained in more:
        if fewer and (gained in old or not any(same(gained, lost) or is_attested(lost, gained) for lost in fewer)):
            yield Fault("party", f"puts {gained} in place of {fewer[0]}")


def _pronouns(text: Text) -> set[str]:
    return {_PRONOUNS[token.lower()] for token in text.tokens if token.lower() in _PRONOUNS and token != "US"}


def _check_pronouns(pair: Comparison) -> Iterator[Fault]:
    old, new = _pronouns(pair.source), _pronouns(pair.candidate)
    for pronoun in sorted(new - old):
        # A split may call a named person "he" or "she", unless the source says otherwise.
        if old or pronoun in ("you", "we") or not find_names(pair.source):
            yield Fault("party", f"invents {pronoun!r}")


def _check_swapped(pair: Comparison) -> Iterator[Fault]:
    """Find "A sued B" turned into "B sued A". "B was sued by A" is fine."""
    old = _relations(pair.source)
    for (first, second), between in _relations(pair.candidate).items():
        reverse = old.get((second, first))
        if reverse is None or (first, second) in old or ("by" in between) != ("by" in reverse):
            continue
        same_verb = (set(between) & set(reverse)) - STOP_WORDS - {",", "(", ")"}
        if same_verb or between == reverse or (_acts_on(between) and _acts_on(reverse)):
            yield Fault("party", f"swaps {first} and {second}")
    # The subject of a sentence may not become a party that was only its object.
    old_order, new_order = _parties(pair.source), _parties(pair.candidate)
    if len(old_order) > 1 and new_order:
        (old_at, old_first), (new_at, new_first) = old_order[0], new_order[0]
        verbs = pair.source.lemmas[old_at + 1 : old_at + 3]
        is_other = new_first != old_first and any(new_first == party for at, party in old_order if at > old_at + 2)
        if is_other and verbs == pair.candidate.lemmas[new_at + 1 : new_at + 3] and all(map(str.isalpha, verbs)):
            yield Fault("party", f"puts {new_first} in place of {old_first}")


def _acts_on(between: list[str]) -> bool:
    """Whether the words between two parties can be a bare verb, which makes the second its object."""
    return all(map(str.isalpha, between)) and _NOT_BARE_VERB.isdisjoint(between) and not STOP_WORDS.issuperset(between)


def _parties(text: Text) -> list[tuple[int, str]]:
    """The last word of each name, and each noun for a party, with its position."""
    names = find_names(text)
    return [
        (index, _PRONOUNS.get(text.lower[index], lemma))
        for index, lemma in enumerate(text.lemmas)
        if (index in names or _is_party(lemma) or text.lower[index] in ("we", "us", "you")) and index + 1 not in names
    ]


def _relations(text: Text) -> dict[tuple[str, str], list[str]]:
    relations = {}
    names = find_names(text)
    for (start, first), (end, second) in pairwise(_parties(text)):
        between = [text.lemmas[at] for at in range(start + 1, end) if at not in names]
        is_list = _JOINERS.issuperset(set(between) - {"the", "a"})
        if not is_list and "." not in between and len(between) <= _MAX_WORDS_BETWEEN_PARTIES:
            relations[first, second] = between
    return relations
