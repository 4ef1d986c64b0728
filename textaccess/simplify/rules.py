"""Tell rules and instructions, which get safe edits only, from sentences that describe."""

import re

from textaccess.simplify.lexicon import load_lexicon
from textaccess.simplify.words import lower_words

_BINDING = re.compile(
    r"^(?:You|Your|We|Our|Please|Do not|Don't|Never|Always)\b|\b(?:you|your|we|our|please|must|shall|should|mg|ml"
    r"|[Tt]he (?:buyer|seller|tenant|landlord|borrower|lender|supplier|insurer|licensee|licensor|policyholder)"
    r"|[Tt]h(?:e|is) (?:appliance|device)|[Ww]ith (?:immediate )?effect|takes? effect"
    r"|(?:is|are) (?:not )?(?:advised|allowed|due|entitled|liable|obliged|permitted|prohibited|required))\b"
)
# These also describe, as in "woodland may support shrubs", so they count only beside a matter at stake.
_MAY_BIND = re.compile(r"\b(?:may|will|can|cannot|[Ii]f|[Uu]nless|do(?:es)? not)\b")
_AT_STAKE = frozenset(
    """account agreement applicant application appointment benefit borrower buyer cancel claim closure contract
    contractor customer deadline deposit employee employer fee fine insurance insurer invoice landlord lease lender
    liability licence license maintenance notice owner party passenger pay payment penalty permit refund rent repair
    resident seller staff supplier tax tenant terminate ticket visitor warranty
    allergic doctor dose drug injury medication medicine overdose patient pharmacist physician pregnant symptom tablet
    treatment appliance battery damage danger device explode hazard shock warning""".split()
)
_OPENINGS = (
    re.compile(r"([A-Za-z][a-z]+) (\S+)"),
    re.compile(r"(?:To|In|For|Before|After|When|Once|While)\b[^,]*, ([a-z]+) (\S+)"),
)
_AFTER_COMMAND = re.compile(r"(?:the|an?|all|any|it|them|this|these|your|each|with|to|and|one|two|\w+ly|`\S*)")


def is_rule(sentence: str) -> bool:
    """Whether a sentence commands, permits, promises or sets a condition."""
    lemmas = map(load_lexicon().lemma, lower_words(sentence))
    may_bind = _MAY_BIND.search(sentence) and not _AT_STAKE.isdisjoint(lemmas)
    return bool(may_bind or _BINDING.search(sentence) or _is_command(sentence))


def _is_command(sentence: str) -> bool:
    for opening in filter(None, (pattern.match(sentence) for pattern in _OPENINGS)):
        verb = load_lexicon().verb_kind(opening[1].lower())
        if (verb == "mostly" and not opening[2].istitle()) or (verb and _AFTER_COMMAND.fullmatch(opening[2])):
            return True
    return False
