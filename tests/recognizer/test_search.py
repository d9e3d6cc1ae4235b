"""Candidates, duplicates, and what the enrolled people say about the threshold."""

import numpy as np
import pytest

from edge_ear import BadInput
from tests.made_up_ears import ADA, BOB, STRANGER, add, axis, ear, likeness_for, with_vector


def crowd(recognizer, likeness=0.95, people=range(10, 22)):
    """Each has two views, which are that much like their own ear."""
    for person in people:
        add(recognizer, f"p{person}", *(ear(person, likeness, 2 * person + n) for n in (0, 1)))


def test_candidates_are_ranked_logged_and_no_match(recognizer):
    ada, bob = add(recognizer, "ada", ear(ADA), number="7"), add(recognizer, "bob", ear(BOB))
    probe = with_vector(0.7 * axis(ADA) + 0.69 * axis(BOB))
    assert not recognizer.identify(probe).accepted
    found = recognizer.candidates(probe, operator="nurse")
    assert [(one.person, one.person_id, one.number) for one in found] == [
        ("ada", ada.id, "7"),
        ("bob", bob.id, None),
    ]
    event = [*recognizer.gallery.events()][-1]
    assert (event.event, event.person_id, event.details["operator"]) == (
        "candidates_listed",
        None,
        "nurse",
    )
    assert recognizer.candidates(probe, 1) == found[:1]
    assert recognizer.candidates(ear(STRANGER)) == []
    for count in (0, 11, 1.5):
        with pytest.raises(BadInput):
            recognizer.candidates(probe, count)


@pytest.mark.parametrize(
    ("likeness", "score", "listed"), [(0.95, 1.6, []), (0.58, 1.6, ["ada"]), (0.64, 0.9, ["ada"])]
)
def test_the_list_goes_further_down_where_owners_score_low(recognizer, likeness, score, listed):
    add(recognizer, "ada", ear(ADA))
    crowd(recognizer, likeness)
    probe = ear(ADA, likeness_for(recognizer, "ada", ADA, score))
    assert [one.person for one in recognizer.candidates(probe)] == listed


def test_a_double_enrolment_is_found_from_samples_or_from_a_record(recognizer):
    ada = add(recognizer, "ada", ear(ADA))
    arriving = recognizer.with_templates(ear(ADA, 0.8))
    assert [one.person_id for one in recognizer.duplicates([arriving])] == [ada.id]
    assert recognizer.duplicates([ear(STRANGER)]) == recognizer.duplicates(person_id=ada.id) == []
    with recognizer.gallery.transaction():
        again, no_ear = add(recognizer, "ada again", ear(ADA, 0.8)), add(recognizer, "card only")
        assert [one.person for one in recognizer.duplicates(person_id=again.id)] == ["ada"]
    assert recognizer.duplicates(person_id=no_ear.id) == []


def test_a_site_whose_people_are_alike_gets_a_higher_threshold_until_they_go(recognizer):
    assert recognizer.check_site().rate is None
    crowd(recognizer)
    check = recognizer.check_site()
    assert (check.people, check.comparisons, check.rate, check.raised_by) == (12, 132, 0, 0)
    family = np.sqrt(likeness_for(recognizer, "p10", 10, 4))
    for number in range(30, 34):
        add(recognizer, f"cousin {number}", ear(BOB, family, number + 100))
    cousin = ear(BOB, family, 150)
    assert recognizer.threshold() == pytest.approx(3 + recognizer.check_site().raised_by)
    result = recognizer.verify("cousin 30", cousin)
    assert 3 < result.score < result.threshold and not result.accepted
    recognizer.remove("cousin 30")
    assert recognizer.threshold() == pytest.approx(3)


def test_lookalikes_are_named(recognizer):
    crowd(recognizer)
    twins = add(recognizer, "ada", ear(ADA)), add(recognizer, "twin", ear(ADA, 0.8))
    check = recognizer.using("sift").check_site()
    (pair,) = check.lookalikes
    assert (set(pair.person_ids), check.accepted) == ({twin.id for twin in twins}, 2)
