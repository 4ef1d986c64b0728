"""Tell what gets safe edits only from sentences that describe: rules, instructions, fragments and talk of code."""

import re

from textaccess.simplify.lexicon import load_lexicon
from textaccess.simplify.words import STOP_WORDS, lower_words

_BINDING = re.compile(
    r"^(?:You|Your|We|Our|Please|Do not|Don't|Never|Always)\b|\b(?:you|your|we|our|please|must|shall|should|mg|ml"
    r"|[Tt]he (?:buyer|seller|tenant|landlord|borrower|lender|supplier|insurer|licensee|licensor|policyholder)"
    r"|[Tt]h(?:e|is) (?:appliance|device)|[Ww]ith (?:immediate )?effect|takes? effect"
    r"|(?:has been|have been|is|are|will be) (?:postponed|cancell?ed|rescheduled)"
    r"|(?:is|are) (?:not )?(?:advised|allowed|due|entitled|liable|obliged|permitted|prohibited|required))\b"
)
_LEGAL = re.compile(
    r"""
      ["”]\)?\ (?:(?:of\ )?an?\ \w+\ |also\ )?(?:means|refers\ to)\b                  # a defined term
    | (?i:\b(?:here(?:by|in|of|to|under)|there(?:of|to|under)|pursuant\ to|need\ not)\b)
    | \b[Tt]h(?:is|ese)\ (?:Licen[cs]e|Agreement|Contract|Lease|Policy|Section|Terms)\b
    | \b(?:[Ss]ection|[Cc]lause)s?\ \d+\.\d | \((?:a|i|1)\)\ .*\ \((?:b|ii|2)\)\        # numbered clauses
    | \b[a-z]{2,}\ Your?\ [a-z]                                                 # a party called "You"
    """,
    re.VERBOSE,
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
# How manuals describe a function: "Returns the size".
_WITHOUT_SUBJECT = re.compile(r"([A-Z][a-z]+s) (?:the|an?) ")
_AFTER_COMMAND = re.compile(r"(?:the|an?|all|any|it|them|this|these|your|each|with|to|and|one|two|\w+ly|`\S*)")
_CODE_SPAN = re.compile(r"`[^`]+`")
_GOES_ON = re.compile(r"(?:[:;]|[;,] (?:and|or|and/or))$")
_AUXILIARIES = frozenset(
    "am is are was were has have had do does did can could may might must shall should will would".split()
)


def needs_care(sentence: str) -> bool:
    """The model takes terms of art for hard words, and makes up what a fragment lacks."""
    return is_rule(sentence[:1].upper() + sentence[1:]) or bool(_CODE_SPAN.search(sentence)) or _is_fragment(sentence)


def is_rule(sentence: str) -> bool:
    """Whether a sentence commands, permits, promises or sets a condition."""
    lemmas = map(load_lexicon().lemma, lower_words(sentence))
    may_bind = _MAY_BIND.search(sentence) and not _AT_STAKE.isdisjoint(lemmas)
    return bool(may_bind or _BINDING.search(sentence) or _LEGAL.search(sentence) or _is_command(sentence))


def _is_fragment(sentence: str) -> bool:
    lexicon, opening = load_lexicon(), _WITHOUT_SUBJECT.match(sentence)
    lacks_subject = opening and lexicon.verb_kind(lexicon.lemma(opening[1].lower()))
    # Where all is in lower case, a first word in lower case means nothing.
    starts_midway = sentence.split()[0] in STOP_WORDS and re.search(r" [A-Z][a-z]", sentence)
    return bool(lacks_subject or starts_midway or _GOES_ON.search(sentence)) or _lacks_verb(sentence)


def _lacks_verb(sentence: str) -> bool:
    lexicon, words = load_lexicon(), lower_words(sentence)

    def may_be_verb(before: str, word: str) -> bool:
        lemma = lexicon.lemma(word)
        has_tense = word != lemma and not word.endswith("ing")
        has_subject = before in ("i", "they") or (before not in STOP_WORDS and lexicon.lemma(before) != before)
        kind = lexicon.verb_kind(lemma)
        return word in _AUXILIARIES or bool(
            kind and (has_tense or has_subject or (kind == "mostly" and word != words[-1]))
        )

    return not any(map(may_be_verb, ["", *words], words))


def _is_command(sentence: str) -> bool:
    for opening in filter(None, (pattern.match(sentence) for pattern in _OPENINGS)):
        verb = load_lexicon().verb_kind(opening[1].lower())
        if (verb == "mostly" and not opening[2].istitle()) or (verb and _AFTER_COMMAND.fullmatch(opening[2])):
            return True
    return False
