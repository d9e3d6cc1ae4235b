"""The handheld, with the terminal's camera and with a phone's own."""

import re

import cv2
import pytest
from playwright.sync_api import expect

from .conftest import PASSWORD, PHONE

VERIFY, IDENTIFY, ENROL, CANDIDATES = (
    re.compile(f"^{job} ") for job in ("Verify", "Identify", "Enrol", "List candidates")
)


@pytest.fixture
def verdict(page):
    return page.locator(".result strong")


def test_each_of_the_five_answers(screen, page, counter, verdict):
    counter.show("ada")
    screen.visit(counter, "handheld", "verify", size=PHONE)
    screen.is_sound()
    screen.press(VERIFY)
    screen.fill({"Name or number": "AD"})
    expect(page.locator(".names li")).to_have_count(1)
    screen.press("ada")
    screen.is_sound()
    screen.press("Capture")
    expect(verdict).to_have_text("Match")
    screen.press("Next person", "bob", "Capture")
    expect(verdict).to_have_text("No match")
    screen.is_sound()
    counter.show("bob")
    counter.admin.patch("/people/bob", json={"suspended": True})
    screen.press("Capture again", "Capture")
    expect(verdict).to_have_text("Not allowed")
    screen.shows("Suspended")
    counter.admin.patch("/people/bob", json={"suspended": False})
    counter.show("bob", side="right")  # not enrolled, which is no sign of being someone else
    screen.press("Capture again", "Capture")
    expect(verdict).to_have_text("Try again")
    counter.unplug()
    screen.press("Capture again", "Capture")
    expect(verdict).to_have_text("Device fault")


def test_back_double_taps_and_long_names(screen, page, counter, verdict):
    long_name = "Wolfeschlegelsteinhausenbergerdorff " * 2 + "W" * 25
    for name in (long_name, *(f"filler {n}" for n in range(12))):
        counter.admin.post("/people", json={"name": name})
    counter.show("ada")
    screen.visit(counter, "handheld", "verify", size=PHONE)
    long_name = re.compile("^Wolfe")
    screen.press(VERIFY, long_name)
    screen.in_sight(screen.button("Capture"))
    page.go_back()
    screen.shows("Who do they say they are?")
    screen.press(long_name, "Capture")
    expect(verdict).to_be_visible()
    screen.in_sight(screen.button("Next person"))
    screen.button("Next person").dblclick(delay=150)
    page.wait_for_timeout(300)
    expect(page.locator("h1")).to_have_text("Who do they say they are?")
    page.go_back()
    screen.shows("What would you like to do?")


@pytest.mark.parametrize("operator", [True, False], ids=["operator", "token"])
def test_a_lock_ends_the_capture(screen, counter, wait_for, operator):
    if operator:
        screen.sign_in(counter, "handheld", "nurse", "verify")
    else:
        screen.visit(counter, "handheld", "verify")
    screen.press(VERIFY, "ada", "Capture")
    attempt = wait_for(counter.terminal.current_attempt)
    screen.press("Lock now")
    screen.shows("You have signed out")
    assert attempt.wait(30)
    assert attempt.status()["state"] == "cancelled"


def test_a_match_does_not_outlive_the_terminal(screen, page, serve, verdict):
    served = serve()
    served.show("ada")
    screen.visit(served, "handheld", "verify", size=PHONE)
    screen.press(IDENTIFY, "Capture")
    expect(verdict).to_have_text("Match")
    screen.shows("ada")
    served.close()
    expect(verdict).to_have_text("Device fault")
    screen.in_sight("The terminal does not answer")
    page.evaluate("sessionStorage.touched -= 120_000")
    screen.shows("Nothing was touched for a while")


