"""The pages in headless Chromium. Any script error, or request to another address, fails."""

import re

import pytest
from playwright.sync_api import expect

from edge_ear.types import Frame

PASSWORD = "correct horse battery"
PATIENCE_MS = 60_000
SIZES = ((360, 740), (800, 480), (1280, 800))
# A result leaves the kiosk after 2.5 s, which a busy machine could miss: so keep each one.
RECORDER = """
window.notes = []; window.results = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (time) {
  notes.push(Math.round(this.frequency.value));
  start.call(this, time);
};
new MutationObserver(() => {
  const text = document.querySelector(".result:not([hidden])")?.textContent;
  if (text && text !== results.at(-1)) results.push(text);
}).observe(document, { childList: true, subtree: true });
"""
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def page(browser):
    with browser.new_page(viewport={"width": 800, "height": 480}) as page:
        faults = []
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(RECORDER)
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        own = re.compile(r"data:|http://127\.0\.0\.1:")
        page.on("request", lambda sent: own.match(sent.url) or faults.append(sent.url))
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
        assert faults == []


def visit(page, served, path, *rights):
    page.goto(f"{served.url}/{path}#token={served.token(*rights)}")


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def tab(page, name):
    page.get_by_role("navigation").get_by_text(name).click()


def shows(page, text):
    expect(page.locator("body")).to_contain_text(text)


def fits_every_screen(page):
    too_wide = (
        "[...document.querySelectorAll('html, main')].some(e => e.scrollWidth > e.clientWidth)"
    )
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert not page.evaluate(too_wide), width


@pytest.fixture
def recorded(page, wait_for):
    def until(name, wanted):
        wait_for(lambda: wanted in page.evaluate(f"{name}.join()"))

    return until


def test_the_kiosk_guides_by_word_and_tone_then_opens(page, door, recorded, wait_for):
    before = door.unlocks()
    door.show("ada", brightness=0.003)
    visit(page, door, "kiosk", "kiosk")
    shows(page, "Type your PIN")
    assert "token" not in page.url
    fits_every_screen(page)
    press(page, *"4711", "OK")
    shows(page, "Too dark")
    recorded("notes", "294,294")
    door.show("ada")
    recorded("results", "Welcomeada")
    recorded("notes", "784,1568")
    wait_for(lambda: door.unlocks() > before)
    expect(page.locator("body")).not_to_contain_text("ada")


def test_the_kiosk_tells_a_rejected_person_nothing(page, door, recorded):
    door.show("stranger")
    visit(page, door, "kiosk", "admin")
    expect(page.get_by_role("button", name="OK")).to_be_enabled()
    page.keyboard.type("4711\n")
    recorded("results", "Not accepted")
    assert page.evaluate("results") == ["Not accepted"]
    assert "ada" not in page.content()
    door.terminal.lockdown("test")
    shows(page, "Closed")


def test_the_kiosk_is_translated_and_owns_up_to_faults(page, serve, tmp_path):
    words = tmp_path / "ar.toml"
    words.write_text('direction = "rtl"\nask_card = "<b>بطاقتك</b>"\nfault = "عطل"', "utf-8")
    served = serve(door=True, web__kiosk_wording=words)
    page.goto(f"{served.url}/kiosk")
    shows(page, "not connected")
    visit(page, served, "kiosk", "kiosk")
    shows(page, "<b>بطاقتك</b>")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    served.terminal.submit_card("1001")
    shows(page, "Turn your ear to the camera")
    served.close()
    shows(page, "عطل")


def test_the_handheld_gives_each_of_its_four_answers(page, counter):
    verdict = page.locator(".result strong")
    counter.show("ada")
    visit(page, counter, "handheld", "verify")
    page.get_by_label("Search by name").fill("AD")
    expect(page.locator(".names li")).to_have_count(1)
    page.get_by_role("button", name="ada").click()
    fits_every_screen(page)
    press(page, "Capture")
    expect(verdict).to_have_text("Match")
    press(page, "Next person", "bob", "Capture")
    expect(verdict).to_have_text("No match")
    counter.show("bob", side="right")  # not enrolled, which is no sign of being someone else
    press(page, "Capture again", "Capture")
    expect(verdict).to_have_text("Try again")
    counter.unplug()
    press(page, "Capture again", "Capture")
    expect(verdict).to_have_text("Device fault")


def test_the_handheld_locks_when_idle(page, counter):
    counter.accounts.add_operator("nurse", PASSWORD, ["verify"], "test")
    page.goto(f"{counter.url}/handheld")
    page.get_by_label("Your name").fill("nurse")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    shows(page, "bob")
    session = counter.holding(page.evaluate("sessionStorage.token"))
    assert session.get("/names").status_code == 200
    page.evaluate("sessionStorage.touched -= 120_000")
    shows(page, "Locked")
    assert "bob" not in page.content()
    assert session.get("/names").status_code == 401


