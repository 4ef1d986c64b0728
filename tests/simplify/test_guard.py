import pytest
from hypothesis import given
from hypothesis import strategies as st

from textaccess.simplify.guard.checks import find_faults

DOSE = "Patients should take 20 mg twice a day and must not exceed 40 mg daily."
CLAIM = "According to Ledford, Northrop executives said they would build parts in Palmdale."
LEASE = "The tenant shall not be permitted to sublet the flat without the consent of the landlord."

# kind, source, candidate
BETRAYALS = [
    ("antonym", "It listens on a port and an address.", "It listens on a port or address."),
    ("antonym", "Bring a passport or a visa.", "Bring a passport and a visa."),
    ("duty", "The source need not include it.", "The source must not include it."),
    ("order", "The former mayor left the town before the war.", "The former mayor left the town in the war."),
    ("order", "It ends 72 hours from the time it is issued.", "It ends 72 hours before it is issued."),
    ("cut off", "If Node.js runs code, and it is hidden, we fix it.", "If Node.js runs code. It is hidden, we fix it."),
    ("grammar", "He was a somewhat eccentric man.", "He was a eccentric man."),
    ("number", DOSE, "Patients should take 20 mg twice a day."),
    ("number", "It opened in 2008 near the river.", "It opened in 2007 near the river."),
    ("number", "The wall is very long and old.", "The wall is 300 years old."),
    ("number", "Three people were injured.", "People were hurt there."),
    ("number", "The dose is 2.5 mg for adults.", "The dose is 25 mg for adults."),
    ("number", "Wait at least 4 hours between doses.", "Wait 4 hours between doses."),
    ("number", "Wait at least 4 hours between doses.", "Wait up to 4 hours between doses."),
    ("number", "The price rose from 5 to 10 last year.", "The price rose from 10 to 5 last year."),
    ("number", "Store the samples at -20 degrees.", "Keep the samples at 20 degrees."),
    ("number", "Take one tablet with water.", "Take tablets with water."),
    ("number", "It shows 27 portraits by local painters.", "It has 27 local painters."),
    ("unit", "Take 20 mg with water.", "Take 20 g with water."),
    ("unit", "Reply within 10 business days.", "Reply within 10 days."),
    ("unit", "The fee is $40 for members.", "The fee is £40 for members."),
    ("unit", "Apply the cream daily to the skin.", "Put the cream weekly on the skin."),
    ("name", CLAIM, "Northrop executives said they would build parts in Palmdale."),
    ("name", "She toured France, Spain, Peru and Chile.", "She toured France, Spain and Chile."),
    ("name", "Orton welcomed Alanna Marie.", "Orton welcomed Dorothy Marie."),
    ("name", "Aracaju is the capital of the state.", "It is the capital of the state."),
    ("name", "Near East trade grew quickly.", "East trade grew fast."),
    ("name", "He works for NASA in Texas.", "He works for Nasa in Texas."),
    ("negation", "Do not drive after this medicine.", "Drive after this medicine."),
    ("negation", "The door can be opened by hand.", "The door can't be opened by hand."),
    ("negation", "He failed to pay the rent.", "He paid the rent."),
    ("negation", "She sings and does not dance.", "She does not sing and dances."),
    ("antonym", "Entrance to Tsinghua is very difficult.", "Entrance to Tsinghua is very simple."),
    ("antonym", "The drug increases blood pressure.", "The drug lowers blood pressure."),
    ("antonym", "The bridge is unsafe for lorries.", "The bridge is safe for lorries."),
    ("antonym", "Take it before meals.", "Take it after meals."),
    ("non-word", "She is a famous celebrity.", "She is a famous celebraty."),
    ("party", LEASE, "The landlord will not be able to sublet the flat without the consent of the landlord."),
    ("party", "The employer pays the fee.", "The employee pays the fee."),
    ("party", "The buyer must notify the seller.", "The seller must tell the buyer."),
    ("party", "In court, Smith sued Jones.", "In court, Jones sued Smith."),
    ("party", "She accepted the offer.", "He took the offer."),
    ("party", "We will refund you in full.", "You will refund us in full."),
    ("duty", "Visitors must wear a helmet.", "Visitors can wear a helmet."),
    ("possibility", "This medicine may cause drowsiness.", "This medicine causes drowsiness."),
    ("condition", "Call a doctor if the rash spreads.", "Call a doctor. The rash spreads."),
    ("condition", "You pay unless the item is faulty.", "You pay if the item is faulty."),
    ("condition", "The gate opens only if the alarm rings.", "The gate opens. This is only if the alarm rings."),
    ("condition", "The gate opens if the alarm rings.", "The gate opens. This is so if the alarm rings."),
    ("attribution", "Critics claim the plan is costly.", "The plan is costly to critics."),
    ("cut off", "The team walked to the old station.", "The team walked to the"),
    ("cut off", "The team walked to the old station.", "The team walked to the."),
    ("cut off", "Although it rained, the team walked home.", "Although it rained. The team walked home."),
    ("cut off", "Even if it rains, the team walks home.", "Even if it rains. The team walks home."),
    ("cut off", "It sells maps and old books.", "It sells maps. Old books are also."),
    ("tense", "The show runs through May.", "The show ran through May."),
    ("tense", "The police were planning a raid.", "The police are planning a raid."),
    ("attribution", CLAIM, "According to Ledford, Northrop executives would build parts in Palmdale."),
    ("cut off", "The team (all new) walked home.", "The team (all new walked home."),
    (
        "cut off",
        "The committee reviewed all of the proposals with care and recommended cheaper rural bus routes.",
        "The committee reviewed all of the proposals with care.",
    ),
    ("invention", "The strike exacted a heavy toll on trade.", "The strike made a part of trade."),
    ("invention", "Owing to repairs, the water is off.", "Owing to repairs, the water is off. This is true."),
    ("invention", "It was late, so they left.", "It was late. However, they left."),
    ("negation", "It sleeps after an hour of inactivity.", "It sleeps after an hour of use."),
    ("duty", "Tenants shall not keep pets.", "Tenants do not have to keep pets."),
    ("repetition", "The plan is good and cheap.", "The plan is good and good."),
    (
        "repetition",
        "The old dog sleeps outside on most nights.",
        "The old dog sleeps. The old dog sleeps outside.",
    ),
]

