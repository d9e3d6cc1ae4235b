"""Enrolling in the console, at the terminal's camera and from photos."""

import pytest
from playwright.sync_api import expect

from edge_ear.types import Frame


@pytest.fixture
def introduce(screen, page, counter):
    def as_(name, **more):
        screen.visit(counter, "console", "enroll")
        screen.go("Enrol")
        screen.fill({"Name": name, **more})
        page.get_by_label("they agree").check()
        screen.press("Continue")

    return as_


def use_photos(screen, *paths):
    screen.press("Photo")
    screen.field("Photos of the ear").set_input_files(paths)
    screen.press("Use the photos")


def test_a_sweep_of_both_ears_says_what_is_missing(screen, page, counter, introduce, cut_off):
    name = "<img src=x> O'Neil"
    counter.camera.frame = Frame(cut_off)
    introduce(name, Number="E7")
    screen.press("Capture")
    screen.shows("Cut off: move to the middle")
    counter.show("stranger", side="right", yaw=0)
    screen.shows("That looks like their right ear")
    screen.is_sound()
    screen.press("Back", "Continue")
    for side in ("left", "right"):
        counter.show("stranger", side=side, yaw=0)
        screen.press("Capture")
        screen.shows(f"{side.title()} ear, views: 1")
        expect(page.locator(".advice")).to_contain_text("towards the camera")
        for yaw in (20, 40):
            counter.show("stranger", side=side, yaw=yaw)
            page.wait_for_timeout(400)
        expect(screen.front.locator("[aria-busy]")).to_have_count(0)
    screen.shows(f"Enrolled {name}")
    person = counter.gallery.people.require("E7")
    assert set(counter.gallery.samples.sides(person.id).values()) == {"left", "right"}
    assert person.samples >= 4
    assert person.consent.startswith("Agreed on")


def test_the_server_decides_on_names_before_any_pose(screen, page, counter, introduce, photo):
    counter.admin.patch("/people/ada", json={"consent": "Form 12"})
    introduce(" ADA\u200e")
    screen.press("No, it is someone else")
    expect(screen.field("Number")).to_be_focused()
    screen.in_sight(page.locator(".foot .problem"))
    screen.is_sound()
    screen.press("Continue", "Add ears to them")
    use_photos(screen, photo(1, 4))
    screen.shows("Added ears to ada")
    assert counter.gallery.people.require("ada").consent == "Form 12"


def test_a_refusal_keeps_the_form_and_names_every_bad_file(
    screen, counter, introduce, photo, empty_photo, tmp_path
):
    notes = tmp_path / "notes.jpg"
    notes.write_text("not a photo")
    introduce("Cy", Department="Stores")
    use_photos(screen, empty_photo, notes)
    for text in ("Not enrolled", "nobody.jpg", "notes.jpg"):
        screen.shows(text)
    screen.press("Take the ears again")
    use_photos(screen, photo(7, 5))
    expect(screen.button("Enrol anyway")).to_be_visible()
    screen.press("Change the details")
    expect(screen.field("Department")).to_have_value("Stores")
    assert counter.gallery.people.find("Cy") is None


def test_a_lost_answer_is_not_called_a_failure_or_stored_twice(
    screen, page, counter, introduce, photo
):
    introduce("Dee")
    # Chromium hides an upload's files from a route, so the answer is lost in the page instead.
    page.evaluate("""() => {
      const real = fetch;
      window.fetch = async (url, options) => {
        const answer = await real(url, options);
        if (!url.includes("/enroll")) return answer;
        window.fetch = real;
        throw new TypeError("lost");
      };
    }""")
    use_photos(screen, photo(3, 0), photo(3, 1))
    screen.shows("Not known yet")
    screen.press("Try again")
    screen.shows("Enrolled Dee")
    dee = counter.gallery.people.require("Dee")
    assert dee.samples == 2
    assert len(list(counter.gallery.events(person_id=dee.id, event="enrolled"))) == 1
