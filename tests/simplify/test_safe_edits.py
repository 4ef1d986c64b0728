import pytest

from textaccess.simplify.articles import with_articles_agreeing
from textaccess.simplify.caution import is_rule, needs_care
from textaccess.simplify.safe_edits import with_safe_edits
from textaccess.simplify.spans import Span
from textaccess.simplify.styling import with_names_respelled


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Due to unforeseen circumstances, the meeting scheduled for Monday has been postponed.", True),
        ("Tighten the four bolts.", True),
        ("To prevent damage, ensure that it is off.", True),
        ("Visitors must sign in.", True),
        ("The deposit will be refunded in May.", True),
        ("The buyer assumes all risk.", True),
        ("The device enters standby mode.", True),
        ("Collections stop with effect from 1 April.", True),
        ('"Larger Work" means a work that combines it with other material.', True),
        ("Each author hereby grants a licence.", True),
        ("Nothing in this Agreement limits fair use.", True),
        ("Control is (a) the power to direct it, or (b) ownership of it.", True),
        ("Woodland may support shrubs.", False),
        ("Harry Potter is a series of novels.", False),
        ('The song "Loving You" was a hit.', False),
    ],
)
def test_what_counts_as_a_rule(sentence, expected):
    assert is_rule(sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The `close` event is emitted after the socket is closed.", True),
        ("Rejection of the vulnerability report.", True),
        ("Returns an object containing the address.", True),
        ("It lapses for any code that was removed; or", True),
        ("Failure to comply results in:", True),
        ("under patents that the Contributor has held.", True),
        ("visitors must sign in", True),
        ("The corals belong to 36 genera.", False),
        ("the committee attempted to ascertain the cause", False),
    ],
)
def test_fragments_and_talk_of_code_need_care(sentence, expected):
    assert needs_care(sentence) == expected


def test_a_list_item_is_not_made_into_a_sentence(simplifier):
    item = "* Rejection of the vulnerability report."
    assert simplifier.simplify(item).text == item
    assert simplifier.simplify("(a) numerous files that contain it; or").text == "(a) many files that contain it; or"


@pytest.mark.parametrize(
    ("source", "rewrite", "expected"),
    [
        ("It has an [open model].", "It uses a [open model].", "It uses an [open model]."),
        ("An example is shown.", "A example is an useful one.", "An example is a useful one."),
        ("It is an honest answer.", "It is a honest, an honey one.", "It is an honest, a honey one."),
        ("Vitamin A assists sight.", "Vitamin A aids sight.", "Vitamin A aids sight."),
        ("So a equals b.", "Then a equals b.", "Then a equals b."),
    ],
)
def test_a_new_article_agrees_with_its_word(source, rewrite, expected):
    assert with_articles_agreeing(source, rewrite) == expected


@pytest.mark.parametrize(
    ("source", "candidate", "expected"),
    [
        ("It requires a valid permit.", "It needs a nice car.", "It needs a valid permit."),
        ("It requires a permit.", "It need a permit.", "It requires a permit."),
        ("Show a valid permit.", "Show a valid permission.", "Show a valid permit."),
        ("Consult a doctor.", "See a doctor.", "See a doctor."),
        ("Consult the manual.", "Talk to the manual.", "Consult the manual."),
        ("Read an entire page.", "Read a whole page.", "Read a whole page."),
        ("Take frequent breaks.", "Take often breaks.", "Take frequent breaks."),
        ("It gets a single object.", "It gets a one object.", "It gets a single object."),
        ("An error is thrown.", "A mistake is thrown.", "An error is thrown."),
        ("Allow it to cool.", "Let it cool.", "Allow it to cool."),
        ("Prior to use, shake it.", "Shake it.", "Before use, shake it."),
        ("Open it, and wait a day.", "Open it. Wait a day.", "Open it. Wait a day."),
        ("If it leaks stop, and call us.", "If it leaks stop. Call us.", "If it leaks stop, and call us."),
    ],
)
def test_only_safe_edits_are_taken(source, candidate, expected):
    assert with_safe_edits(source, [candidate], [], lambda _: True) == expected


def test_protected_and_doubted_edits_are_left_out():
    source = "Utilize it prior to approximately noon."
    edited = with_safe_edits(source, [], [Span(0, 7, "")], lambda text: "about" not in text)
    assert edited == "Utilize it before approximately noon."


def test_a_miscopied_name_is_respelled():
    assert with_names_respelled("It lies in Glynn County.", "It is in Glynnn County.") == "It is in Glynn County."
    assert with_names_respelled("It lies in Glynn County.", "It is in Clarke County.") == "It is in Clarke County."
