from pathlib import Path

from edge_ear.events import Event, Kind, Reason, describe
from edge_ear.events.reference import reference


def test_the_reference_is_the_generated_one():
    assert (Path(__file__).parents[2] / "docs" / "events.md").read_text("utf-8") == reference()


def test_no_refusal_names_a_person_as_a_grant_does():
    def person(kind, **details):
        return Event(1, 0.0, kind, "id", "ada", details).as_dict()["person"]

    assert (
        person(Kind.GRANTED)
        == person(Kind.VERIFIED, accepted=True)
        == person(Kind.CHANGED)
        == "ada"
    )
    assert person(Kind.DENIED) is person(Kind.VERIFIED, accepted=False) is None


def test_a_line_for_a_journal_holds_nothing_that_erasure_should_reach():
    details = {"reason": Reason.SUSPENDED, "card": "884213", "consent": "Lovelace's form"}
    event = Event(1, 0.0, Kind.DENIED, "0123456789", "Lovelace", details)
    assert "Lovelace" in describe(event) and "Suspended" in describe(event, names=False)
    assert not any(word in describe(event, names=False) for word in ("Lovelace", "884213"))


def test_what_a_later_version_logged_is_still_shown():
    assert "door ajar" in describe(Event(1, 0.0, "door_ajar", details={"reason": 7, "score": "x"}))
