"""Give a participle its tense back."""

from textaccess.simplify.edits.tree import Word, new
from textaccess.simplify.lexicon import load_lexicon

_IRREGULAR_PAST = dict(
    pair.split(":")
    for pair in """arise:arose bear:bore beat:beat become:became begin:began bend:bent bind:bound bite:bit blow:blew
    break:broke breed:bred bring:brought broadcast:broadcast build:built burst:burst buy:bought cast:cast catch:caught
    choose:chose come:came cost:cost cut:cut deal:dealt dig:dug do:did draw:drew drink:drank drive:drove eat:ate
    fall:fell feed:fed feel:felt fight:fought find:found flee:fled fly:flew forbid:forbade forget:forgot freeze:froze
    get:got give:gave go:went grow:grew hang:hung have:had hear:heard hide:hid hit:hit hold:held hurt:hurt keep:kept
    know:knew lay:laid lead:led leave:left lend:lent let:let lie:lay light:lit lose:lost make:made mean:meant meet:met
    overcome:overcame oversee:oversaw overtake:overtook overthrow:overthrew pay:paid put:put quit:quit read:read
    rebuild:rebuilt ride:rode ring:rang rise:rose run:ran say:said see:saw seek:sought sell:sold send:sent set:set
    shake:shook shed:shed shoot:shot shrink:shrank shut:shut sing:sang sink:sank sit:sat sleep:slept slide:slid
    speak:spoke spend:spent spin:spun split:split spread:spread stand:stood steal:stole stick:stuck strike:struck
    sweep:swept swim:swam take:took teach:taught tear:tore tell:told think:thought throw:threw undergo:underwent
    understand:understood undertake:undertook uphold:upheld upset:upset wake:woke wear:wore win:won withdraw:withdrew
    write:wrote""".split()
)


def be(past: bool, plural: bool = False) -> Word:
    text = ("were" if plural else "was") if past else "are" if plural else "is"
    return new(text, _tag(past, plural), "auxpass", "be")


def have(past: bool, plural: bool) -> Word:
    return new("had" if past else "have" if plural else "has", _tag(past, plural), lemma="have")


def finite(participle: Word, past: bool, plural: bool) -> Word | None:
    """ "creating" as "created", "creates" or "create". None for a verb that the lexicon lacks."""
    lemma = participle.lemma
    if not participle.text.islower() or not participle.text.isalpha() or not participle.text.endswith("ing"):
        return None
    if lemma == "be":
        text = be(past, plural).text
    elif past:
        text = _IRREGULAR_PAST.get(lemma) or _regular_past(lemma, participle.text)
    else:
        text = lemma if plural else _third_person(lemma)
    is_known = lemma != participle.text and text in load_lexicon()
    return participle.respelled(text, _tag(past, plural)) if is_known else None


def _tag(past: bool, plural: bool) -> str:
    return "VBD" if past else "VBP" if plural else "VBZ"


def _regular_past(lemma: str, participle: str) -> str:
    if lemma.endswith("e"):
        return lemma + "d"
    # The participle shows whether the last consonant doubles.
    return lemma[:-1] + "ied" if _ends_in_consonant_y(lemma) else participle[:-3] + "ed"


def _third_person(lemma: str) -> str:
    if lemma == "have":
        return "has"
    if _ends_in_consonant_y(lemma):
        return lemma[:-1] + "ies"
    return lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")


def _ends_in_consonant_y(lemma: str) -> bool:
    return lemma.endswith("y") and lemma[-2:-1] not in "aeiou"
