import pytest
from helpers import error_of, ta
from hypothesis import given
from hypothesis import strategies as st

from textaccess import DataError, mask_entities, unmask_entities
from textaccess.simplify.masking import mask_sides
from textaccess.simplify.placeholders import ENTITY_TYPES
from textaccess.simplify.spans import Span

PIECES = [
    "Barack Obama",
    "London",
    "1815",
    "PERSON@1",
    "gpe@1",
    "DATE",
    "@",
    "1",
    " ",
    " ",
    "\t",
    ".",
    "é",
    "</s>",
    "\u2028",
]
awkward_text = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def test_entities_become_numbered_placeholders():
    assert ta("ner-mask", stdin="Barack Obama flew from London to Paris.\n").records == [
        {
            "ta": 1,
            "text": "PERSON@1 flew from GPE@1 to GPE@2.",
            "entities": {"PERSON@1": "Barack Obama", "GPE@1": "London", "GPE@2": "Paris"},
        }
    ]


def test_the_sides_of_a_pair_share_placeholders():
    pair = "<NbChars_0.80> He flew from London to Paris.\tHe went to Paris from London.\n"
    assert ta("ner-mask", "--plain", stdin=pair).lines == [
        "<NbChars_0.80> He flew from GPE@1 to GPE@2.\tHe went to GPE@2 from GPE@1."
    ]


def test_an_entity_tagged_on_one_side_is_masked_on_both():
    masked, entities = mask_sides(
        ["Ada won 5 of 15.", "Ada won 2.5 or 5."],
        [[Span(0, 3, "PERSON"), Span(8, 9, "CARDINAL")], [Span(0, 3, "ORG")]],
    )
    assert masked == ["PERSON@1 won CARDINAL@1 of 15.", "PERSON@1 won 2.5 or CARDINAL@1."]
    assert entities == {"PERSON@1": "Ada", "CARDINAL@1": "5"}


def test_the_pipe_gives_back_the_input_exactly():
    countries = "France Spain Peru Chile Japan China Kenya Egypt Italy Norway Canada Brazil".replace(" ", ", ")
    text = f"  Barack Obama wrote PERSON@1, product@1.\r\n\n{{x}} They toured {countries}.\nLondon\u2028ends"
    masked = ta("ner-mask", stdin=text)
    assert "GPE@10" in masked.records[2]["text"]
    assert ta("ner-unmask", stdin=masked.raw).out == text


@given(awkward_text)
def test_round_trip_with_the_real_tagger(text):
    masked = mask_entities(text)
    assert unmask_entities(masked.text, masked.entities) == text


@given(awkward_text, st.lists(st.tuples(st.integers(0, 40), st.integers(1, 9), st.sampled_from(ENTITY_TYPES))))
def test_round_trip_with_any_spans(text, tagged):
    spans = [Span(start, start + length, label) for start, length, label in tagged if start + length <= len(text)]
    (masked,), entities = mask_sides([text], [spans])
    assert unmask_entities(masked, entities) == text


def test_a_placeholder_never_leaks():
    assert unmask_entities("made of product@1", {"PRODUCT@1": "milk"}) == "made of milk"
    with pytest.raises(DataError):
        unmask_entities("made of product@1", {})
    result = ta("ner-unmask", stdin='fine\n{"ta":1,"text":"GPE@2","entities":{"GPE@1":"Oslo"}}\n', status=3)
    assert result.lines == ["fine"] and "line 2: GPE@2 has no entry" in result.err


def test_other_fields_pass_through():
    line = '{"id":7,"body":"He lives in London."}\n'
    masked = ta("ner-mask", "--field", "body", stdin=line)
    assert masked.records[0]["body"] == "He lives in GPE@1."
    assert ta("ner-unmask", "--field", "body", stdin=masked.raw).out == line


def test_bad_input():
    assert "no tagger 'stanza'" in error_of("ner-mask", "--tagger", "stanza", status=2)
    assert "`entities` must map" in error_of("ner-unmask", stdin='{"ta":1,"text":"x","entities":[1]}', status=3)
    assert "already has" in error_of("ner-mask", stdin='{"ta":1,"text":"GPE@1","entities":{"GPE@1":"Oslo"}}', status=3)
