from functools import partial

import pytest

from textaccess.simplify.guard.checks import find_faults
from textaccess.simplify.mending import mended, without_idle_sentence


@pytest.mark.parametrize(
    ("source", "rewrite", "expected"),
    [
        (
            "The price of the tickets decreases toward the end, which numerous visitors appreciate.",
            "The price of the tickets rises toward the end. Many visitors like this.",
            "The price of the tickets decreases toward the end. Many visitors like this.",
        ),
        (
            "It was a major category 5 hurricane that devastated the coast.",
            "It was a major hurricane that destroyed the coast.",
            "It was a major category 5 hurricane that destroyed the coast.",
        ),
        (
            "The old bridge was repainted by the town, which had purchased it.",
            "The old bridge was sold by the town, which had bought it.",
            "The old bridge was repainted by the town, which had bought it.",
        ),
    ],
)
def test_only_the_change_that_does_harm_is_taken_back(source, rewrite, expected):
    assert mended(source, rewrite, partial(find_faults, source)) == expected


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        ("They purchased the house in 1990.", "They bought the house in 1990."),
        # The source's words would not fit a clause that has been turned round, or a new sentence.
        ("The large bridge was designed by Ann Smith in 1990.", "Ann Smith designed the small bridge in 1990."),
        ("She left the firm in 1990, aged 40, to teach music.", "She left the firm in 1990. She went to teach music."),
    ],
)
def test_a_sound_or_reshaped_rewrite_is_left_as_it_is(source, rewrite):
    assert mended(source, rewrite, partial(find_faults, source)) == rewrite


ALBUM = "The band's sixth album was released in 1995 and sold well."


@pytest.mark.parametrize("idle", ["It was the sixth.", "This was in 1995.", "This is a case."])
def test_a_sentence_that_says_nothing_more_is_dropped(idle):
    first, last = "The band's sixth album was released in 1995.", "It sold well."
    assert without_idle_sentence(ALBUM, f"{first} {idle} {last}") == f"{first} {last}"
    assert without_idle_sentence(ALBUM, f"{first} {last} {idle}") == f"{first} {last}"


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        (ALBUM, "The band's album was released in 1995 and sold well. It was the sixth."),
        ("The house was old, and they purchased it.", "The house was old. They bought it."),
        ("Ann met Tom, and Tom met Ann.", "Ann met Tom. Tom met Ann."),
        ("He left early, and so did she.", "He left early. So did she."),
    ],
)
def test_a_sentence_that_carries_anything_of_the_source_stays(source, rewrite):
    assert without_idle_sentence(source, rewrite) == rewrite
