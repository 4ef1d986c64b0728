"""Named-entity taggers: spaCy's and flair's."""

from collections.abc import Callable, Sequence
from functools import cache

from textaccess.errors import MissingError, UsageError, require_extra
from textaccess.simplify.placeholders import ENTITY_TYPES
from textaccess.simplify.spans import Span

Tagger = Callable[[Sequence[str]], list[list[Span]]]

FLAIR_DEFAULT = "flair/ner-english-ontonotes-fast"
# CoNLL's name for the type, which flair's four-class models use.
_ONTONOTES_NAMES = {"PER": "PERSON"}


@cache
def load_tagger(name: str = "spacy") -> Tagger:
    library, _, model = name.partition(":")
    if name == "spacy":
        return _spacy_tagger()
    if library == "flair":
        return _flair_tagger(model or FLAIR_DEFAULT)
    raise UsageError(f"there is no tagger {name!r}; use spacy, flair or flair:MODEL")


def _spacy_tagger() -> Tagger:
    from textaccess.models.spacy_model import load_pipeline, parse

    pipeline = load_pipeline("ner")

    def tag(texts: Sequence[str]) -> list[list[Span]]:
        return parse(pipeline, texts, lambda doc: [Span(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents])

    return tag


def _flair_tagger(model: str) -> Tagger:
    require_extra("flair", "flair")
    import logging

    from flair.data import Sentence
    from flair.models import SequenceTagger

    # flair logs to standard output, where our data goes.
    logging.getLogger("flair").setLevel(logging.CRITICAL)
    try:
        tagger = SequenceTagger.load(model)
    except Exception as error:  # flair lets the errors of torch and of the hub's client through
        raise MissingError(
            f"cannot load the flair model {model} ({type(error).__name__}); name a local file with --tagger flair:PATH"
        ) from error

    def tag(texts: Sequence[str]) -> list[list[Span]]:
        # flair strips or rewrites some characters, which would shift its offsets.
        sentences = [Sentence("".join(c if _is_plain(c) else " " for c in text)) for text in texts]
        tagger.predict([sentence for sentence in sentences if len(sentence)])
        return [
            [
                Span(span.start_position, span.end_position, label)
                for span in sentence.get_spans(tagger.tag_type)
                if (label := _ONTONOTES_NAMES.get(span.tag, span.tag)) in ENTITY_TYPES
            ]
            for sentence in sentences
        ]

    return tag


def _is_plain(character: str) -> bool:
    return character.isprintable() and character != "\ufe0f"
