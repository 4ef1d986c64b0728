import pytest
from helpers import ROOT

from textaccess.sentences import count_sentences
from textaccess.simplify.edits.candidate import Candidate
from textaccess.simplify.edits.generate import rule_candidates
from textaccess.simplify.edits.reading import read_sentences
from textaccess.simplify.edits.writing import write
from textaccess.simplify.guard.checks import find_faults
from textaccess.simplify.spans import Span

EXHIBITION = "The exhibition, which opened Oct. 8 and runs through Jan. 3, features 27 self-portraits."


def candidates(source, *protected):
    spans = [Span(source.index(term), source.index(term) + len(term), "") for term in protected]
    return rule_candidates([source], [spans])[0]


def texts(source, *protected):
    return [each.text for each in candidates(source, *protected)]


def test_the_example_of_the_slides_gives_their_candidates():
    features, opened = "The exhibition features 27 self-portraits.", "The exhibition opened Oct. 8."
    runs, both = "The exhibition runs through Jan. 3.", "The exhibition opened Oct. 8 and runs through Jan. 3."
    assert {each.text: (each.splits, each.deletes) for each in candidates(EXHIBITION)} == {
        f"{features} {both}": (True, False),
        f"{features} {opened} {runs}": (True, False),
        features: (False, True),
        both: (False, True),
        f"{opened} {runs}": (True, True),
        f"{features} {opened}": (True, True),
    }


# rule | source | split
SPLITS = """
clauses | The river flooded the town, but nobody was hurt. | The river flooded the town. But nobody was hurt.
clauses | She called it "a disgrace," and she left the room. | She called it "a disgrace." She left the room.
verbs | The bridge was built in 1890 and restored by the city. | The bridge was built in 1890. The bridge was restored by the city.
verbs | The farmers sold their land and moved to the city. | The farmers sold their land. They moved to the city.
verbs | Unplug the appliance and remove the filter. | Unplug the appliance. Remove the filter.
semicolon | The shop closed in June; nobody has bought it since. | The shop closed in June. Nobody has bought it since.
colon | The old castle has two parts: a tower and a chapel. | The old castle has two parts. These are a tower and a chapel.
relative | She moved to Leeds, where she worked as a nurse. | She moved to Leeds. There, she worked as a nurse.
relative | The prize went to Ann Smith, who had led the team. | The prize went to Ann Smith. Ann Smith had led the team.
description | Oslo is a city that attracts many visitors in summer. | Oslo is a city. Oslo attracts many visitors in summer.
appositive | Ann Smith, a retired teacher, won the prize. | Ann Smith won the prize. Ann Smith was a retired teacher.
participle | The river burst its banks, causing damage in three towns. | The river burst its banks. This caused damage in three towns.
participle | He left the army in 1990, becoming a teacher in Rome. | He left the army in 1990. He became a teacher in Rome.
participle | Born in Ulm, he studied physics in Zurich. | He was born in Ulm. He studied physics in Zurich.
adverbial | Although the bridge was repaired, it remains closed. | The bridge was repaired. However, it remains closed.
adverbial | The match was cancelled because the pitch was frozen. | The match was cancelled. This was because the pitch was frozen.
examples | The park has many animals, including deer and foxes. | The park has many animals. These include deer and foxes.
brackets | Ann Smith (born 4 May 1950) is an English painter. | Ann Smith is an English painter. Ann Smith was born 4 May 1950.
phrase | The company opened a new factory in 1990. | The company opened a new factory. This was in 1990.
attribution | Prices rose sharply in the spring, the bank said. | Prices rose sharply in the spring. This is what the bank said.
adverbial | The town had a sawmill for many years until the pine forests were exhausted. | The town had a sawmill for many years. This lasted until the pine forests were exhausted.
adverbial | Because it was a weak storm, Cristobal's effects were mostly limited to rain. | Cristobal's effects were mostly limited to rain. This was because it was a weak storm.
verbs | He won a pair of small fights, then faced a contender for the title. | He won a pair of small fights. He then faced a contender for the title.
participle | Flu, also called grippe, is an infection of the nose and the throat. | Flu is an infection of the nose and the throat. Flu is also called grippe.
participle | The disease is more common in women than men, with half of women having an infection. | The disease is more common in women than men. Half of women have an infection.
relative | The station produces the program "The Brett Show" which airs on weekdays. | The station produces the program "The Brett Show". This airs on weekdays.
description | He was an African historian who argued that the old maps were wrong. | He was an African historian. He argued that the old maps were wrong.
appositive | Heir to a large beer fortune, he was the founder of the awards. | He was heir to a large beer fortune. He was the founder of the awards.
appositive | The tabla player Zakir Hussain invited him to share the stage. | Zakir Hussain invited him to share the stage. Zakir Hussain was a tabla player.
objects | It was built to relieve the old bridge and to carry the new highway. | It was built to relieve the old bridge. It was also built to carry the new highway.
objects | It is served by the River Line, the Broadway Station of the Speedline, city buses and coaches. | It is served by the River Line. It is also served by the Broadway Station of the Speedline, city buses and coaches.
phrase | For his work on the physiology of the ear he received the Nobel Prize. | He received the Nobel Prize. This was for his work on the physiology of the ear.
phrase | The academy wrote in 1998 that four million operations were carried out. | The academy wrote that four million operations were carried out. The academy wrote this in 1998.
phrase | The instrument compares a known voltage with the unknown one by means of a galvanometer. | The instrument compares a known voltage with the unknown one. This is done by means of a galvanometer.
"""  # noqa: E501