def test_a_frozen_terminal_is_given_up_and_runs_no_old_press(screen, page, counter, verdict):
    counter.show("ada")
    page.clock.install()
    screen.visit(counter, "handheld", "verify", size=PHONE)
    screen.press(VERIFY, "ada")
    page.route("**/v1/attempts?", lambda route: None)
    with page.expect_request("**/v1/attempts?") as held:
        screen.press("Capture")
    page.clock.fast_forward(9000)
    expect(verdict).to_have_text("Device fault")
    eight_seconds_on = {"Given-At": str(float(held.value.headers["given-at"]) - 8)}
    late = counter.admin.post("/attempts", json=held.value.post_data_json, headers=eight_seconds_on)
    assert late.json()["reason"] == "stale"


def test_candidates_are_not_shown_as_a_match(screen, page, counter, photo):
    counter.admin.patch("/people/ada", json={"fields": {"Born": "1815"}})
    counter.show("ada")
    screen.visit(counter, "handheld", "verify", "candidates", size=PHONE)
    screen.press(CANDIDATES, "Capture")
    screen.shows("This is not a match")
    expect(page.locator(".candidates li").first).to_contain_text("1815")
    expect(page.locator(".result")).to_have_count(0)
    screen.is_sound()
    screen.press("Done", IDENTIFY, "Photo")
    screen.field("Photos of the ear").set_input_files(photo(9))
    screen.press("Use the photos")
    screen.shows("No match")
    screen.press("List candidates")
    screen.shows("Nobody is likely")


def test_a_phone_comes_on_by_its_link_and_opens_no_door(
    screen, page, door, cli, film, frame, verdict
):
    film(frame("ada").image)
    asked = cli("phone", "amina", "--address", "127.0.0.1", "--json", "--data-dir", door.folder)
    page.set_viewport_size(PHONE)
    page.goto(asked.records[0]["link"])
    for code, label in (("fr", "Votre nom"), ("en", "Your name")):
        page.locator(".language select").select_option(code)
        expect(screen.field(label)).to_have_value("amina")
    screen.fill({"New password": PASSWORD, "The same again": PASSWORD})
    screen.press("Continue", IDENTIFY, "Capture")
    expect(verdict).to_have_text("Match")
    assert (page.url.startswith("https://"), door.unlocks()) == (True, 0)


def test_a_phones_own_camera_on_real_ears(screen, page, serve, film, real_data, verdict):
    def head(person, view):
        return cv2.imread(str(real_data / "london" / person / f"{view}.jpg"))

    served = serve(camera=False)
    named = served.terminal.recognizer.detect(head("001", "left_profile_neutral"))[0].side
    looks = "left" if named == "left" else "right"  # the files that show a left ear
    film(*(head("001", f"{looks}_{turn}_neutral") for turn in ("profile", "profile", "3quarter")))
    screen.visit(served, "handheld", "verify", "enroll", size=PHONE)
    screen.press(ENROL)
    screen.fill({"Name": "Amina", "Number": "P-17"})
    screen.press("Add a field")
    screen.fill({"Field": "Village", "Value": "Kesh"})
    page.get_by_label("they agree").check()
    screen.press("Continue", "This device", "Capture")
    screen.shows("turn their right ear")
    screen.in_sight(screen.button("Capture"))
    assert page.locator(".live").bounding_box()["y"] >= page.locator("main").bounding_box()["y"]
    screen.is_sound()
    screen.press("Skip this ear")
    screen.shows("Enrolled Amina")
    amina = served.gallery.people.require("P-17")
    assert (amina.fields, amina.samples > 1) == ({"Village": "Kesh"}, True)

    probe = head("001", f"{looks}_profile_smiling")
    film(cv2.flip(probe, 1))
    screen.press("Done", IDENTIFY)
    screen.shows("Right ear, usable")
    page.get_by_label("It swaps left and right").check()
    screen.shows("Left ear, usable")
    screen.press("Capture")
    expect(verdict).to_have_text("Match")
    screen.shows("Amina")

    film(cv2.flip(head("002", f"{looks}_profile_smiling"), 1))
    screen.press("Next person", "Capture")
    expect(verdict).to_have_text("No match")
