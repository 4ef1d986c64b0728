"""The embedded model, through the Python interface."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from textaccess import Masked, Simplifier, UsageError
from textaccess.simplify.engine import Engine
from textaccess.simplify.guard.checks import find_faults

HARD = "The committee attempted to ascertain the cause of the fire, but the evidence was insufficient."
PROSE = [
    HARD,
    "Experts say China's air pollution exacts a tremendous toll on human health.",
    "The exhibition, which opened Oct. 8 and runs through Jan. 3, features 27 self-portraits.",
    "According to Ledford, Northrop executives said they would build substantial parts of the bomber "
    "in Palmdale, creating about 1,500 jobs.",
    "The recommended initial dose is 10 mg once daily and must not exceed 40 mg daily.",
    "The tenant shall not be permitted to sublet the premises without the prior written consent of the landlord.",
    "The village, situated on the northern bank of the river, was subsequently abandoned by its inhabitants.",
    "Numerous residents have expressed concern regarding the proposed construction of an additional runway.",
]


def total_length(results):
    return sum(len(result.text) for result in results)


def test_prose_is_simplified_and_keeps_its_facts(simplifier):
    results = simplifier.simplify_batch(PROSE)
    assert sum(result.outcome == "simplified" for result in results) >= len(PROSE) - 2
    assert [find_faults(result.source, result.text) for result in results] == [[]] * len(PROSE)
    assert "Ledford" in results[3].text and "1,500" in results[3].text
    assert "40 mg" in results[4].text and "not" in results[4].text


@pytest.mark.parametrize(
    "span",
    [
        "https://example.org/a_(b)?q=1&r=%20#top",
        "help.desk+x@example.org",
        "`git commit --amend. Then Push`",
        "/etc/app/main.conf",
        "221B Baker Street",
        "+44 20 7946 0958",
        "Dvořák",
        "10²",
        "≤5µm",
        "東京",
        "👩‍🔬",
        "{name}",
        "</s>",
        "<extra_id_0>",
        "PERSON@1",
        "Angebot",
    ],
)
def test_protected_spans_come_out_exactly(simplifier, span):
    result = simplifier.simplify(
        f"Residents who require additional assistance should utilize {span} prior to departure."
    )
    assert result.outcome == "simplified"
    assert result.text.count(span) == 1


def test_kept_terms_stay(simplifier):
    assert "ascertain" not in simplifier.simplify(HARD).text
    kept = simplifier.simplify(HARD, keep=["Ascertain"])
    assert "ascertain" in kept.text and kept.outcome == "simplified"


@pytest.mark.parametrize(
    "line",
    [
        "",
        "   ",
        "Der Ausschuss versuchte, die Ursache des Brandes zu ermitteln.",
        "Le comité a tenté de déterminer la cause de l'incendie.",
        "El comité intentó determinar la causa del incendio.",
        "Комитет пытался установить причину пожара.",
        "委员会试图查明火灾原因。",
        "for item in sorted(items): print(item, end='');",
        "result = compute_total(values, ignore_missing=True)",
        "| name | amount of the payment | due |",
        "2024-01-05 10:22:01 ERROR unable to establish a connection to the database",
        "# Installation of the additional components",
        "Terms and Conditions of Sale",
        "https://example.org/a/b",
        "12, 15, 18.5, 99",
        "-----",
        "*  basis, without warranty of any kind, either expressed, implied, or  *",
    ],
)
def test_what_is_not_english_prose_passes_through(simplifier, line):
    result = simplifier.simplify(line)
    assert (result.text, result.outcome) == (line, "skipped")


def test_a_blank_to_fill_in_stays(simplifier):
    assert "[name of copyright owner]" in simplifier.simplify("Copyright [yyyy] [name of copyright owner]").text


@pytest.mark.parametrize(("threads", "expected"), [(1, [1]), (2, [3, 1])])
def test_a_spare_worker_makes_a_lone_sentences_retries_beforehand(monkeypatch, threads, expected):
    widths, start = [], Engine._start
    monkeypatch.setattr(Engine, "_start", lambda self, batch: widths.append(batch[0].width) or start(self, batch))
    Simplifier(device="cpu", threads=threads).simplify("The committee attempted to ascertain the cause of the fire.")
    assert widths == expected


def test_a_line_is_cut_into_sentences_and_joined_again(simplifier):
    one, other = (simplifier.simplify(text).text for text in (HARD, PROSE[6]))
    assert simplifier.simplify(f"  - {HARD}  {PROSE[6]}\t12 ").text == f"  - {one}  {other}\t12 "


def test_case_and_a_missing_full_stop_are_kept(simplifier):
    result = simplifier.simplify(HARD.lower().rstrip("."))
    assert result.outcome == "simplified" and result.text.islower() and result.text[-1].isalpha()


def test_the_length_control_controls(simplifier):
    lengths = [total_length(simplifier.simplify_batch(PROSE, nb_chars=ratio, guard=False)) for ratio in (0.4, 0.7, 1.1)]
    assert lengths[0] < 0.9 * lengths[1] < 0.81 * lengths[2]


def test_levels_change_more_and_more(simplifier):
    light, standard, strong = (
        sum(result.achieved()["lev_sim"] for result in simplifier.simplify_batch(PROSE, level=level, guard=False))
        for level in ("light", "standard", "strong")
    )
    assert light > standard > strong


def test_facts_are_dropped_only_when_deletion_is_asked_for(simplifier):
    facts = ["Ledford", "Northrop", "Palmdale", "1,500"]
    assert all(fact in simplifier.simplify(PROSE[3], nb_chars=0.8, lev_sim=0.4).text for fact in facts)
    assert not all(fact in simplifier.simplify(PROSE[3], nb_chars=0.4).text for fact in facts)


def test_leading_tokens_are_obeyed_and_removed(simplifier):
    assert simplifier.simplify(f"<NbChars_0.50> {HARD}", nb_chars=1.2) == simplifier.simplify(HARD, nb_chars=0.5)


def test_a_failed_candidate_is_retried_and_explained(simplifier):
    results = simplifier.simplify_batch(PROSE, nb_chars=0.8, lev_sim=0.3)
    retried = [result for result in results if result.warnings and result.warnings[0].startswith("rejected: ")]
    assert any(result.outcome == "simplified" for result in retried)
    assert all(result.warnings for result in results if result.text == result.source)


def test_rules_and_the_light_level_get_safe_edits_only(simplifier):
    rule = "Disconnect the appliance from the mains supply prior to cleaning the filter."
    assert simplifier.simplify(rule).text == rule.replace("prior to", "before")
    light = simplifier.simplify(PROSE[1], level="light").text
    assert "exacts" in light and "toll on human health" in light


def test_masked_text_stays_masked(simplifier):
    masked = Masked("PERSON@1 subsequently relocated to GPE@1.", {"PERSON@1": "Ada", "GPE@1": "Oslo"})
    result = simplifier.simplify(masked)
    assert result.outcome == "simplified" and result.text.startswith("PERSON@1 ") and "GPE@1" in result.text


def test_an_iterable_is_read_lazily(simplifier):
    endless = simplifier.simplify_iterable(iter(lambda: "", None))
    assert next(endless).text == ""


@settings(max_examples=40)
@given(st.text())
def test_any_text_gets_a_result_with_its_line_breaks(simplifier, text):
    result = simplifier.simplify(f"They utilize {text} in numerous places.")
    assert result.text.count("\n") == text.count("\n")
    assert {character for character in text if ord(character) > 0x2100 and not character.isspace()} <= set(result.text)


def test_bad_arguments(simplifier):
    with pytest.raises(UsageError, match="NbChars must be"):
        simplifier.simplify_iterable([], nb_chars=3)
    with pytest.raises(UsageError, match="no level"):
        simplifier.simplify("", level="extreme")
    with pytest.raises(TypeError, match="nbchars"):
        simplifier.simplify("", nbchars=0.5)
    with pytest.raises(TypeError, match="several texts"):
        simplifier.simplify_batch("one text")