@pytest.mark.parametrize(("rule", "source", "split"), [row.split(" | ") for row in SPLITS.strip().split("\n")])
def test_a_rule_splits(rule, source, split):
    assert Candidate(split, (f"split:{rule}",), splits=True) in candidates(source)
    assert not find_faults(source, split)


@pytest.mark.parametrize(
    "source",
    [
        "If the tenant fails to pay the rent, the landlord may end the lease and the deposit will be lost.",
        "The landlord may terminate the lease and keep the deposit if the tenant fails to pay the rent.",
        "When the light turns red, stop the machine and call a supervisor.",
        "The tenant shall not keep pets and disturb the neighbours.",
        "Do not open the cover and touch the drum while the machine is running.",
        "No student passed the exam and received a certificate.",
        "He did not leave the meeting because he was angry.",
        "The students who passed the exam were admitted to the second year.",
        "A prime is a number that has exactly two divisors.",
        "The minister denied that he had taken the money and had lied to parliament.",
        "The company may share your data with partners, such as advertisers, only with your consent.",
        "The council plans to close the library in 2027.",
        "Did the committee approve the budget and publish the minutes?",
    ],
)
def test_what_limits_a_claim_is_neither_split_off_nor_deleted(source):
    assert texts(source) == []


@pytest.mark.parametrize(
    "source",
    [
        "The minister claimed that the bridge was closed because the steel had rusted.",
        "The vaccine does not protect children by blocking the virus in the nose.",
        "The plant flowers in spring when the soil is warm and wet.",
        "In people with kidney disease, the drug causes severe bleeding in the stomach.",
        "He was never seen in Rome after leaving the army in 1990.",
        "The seeds are safe to eat after boiling them for ten minutes.",
        "The workers who joined the strike in 1926 were dismissed by the company.",
        "You must clean the filter by rinsing it in warm water.",
    ],
)
def test_what_limits_a_claim_is_not_split_off_as_a_circumstance(source):
    assert [each.text for each in candidates(source) if each.splits] == []


def test_who_is_not_left_with_a_place():
    source = "She is a singer from Tacoma in the United States who writes songs for films."
    assert not any("She is from" in text for text in texts(source))


def test_a_quotation_is_not_cut():
    assert texts('"We are tired, and we want to go home," she said.') == [
        '"We are tired, and we want to go home." This is what she said.'
    ]


def test_a_dose_is_split_but_never_shortened():
    assert texts("The usual dose is 10 mg once daily and must not exceed 40 mg daily.") == [
        "The usual dose is 10 mg once daily. It must not exceed 40 mg daily."
    ]


def test_deletions_span_many_lengths_and_pass_the_guard():
    source = (
        "In 1921, the orchestra (then very small) gave a concert in Vienna, "
        "which made it famous, and its conductor received a medal from the mayor."
    )
    short = [each.text for each in candidates(source) if not each.splits]
    shares = [len(text) / len(source) for text in short]
    assert min(shares) < 0.4
    assert max(shares) > 0.85 and len({round(share, 1) for share in shares}) >= 5
    assert not any(find_faults(source, text, may_delete=True) for text in short)
    assert {count_sentences(text) for text in short} == {1}


def test_a_protected_span_is_not_cut_recased_or_lost():
    source = "The river, which is wide, flooded the town, but the mayor stayed away."
    assert any("which is wide" not in text for text in texts(source))
    for term in ("which is wide", "town, but the", "the mayor"):
        kept = texts(source, term)
        assert kept and all(term in text for text in kept)


def test_code_urls_and_placeholders_survive_unasked():
    source = "PERSON@1 wrote `a, and b` in DATE@1, and she posted it at https://example.org/a,b?c=1."
    assert texts(source) == [source.replace(", and she", ". She")]


def test_spacing_and_characters_are_kept():
    source = "The café  sold crème\u00a0brûlée, but it closed in 2019"
    assert "The café  sold crème\u00a0brûlée. But it closed in 2019" in texts(source)


def test_a_tree_that_nothing_has_cut_gives_its_source_back():
    sources = (ROOT / "benchmarks" / "everyday_prose.txt").read_text("utf-8").split("\n")[:-1]
    sources += ['He said "no," and (after a while) left "for good."', "It opened in 1990.[3]", "  so it goes, etc. "]
    parsed = read_sentences(sources, [[] for _ in sources])
    assert [write(each, [each.clause.words]) for each in parsed] == sources


def test_odd_input_has_no_candidates():
    odd = ["", " ", ".", "(a)", '"', ", and", "\ud800", "word " * 400]
    assert rule_candidates(odd) == [[]] * len(odd)
    assert rule_candidates([]) == []


def test_candidates_are_bounded_distinct_and_independent_of_the_batch():
    source = (
        "She opened the shop (a bakery)" + "".join(f", and she sold {n} cakes (all small)" for n in range(2, 12)) + "."
    )
    found = rule_candidates([EXHIBITION, source])[1]
    assert found == candidates(source)
    assert 10 < len({each.text for each in found}) == len(found) <= 30


def test_a_neural_candidate_knows_its_shape_and_its_origin():
    source = "The river flooded the town, but nobody was hurt."
    split = Candidate.neural(source, "The river flooded the town. Nobody was hurt.")
    assert (split.rules, split.splits, split.deletes) == (("neural",), True, False)
    base = Candidate("The river flooded the town.", ("delete:clauses",), deletes=True)
    reworded = Candidate.neural(source, "The town was flooded.", base)
    assert (reworded.rules, reworded.splits, reworded.deletes) == (("delete:clauses", "neural"), False, True)