def test_the_console_from_set_up_to_a_person_with_a_card(page, counter):
    name = "<img src=x> O'Neil"
    page.goto(f"{counter.url}/console#setup={counter.accounts.new_setup_code()}")
    page.get_by_label("Your name").fill("root")
    for label in ("New password", "The same again"):
        page.get_by_label(label).fill(PASSWORD)
    press(page, "Become its administrator")
    tab(page, "Enrol")
    page.get_by_label("Name", exact=True).fill(name)
    press(page, "Continue")
    expect(page.locator("[name=agreed]:invalid")).to_be_visible()
    page.get_by_label("they agree").check()
    press(page, "Continue")
    for pose, side in enumerate(["left"] * 3 + ["right"] * 3):
        shows(page, f"pose {pose + 1} of 6")
        if pose == 3:
            press(page, "Capture")
            shows(page, "That was not their right ear")
        counter.show("stranger", shot=pose, side=side)
        shows(page, f"{side.title()} ear, usable")
        press(page, "Capture")
    shows(page, f"Enrolled {name}")

    tab(page, "People")
    press(page, name)
    page.get_by_label("Cards").fill("77, 1001")
    page.get_by_label("Schedule").fill("Mon-Fri 08:00-18:00")
    press(page, "Save")
    shows(page, "1001 already belongs to ada")
    page.get_by_label("Cards").fill("77")
    press(page, "Save")
    expect(page.locator("tr", has_text=name)).to_contain_text("Mon-Fri 08:00-18:00")
    person = counter.gallery.people.require(name)
    assert (person.samples, person.rights.cards, person.operator) == (12, ("77",), "root")
    assert person.consent.startswith("Agreed on")
    press(page, name, "Remove")
    expect(page.locator("tbody tr")).to_have_count(2)
    assert counter.gallery.people.find(name) is None


def test_the_console_guides_an_ear_that_is_not_fit_to_enrol(page, counter, cut_off, wait_for):
    counter.camera.frame = Frame(cut_off)
    visit(page, counter, "console", "enroll")
    tab(page, "Enrol")
    page.get_by_label("Name", exact=True).fill("cy")
    page.get_by_label("they agree").check()
    press(page, "Continue")
    shows(page, "Cut off: move to the middle")
    press(page, "Capture")
    attempt = wait_for(counter.terminal.current_attempt)
    wait_for(lambda: attempt.status()["hint"] == "cut_off")
    assert attempt.status()["frames"] == 0
    counter.show("ada")
    shows(page, "pose 2 of 6")
    assert [sample.flaw for sample in attempt.samples] == [None, None]


def test_the_console_runs_the_door_and_explains_denials(page, door, wait_for):
    before = door.unlocks()
    visit(page, door, "console", "admin")
    tab(page, "Door")
    press(page, "Unlock")
    wait_for(lambda: door.unlocks() > before)
    press(page, "Lock down")
    expect(page.get_by_role("button", name="Unlock")).to_be_disabled()
    press(page, "End lockdown")
    shows(page, "As usual")

    tab(page, "Events")
    shows(page, "Manual unlock")
    page.get_by_label("Event").select_option("denied")
    door.terminal.submit_card("999")
    expect(page.locator("tbody tr").first).to_contain_text("Unknown card")
    assert set(page.locator("tbody .badge").all_inner_texts()) == {"Denied"}
    fits_every_screen(page)

    door.show("ada", brightness=0.003)
    tab(page, "Camera")
    expect(page.locator(".tile", has_text="Light")).to_contain_text("Too dark")
    door.unplug()
    tab(page, "Health")
    shows(page, "the camera is unplugged")

    tab(page, "Accounts")
    page.get_by_label("Name", exact=True).fill("lobby")
    page.get_by_label("kiosk").check()
    press(page, "Add")
    token = page.locator("code").first.inner_text()
    assert door.holding(token).get("/session").json()["rights"] == ["kiosk"]
    fits_every_screen(page)


def test_another_sites_page_cannot_drive_the_door(page, door, counter):
    visit(page, door, "console", "admin")
    shows(page, "People")
    elsewhere = f"{counter.url}/elsewhere"
    page.route(elsewhere, lambda route: route.fulfill(content_type="text/html", body="<p>Hello"))
    page.goto(elsewhere)
    send = """([url, token]) => Promise.allSettled([
        fetch(url, {method: "POST", mode: "no-cors", credentials: "include"}),
        fetch(url, {method: "POST", headers: {Authorization: `Bearer ${token}`}}),
    ]).then((all) => all.map((one) => one.status))"""
    ends = page.evaluate(send, [f"{door.url}/v1/door/lockdown", door.token("admin")])
    assert ends == ["rejected", "rejected"]
    assert not door.terminal.door_state()["lockdown"]


def test_the_openapi_page_needs_no_network(page, counter):
    page.goto(f"{counter.url}/v1/docs")
    shows(page, "/v1/attempts")
