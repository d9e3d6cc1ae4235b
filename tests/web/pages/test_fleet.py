"""A station's console and a handheld, with files carried between them."""

import re
import time

import pytest
from playwright.sync_api import expect

from edge_ear.fleet import files, membership

from .conftest import PHONE


@pytest.fixture
def fleet(serve, tmp_path):
    base, van = serve(camera=False), serve(tmp_path / "van", camera=False)
    membership.found(base.gallery)
    membership.invite(base.gallery, "van", tmp_path / "invitation", enrols=True)
    membership.join(van.gallery, membership.read_invitation(tmp_path / "invitation"))

    def carry(source, target):
        stick = tmp_path / f"{time.monotonic_ns()}.stick"
        files.export_file(source.gallery, stick, source.terminal.recognizer, clock_trusted=True)
        files.import_file(target.gallery, stick, target.terminal.recognizer, clock_trusted=True)

    return base, van, carry


def test_a_double_enrolment_waits_and_is_merged_by_its_ears(screen, page, fleet, frame):
    base, van, carry = fleet
    van.terminal.recognizer.enroll("Ada King", [frame("ada", shot) for shot in (4, 5)])
    screen.visit(van, "handheld", "enroll", size=PHONE)
    page.get_by_text("Waiting to be sent to the station: 1").click()
    screen.shows("Ada King")

    carry(van, base)
    screen.visit(base, "console", "admin")
    expect(page.get_by_role("link", name=re.compile("^Review"))).to_contain_text("1")
    screen.go("Review")
    arrived, here = (page.locator(".compared > *").nth(n).locator("img[src]").first for n in (0, 1))
    screen.in_sight(arrived)
    screen.in_sight(here)
    assert arrived.bounding_box()["y"] == here.bounding_box()["y"]
    screen.is_sound()
    screen.press("Merge them")
    screen.shows("cannot be undone")
    screen.press("Merge them")
    screen.shows("Nothing waits for review")
    assert (base.gallery.people.count(), base.gallery.people.by_card("1001").samples) == (2, 5)

    carry(base, van)
    screen.visit(van, "handheld", "enroll", size=PHONE)
    screen.shows("Everyone has reached the station")


def test_a_conflict_shows_both_values(screen, fleet):
    base, van, carry = fleet
    carry(base, van)
    for device, day in ((base, "2031-01-01"), (van, "2032-02-02")):
        device.admin.patch("/people/bob", json={"valid_until": day}).raise_for_status()
    carry(van, base)
    screen.visit(base, "console", "enroll")
    screen.go("Review")
    expect(screen.row("Last day")).to_contain_text(re.compile("2031-01-01.*2032-02-02"))
    screen.press("Use the device's")
    screen.shows("Nothing waits for review")
    assert base.admin.get("/people/bob").json()["valid_until"] == "2032-02-02"


def test_a_clash_says_who_keeps_the_number(screen, fleet, frame):
    base, van, carry = fleet
    base.admin.post("/people", json={"name": "Ben", "number": "A2"}).raise_for_status()
    van.terminal.recognizer.enroll("Cy", [frame("stranger")], number="A2")
    carry(van, base)
    screen.visit(base, "console", "enroll")
    screen.go("Review")
    screen.shows("has the same number as Ben (A2)")
    screen.press("Keep both")
    screen.in_sight("stays with the one at the station")
    screen.press("Keep both")
    screen.shows("Nothing waits for review")
    people = base.gallery.people
    assert (people.require("A2").name, people.require("Cy").number) == ("Ben", None)


def test_access_from_a_door_is_shown_whole_and_then_accepted_or_rejected(screen, page, fleet):
    base, van, carry = fleet
    membership.set_enrols(base.gallery, "van", False)
    for n, name in enumerate(("Di", "Eve", "Flo")):
        rights = {"cards": [f"7{n}"], "pin": f"707{n}", "valid_until": "2031-03-04"}
        van.admin.post("/people", json={"name": name, "card_and_pin": True, **rights})
    carry(van, base)
    screen.visit(base, "console", "enroll")
    screen.go("Review")
    items = page.locator("[data-item]")
    expect(items.first).to_contain_text(re.compile("Until 4 Mar 2031.*with no ear"))
    for item in items.all():  # nothing is decided by a button that floats above its facts
        facts, accept = item.locator("dl"), item.get_by_role("button", name="Accept")
        assert accept.bounding_box()["y"] >= sum(facts.bounding_box()[k] for k in ("y", "height"))
    screen.is_sound()
    assert base.gallery.people.by_card("70") is None
    items.filter(has_text="Di was").get_by_role("button", name="Accept").press("Enter")
    screen.shows("Settled Di")
    items.filter(has_text="Eve was").get_by_role("button", name="Reject").press("Enter")
    screen.press("Reject")
    expect(items).to_have_count(1)
    carry(base, van)
    for device in (base, van):
        assert device.gallery.people.by_card("70").name == "Di"
        assert device.gallery.people.by_card("71") is None


def test_a_lockdown_is_not_shown_as_confirmed_by_a_silent_door(screen, page, fleet):
    base, _, _ = fleet
    screen.visit(base, "console", "admin")
    screen.go("Doors")
    screen.press("Settings")
    screen.field("For attendance").select_option("in")
    screen.fill({"Stands open": "Mon-Fri 09:00-17:00"})
    screen.press("Save")
    screen.shows("Way in")
    screen.button("Lock down the site").dblclick(delay=150)
    screen.shows("confirmed the lockdown: 0 of 1")
    screen.shows("this door has not confirmed it")
    screen.lacks("Locked")
    screen.is_sound()
    screen.go("People")
    screen.in_sight("The whole site is in lockdown")
    screen.go("Doors")
    screen.press("End the site's lockdown", "Let people in")
    screen.lacks("in lockdown")
    assert not base.gallery.site.get().lockdowns
