"""Words as the controls and the guard see them."""

import re

STOP_WORDS = frozenset(
    """a about above after again against all also am an and any are as at be because been before being below
    between both but by can could did do does doing down during each few for from further had has have
    having he her here hers herself him himself his how i if in into is it its itself just may me might more
    most must my myself no nor not now of off on once only or other our ours ourselves out over own same
    shall she should so some such than that the their theirs them themselves then there these they this
    those through to too under until up upon us very was we were what when where which while who whom whose
    why will with would you your yours yourself yourselves""".split()
)

MONTHS = frozenset(
    """January February March April May June July August September October November December
    Jan. Feb. Mar. Apr. Aug. Sep. Sept. Oct. Nov. Dec.""".split()
)
YEAR = re.compile(r"(?:1\d|20)\d\ds?")
WORD = re.compile(r"\d+(?:[.,:/]\d+)*|(?<![\w.])\.\d+|[^\W\d_]+")
_CONTRACTION = re.compile(r"\b(can|won|shan|ain)['’]t\b|\b(can)not\b|n['’]t\b|(?<=\w)['’](s|re|ve|ll|d|m)\b", re.I)
_IRREGULAR = {"can": "can not", "won": "will not", "shan": "shall not", "ain": "is not"}
_CLITICS = {"re": " are", "ve": " have", "ll": " will", "m": " am", "d": "", "s": ""}


def expand_contractions(text: str) -> str:
    """Spell out "n't" and its kin. The ambiguous "'s" and "'d" are dropped."""

    def expand(match: re.Match[str]) -> str:
        if verb := match[1] or match[2]:
            return _IRREGULAR[verb.casefold()] if verb.isascii() else match[0]
        return _CLITICS.get(match[3].lower(), "") if match[3] else " not"

    return _CONTRACTION.sub(expand, text)


def lower_words(text: str) -> list[str]:
    return WORD.findall(expand_contractions(text).lower())
