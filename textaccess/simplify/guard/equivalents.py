"""Wordings that mean the same, where WordNet does not say so."""

from functools import cache

from textaccess.simplify.lexicon import load_lexicon

# formal wording = plain wordings. Inflected forms match too. The model must propose one, as only some fit a context.
_LISTED = """
following = after; subsequently = later, then; provided that = if; owing to = because of, due to; due to = because of;
as a result of = because of; with effect from = from, starting; in excess of = more than, over;
approximately = about, around; regarding = about; concerning = about; upon = on; per annum = a year, per year;
in addition = also; additionally = also; initially = at first, first; currently = now; beforehand = before, first;
immediately = right away, at once; a number of = some; numerous = many, a lot of; the majority of = most, most of;
additional = more, extra; sufficient = enough; insufficient = not enough, too little; entire = whole;
remainder = rest; primarily = mainly, mostly; substantial = big, large, major;
significant = big, large, important, major; tremendous = huge, big, large, great; impaired = poor;
reduced = lower, smaller; initial = first; periodically = regularly, sometimes; are entitled to = can;
is entitled to = can; are required to = must; is required to = must; be entitled to = have the right to;
be required to = have to; be obliged to = have to; is able to = can; are able to = can; permit = allow;
resolve to = decide to; arising from = caused by; resulting from = caused by; result in = lead to, cause;
ensure = make sure; notify = tell; inform = tell; consult = see; contact = talk to;
ascertain = find, find out; determine = find, find out, decide; require = need; requiring = who need, that need;
attempt = try; commence = start, begin; discontinue = stop; cease = stop; modification = change;
submit = send, send in; proceed = go; remain = stay; receive = get; provide = give; purchase = buy; relocate = move;
persist = last, continue; consume = drink, eat; experience = have; seek = get, look for; operate = use;
undergo = have; immerse = put; obstruct = block; retain = keep; disclose = reveal; transmit = send;
complete = finish; construct = build; construction = building; situated = located; consent = permission;
inhabitants = people; individuals = people; retailer = seller, shop, store; premises = property, building;
expense = cost; exceed = go over
"""
# These fit wherever they stand, so they need no proposal from the model.
_ALWAYS = """
prior to = before; subsequent to = after; subsequently = later; in order to = to; in the event of = in case of;
in the event that = if; owing to = because of; with effect from = from; in excess of = more than;
approximately = about; with regard to = about; whilst = while; per annum = a year; at present = now; numerous = many;
additional = extra; assistance = help; physician = doctor; physicians = doctors; medication = medicine;
medications = medicines; utilize = use; utilizes = uses; utilized = used; utilizing = using; utilise = use;
utilises = uses; utilised = used; utilising = using; commence = start; commences = starts; commenced = started;
commencing = starting; terminate = end; terminates = ends; ensure that = make sure that; ascertain = find out;
attempted to = tried to; attempting to = trying to; endeavour to = try to; endeavor to = try to; vacate = leave;
vacating = leaving; reside = live; resides = lives; resided = lived; obtain = get; obtains = gets; persist = continue;
persists = continues; obstructed = blocked; amend = change; rotate = turn; primarily = mainly; frequently = often
"""
ALWAYS_PLAINER = dict(entry.strip().split(" = ") for entry in _ALWAYS.split(";"))


@cache
def written_pairs() -> frozenset[tuple[str, str]]:
    """Each formal wording with each of its plain ones."""
    entries = (entry.split("=") for entry in f"{_LISTED};{_ALWAYS}".split(";"))
    return frozenset((formal.strip(), plain.strip()) for formal, plains in entries for plain in plains.split(","))


@cache
def plain_pairs() -> frozenset[tuple[str, str]]:
    """The same, as lemmas."""
    return frozenset((as_lemmas(formal), as_lemmas(plain)) for formal, plain in written_pairs())


@cache
def related_by_list() -> frozenset[frozenset[str]]:
    return frozenset(
        frozenset(map(load_lexicon().lemma, (one, other)))
        for formal, plain in written_pairs()
        for one in formal.split()
        for other in plain.split()
    )


def as_lemmas(phrase: str) -> str:
    """An adverb stays one, since "often" can stand for "frequently" and not for "frequent"."""
    return " ".join(word if word.endswith("ly") else load_lexicon().lemma(word) for word in phrase.lower().split())
