"""Tell a clause without commas that describes one given thing from one that picks out which things are meant."""

from textaccess.simplify.edits.grammar import is_name, is_noun, is_past, is_plain_fact, size, subject
from textaccess.simplify.edits.mentions import is_indefinite, is_person, name_words, noun_again, subject_again
from textaccess.simplify.edits.supplements import word_before
from textaccess.simplify.edits.tree import Clause, Word, Words
from textaccess.simplify.lexicon import load_lexicon

# After these, "a house" need not exist.
_WISHING = frozenset(
    "want need seek require look search ask demand lack prefer propose plan call hope wait avoid ban refuse".split()
)
# "It is a way" says nothing until the clause comes.
_EMPTY_NOUNS = frozenset(
    "thing way person man woman one term word name place time kind type form part point case manner fact".split()
)


def ends_phrase_of(clause: Clause, noun: Word, following: Words) -> bool:
    """Whether nothing but a noun, or the rest of its name, comes before these words."""
    last = word_before(clause, following[0].at)
    return last is noun or (is_name(noun) and last in name_words(clause, noun))


def is_about_one_thing(clause: Clause) -> bool:
    """ "Oslo is a city that ..." tells of Oslo. "A prime is a number that ..." defines, and must stay whole."""
    noun = subject(clause.root)
    if noun is None or clause.root.lemma != "be":
        return False
    is_bare_word = noun.at == 0 and noun.lower in load_lexicon() and not noun.child("compound")
    is_named = is_name(noun) and not is_indefinite(noun) and not is_bare_word
    return is_named or noun.lower in ("he", "she", "it") or (is_past(clause.root) and noun.tag == "NN")


def described_by(clause: Clause, verb: Word, words: Words) -> tuple[Words, bool] | None:
    """The subject for a sentence made of the clause's last words, and whether the parse is to be trusted."""
    noun, root = verb.head, clause.root
    rest = clause.words[: words[0].at]
    if not noun or not is_noun(noun) or words[-1] is not clause.words[-1] or not is_plain_fact(rest):
        return None
    if not is_indefinite(noun) or noun.lemma in _EMPTY_NOUNS or noun.child("conj") or size(words) < 4:
        return None
    if any(word.lower in ("such", "so", "as") for word in rest) or any(is_clause(each) for each in verb.all("conj")):
        return None
    is_adjacent = ends_phrase_of(clause, noun, words)
    if noun.dep == "attr" and noun.head is root:
        between = clause.words[noun.at + 1 : words[0].at]
        has_rival = any(word.tag in ("NN", "NNS") or word.tag.startswith("VB") for word in between)
        owner = subject(root)
        if has_rival or not owner or not is_about_one_thing(clause) or (is_person(noun) and not is_adjacent):
            return None
        again = subject_again(clause, owner)
        return (again, is_adjacent) if again else None
    above = list(noun.ancestors())
    is_event = is_past(root) and all(each.dep in ("ROOT", "prep", "agent") for each in above) and noun.at > root.at
    if is_adjacent and is_event and root.lemma not in _WISHING and (again := noun_again(clause, noun)):
        return again, False
    return None


def is_clause(verb: Word) -> bool:
    return subject(verb) is not None
