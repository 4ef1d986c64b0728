"""Numbers must keep their value, their unit, their bound and their place."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, takewhile
from typing import NamedTuple

from textaccess.simplify.guard.comparison import Comparison, Fault, Text, phrases
from textaccess.simplify.words import MONTHS, STOP_WORDS, YEAR

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()
_NUMBER_WORDS = {
    **{word: str(value) for value, word in enumerate(_SMALL)},
    **{word: str(10 * value) for value, word in enumerate(_TENS, 2)},
    **{word: str(value) for value, word in enumerate(_ORDINALS, 1)},
    **{form: word for word in "hundred thousand million billion trillion dozen".split() for form in (word, word + "s")},
    **{"half": "half", "twice": "2", "double": "2", "secondly": "2", "thirdly": "3", "thrice": "3", "triple": "3"},
}
# Spellings of one unit are joined by "=".
_UNITS = {
    spelling: group.partition("=")[0]
    for group in """%=percent $=dollar £ €=euro ¥=yen cent °=degree c=celsius f=fahrenheit mg=milligram g=gram
    kg=kilogram=kilo mcg=microgram ml=millilitre=milliliter l=litre=liter oz=ounce lb=lbs=pound ton=tonne iu
    mm=millimetre=millimeter cm=centimetre=centimeter m=metre=meter km=kilometre=kilometer mi=mile inch
    ft=foot=feet yd=yard acre ha=hectare sq=square cubic gallon mph kph knot rpm psi v=volt w=watt kw mw kwh amp
    hz khz mhz ghz db kb mb=megabyte gb=gigabyte tb byte bit second=sec minute=min hour=hr=hrs=h day night
    week month year decade century tablet=pill capsule dose drop puff spray unit teaspoon=teaspoonful=tsp
    tablespoon=tablespoonful=tbsp cup time am pm bc=bce ad=ce calorie=kcal""".split()
    for spelling in group.split("=")
}
_UNIT_MODIFIERS = frozenset("- ) business working calendar consecutive st nd rd th".split())
_DAY_KINDS = {"business": "business", "working": "business", "calendar": "calendar"}
_CURRENCIES = frozenset("$£€¥")
_BOUNDS = {
    "at most": phrases("no more than, not more than, at most, up to, maximum of, within, no later than, ≤"),
    "at least": phrases("no less than, not less than, no fewer than, at least, minimum of, ≥"),
    "more than": phrases("more than, greater than, older than, longer than, higher than, in excess of, over, "
                         "above, exceed, exceeds, exceeding, exceeded, >"),
    "less than": phrases("less than, fewer than, younger than, lower than, under, below, <"),
    "about": phrases("about, approximately, around, roughly, nearly, almost, estimated, some, circa, close to"),
    "before": phrases("before, prior to, until, till"),
    "after": phrases("after, since"),
    "every": phrases("every, each"),
}  # fmt: skip
_BOUND_OF = {tuple(phrase.split()): bound for bound, listed in _BOUNDS.items() for phrase in listed}
_RATES = {
    f"per {period}": (
        adverb,
        *(f"{word} {period}" for word in ("per", "a", "an", "each", "every", "/")),
        *more,
    )
    for period, adverb, *more in (
        ("hour", "hourly"),
        ("day", "daily", "everyday"),
        ("week", "weekly"),
        ("month", "monthly"),
        ("year", "yearly", "annual", "annually", "per annum"),
    )
}
_SIGNED = re.compile(r"(?<![^\s(])[-−+]\.?\d+(?:[.,]\d+)*")


class Quantity(NamedTuple):
    value: str
    unit: str
    bound: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.value} {self.unit}".strip()


def check_quantities(pair: Comparison) -> Iterator[Fault]:
    old, new = find_quantities(pair.source), find_quantities(pair.candidate)
    yield from _check_rates(pair, has_numbers=bool(old))
    if not old and not new:
        return
    for quantity in new:
        same = [each for each in old if each.value == quantity.value]
        if not same:
            # "first" is the plain word for "initially", and states no count.
            if quantity.value != "1" or quantity.unit or "1" in pair.candidate.words:
                yield Fault("number", f"invents {quantity}")
        elif all(each.unit != quantity.unit for each in same):
            yield Fault("unit", f"changes {same[0]} to {quantity}")
        elif all((each.unit, each.bound) != (quantity.unit, quantity.bound) for each in same):
            yield Fault("number", f"changes the bound on {quantity}")
    for quantity in old:
        kept = [each for each in new if each[:2] == quantity[:2]]
        # "thirty (30) days" says one number twice.
        needed = sum(each[:2] == quantity[:2] and each.before != "(" for each in old) if quantity.unit else 1
        if len(kept) < needed:
            yield Fault("number", f"loses {quantity}", dropped=True)
    old_signed, new_signed = (set(_SIGNED.findall(text.text)) for text in (pair.source, pair.candidate))
    if new_signed - old_signed or any(number[1:] in pair.candidate.words for number in old_signed - new_signed):
        yield Fault("number", "changes a sign")
    yield from _check_places(old, new)
    yield from _check_counted(pair, old, new)


@lru_cache(maxsize=1024)
def find_quantities(text: Text) -> list[Quantity]:
    found = []
    for index, word in enumerate(text.lower):
        is_digits = word[-1].isdigit()
        if not is_digits and word not in _NUMBER_WORDS and word != "once":
            continue
        unit = "time" if word in ("once", "twice", "thrice") else _unit_after(text, index)
        start = index
        if text.at(index - 1) in _CURRENCIES:
            start, unit = index - 1, text.lower[index - 1]
        # "one of them" and "once it rains" count nothing.
        if (word == "one" and not unit) or (word == "once" and not _is_rate(text, index + 1)):
            continue
        value = re.sub(r",(?=\d{3}\b)", "", word) if is_digits else _NUMBER_WORDS.get(word, "1")
        found.append(Quantity(value, unit, _bound_before(text, start), text.at(start - 1), text.at(index + 1)))
    return found


def _unit_after(text: Text, index: int) -> str:
    kind = ""
    for at in range(index + 1, min(index + 6, len(text.lower))):
        word = text.lower[at]
        if word in ("a", "p") and text.lower[at + 1 : at + 3] == [".", "m"]:
            return word + "m"
        if (word, text.at(at + 1)) == ("per", "cent"):
            return "%"
        if unit := _UNITS.get(word) or _UNITS.get(text.lemmas[at]):
            # "°C" and "square km" are one unit each.
            return kind + unit + (_unit_after(text, at) if unit in ("°", "sq", "cubic") else "")
        if word in _DAY_KINDS:
            kind = _DAY_KINDS[word] + " "
        elif word not in _UNIT_MODIFIERS:
            break
    return ""


def _bound_before(text: Text, index: int) -> str:
    for length in (3, 2, 1):
        if bound := _BOUND_OF.get(tuple(text.lower[max(index - length, 0) : index])):
            return bound
    return ""


def _is_rate(text: Text, index: int) -> bool:
    following = (text.at(index), f"{text.at(index)} {text.at(index + 1)}")
    return any(phrase in listed for listed in _RATES.values() for phrase in following)


def _check_rates(pair: Comparison, has_numbers: bool) -> Iterator[Fault]:
    for rate, listed in _RATES.items():
        old, new = pair.source.has_any(listed), pair.candidate.has_any(listed)
        # Away from numbers, "a year" is a length of time.
        if (old or new or "").startswith(("a ", "an ")) and not has_numbers:
            continue
        if old and not new:
            yield Fault("unit", f"loses {old!r}", dropped=not find_quantities(pair.candidate))
        elif new and not old and rate.split()[1] not in pair.source.lemma_counts:
            yield Fault("unit", f"invents {new!r}")


def _check_counted(pair: Comparison, old: list[Quantity], new: list[Quantity]) -> Iterator[Fault]:
    """Catch "27 portraits by local painters" becoming "27 local painters"."""
    source = pair.source
    for before in old:
        is_first = before.value == "1" and "1" not in source.words
        if is_first or before.after not in pair.lost or before.after in STOP_WORDS:
            continue
        start = source.lower.index(before.after)
        counted = [source.lower[at] for at in takewhile(source.is_content.__getitem__, range(start, len(source.lower)))]
        later = set(compress(source.lower[start:], source.is_content[start:])) - set(counted)
        for after in new:
            if after.value == before.value and after.after in later and source.at(start + len(counted)) not in ",-(":
                yield Fault("number", f"counts {after.after} in place of {before.after}")


def _date_part(quantity: Quantity) -> str:
    if YEAR.fullmatch(quantity.value) and not quantity.unit:
        return "year"
    return "day" if not MONTHS.isdisjoint((quantity.before.title(), quantity.after.title())) else ""


def _check_places(old: list[Quantity], new: list[Quantity]) -> Iterator[Fault]:
    """Two numbers of one kind may change order only if each takes a neighbouring word along."""
    first_old = {each.value: each for each in reversed(old)}
    first_new = {each.value: each for each in reversed(new)}
    shared = [value for value in dict.fromkeys(each.value for each in old) if value in first_new]
    places = {value: new.index(first_new[value]) for value in shared}
    for at, one in enumerate(shared):
        for other in shared[at + 1 :]:
            if {_date_part(first_old[one]), _date_part(first_old[other])} == {"day", "year"}:
                continue
            took_place = first_new[other].before == first_old[one].before != first_old[other].before
            alike = first_old[one].unit == first_old[other].unit and first_old[one].after.isalpha() == (
                first_old[other].after.isalpha()
            )
            kept_noun = first_new[other].after == first_old[other].after != first_old[one].after
            kept_neighbour = kept_noun or first_new[other].before == first_old[other].before
            if places[one] > places[other] and (took_place or alike) and not kept_neighbour:
                yield Fault("number", f"swaps {one} and {other}")