FAITHFUL = [
    ("The film was an immediate success.", "The film was a quick hit."),
    ("The gate is opened and closed by a guard.", "A guard opens and closes the gate."),
    ("He served in the North Province of India.", "He served in India's North Province."),
    ("Meanwhile Garcia escaped from the prison.", "Garcia got out of the prison."),
    ("The source need not include it.", "The source does not have to include it."),
    ("She previously worked in a bank.", "She worked in a bank before."),
    (
        "It was first published in May, although the first German edition came in June.",
        "It first came out in May. But the first German edition came in June.",
    ),
    (DOSE, "Patients should take 20 mg twice a day. They must not exceed 40 mg a day."),
    ("Approximately 1,500 people attended.", "About 1500 people came."),
    ("The journalist interviewed the manufacturer.", "The reporter interviewed the maker."),
    ("It was broadcast on television.", "It was shown on TV."),
    ("It became increasingly popular.", "It became more and more popular."),
    ("It shows 27 small portraits.", "It has 27 portraits."),
    ("He ate, and then he left.", "He ate. After that, he left."),
    ("Mary Ann Smith, a nurse, won.", "Mary Ann Smith won. Mary Ann Smith is a nurse."),
    ("The race was held on May 12, 2012.", "In 2012, the race was held on May 12."),
    ("It lasted three hours.", "It lasted 3 hours."),
    ("Sales rose by 5 percent.", "Sales went up by 5%."),
    ("The cause is unknown.", "The cause is not known."),
    ("You cannot enter the building.", "You can't go in the building."),
    ("In court, Smith sued Jones.", "In court, Jones was sued by Smith."),
    ("Consult a physician about the rash.", "Ask a doctor about the rash."),
    ("Tenants are required to pay rent.", "Tenants must pay rent."),
    ("Initially, the town was small.", "At first, the town was small."),
    ("Ada Byron, who lived in London, wrote notes.", "Ada Byron lived in London. She wrote notes."),
    ("He was born in 1950 and moved to Leeds in 1970.", "In 1970 he moved to Leeds. He was born in 1950."),
]


@pytest.mark.parametrize(("kind", "source", "candidate"), BETRAYALS)
def test_a_betrayal_is_found(kind, source, candidate):
    assert kind in {fault.kind for fault in find_faults(source, candidate)}


@pytest.mark.parametrize(("source", "candidate"), FAITHFUL)
def test_a_faithful_rewrite_passes(source, candidate):
    assert find_faults(source, candidate) == []


@pytest.mark.parametrize(
    ("source", "candidate", "passes"),
    [
        (DOSE, "Patients should take 20 mg twice a day.", True),
        (CLAIM, "Northrop would build parts.", True),
        (DOSE, "Patients should take 40 g.", False),
        ("Do not drive or use machines after a dose.", "Drive after a dose.", False),
        ("Call a doctor if the rash spreads.", "Call a doctor.", False),
    ],
)
def test_deletion_may_drop_facts_but_not_change_them(source, candidate, passes):
    assert find_faults(source, candidate) != []
    assert (find_faults(source, candidate, may_delete=True) == []) == passes


@given(st.text(min_size=1), st.text())
def test_any_two_texts_get_a_verdict(source, candidate):
    assert set(find_faults(source, candidate, may_delete=True)) <= set(find_faults(source, candidate))
