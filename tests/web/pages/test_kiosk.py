"""The screen beside the door."""

import shutil

import pytest
from playwright.sync_api import expect

PANEL = {"width": 800, "height": 480}
SPILLS = """(key) => {
  const text = document.createRange();
  text.selectNodeContents(key);
  const { width, height } = text.getBoundingClientRect();
  return width > key.clientWidth || height > key.clientHeight;
}"""


def test_it_guides_then_opens(screen, page, door, recorded, wait_for):
    before = door.unlocks()
    door.show("ada", brightness=0.003)
    page.route("**/v1/speech?*", lambda route: route.fulfill(status=503))
    screen.visit(door, "kiosk", "kiosk", size=PANEL)
    screen.shows("Type your PIN")
    assert "token" not in page.url
    screen.is_sound()
    for key in (*"4711", "OK"):
        screen.button(key).click()
    screen.shows("Too dark")
    recorded("notes", "294,294")  # with no voice, the tune stands in
    door.show("ada")
    recorded("results", "Welcomeada")
    recorded("notes", "784,1568")
    wait_for(lambda: door.unlocks() > before)
    screen.lacks("ada")


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng on PATH")
def test_it_speaks_and_asks_for_the_other_ear(screen, page, door):
    door.show("ada", side="right")
    screen.visit(door, "kiosk?language=es", "kiosk", size=PANEL)
    expect(screen.button("1")).to_be_enabled()
    with page.expect_response("**/v1/speech?phrase=other_ear&language=es"):
        page.keyboard.type("4711\n")
        screen.shows("otra oreja")
    page.wait_for_function("() => spoken.some((seconds) => seconds > 1)")


def test_a_rejected_person_learns_nothing_and_the_next_can_type(screen, page, door, recorded):
    door.show("stranger")
    screen.visit(door, "kiosk", "admin", size=PANEL)
    expect(screen.button("OK")).to_be_enabled()
    # In the page itself, so that the keys come during the result however busy the machine is.
    page.evaluate("""() => {
      const result = document.querySelector(".result");
      const watcher = new MutationObserver(() => {
        if (result.hidden) return;
        watcher.disconnect();
        for (const key of "08") dispatchEvent(new KeyboardEvent("keydown", { key }));
        window.typed = document.querySelector(".dots").textContent;
      });
      watcher.observe(result, { attributes: true });
    }""")
    page.keyboard.type("4711\n")
    page.wait_for_function("() => window.typed === '●●'")
    assert page.evaluate("results") == ["Not accepted"]
    assert "ada" not in page.content()
    door.terminal.lockdown("test")
    screen.shows("Closed")


def test_it_says_to_wait_after_many_wrong_pins(screen, page, serve, recorded, monkeypatch):
    monkeypatch.setattr("edge_ear.access.failures.pause_after", lambda *_: 28)
    served = serve(door=True, access__mode="pin_and_ear")
    served.show("stranger")
    screen.visit(served, "kiosk", "kiosk", size=PANEL)
    expect(screen.button("OK")).to_be_enabled()
    page.keyboard.type("1234\n")
    recorded("results", "Not accepted")
    page.keyboard.type("1235\n")
    screen.shows("Please wait")


def test_a_double_tap_on_start_does_not_cancel(screen, page, counter, recorded):
    screen.visit(counter, "kiosk", "kiosk", size=PANEL)
    screen.button("Start").dblclick(delay=100)
    expect(screen.button("Cancel")).to_be_visible()
    counter.show("ada")
    recorded("results", "Welcomeada")


def test_own_words_fit_and_another_tokens_card_is_followed(screen, page, serve, tmp_path, recorded):
    words = tmp_path / "own.toml"
    words.write_text(
        'direction = "rtl"\nask_card = "<b>بطاقتك</b>"\nfault = "عطل"\n'
        'clear = "Zurücksetzungstaste"',
        "utf-8",
    )
    served = serve(door=True, web__kiosk_wording=words)
    served.admin.patch("/people/bob", json={"card_and_pin": True})
    page.goto(f"{served.url}/kiosk")
    screen.shows("not connected")
    screen.visit(served, "kiosk", "kiosk", size=PANEL)
    screen.shows("<b>بطاقتك</b>")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    assert not screen.button("Zurücksetzungstaste").evaluate(SPILLS)

    served.admin.post("/attempts", json={"kind": "card", "card": "1002"}).raise_for_status()
    screen.shows("Type your PIN")
    page.keyboard.type("0815\n")
    recorded("results", "Welcomebob")
    assert "عطل" not in page.evaluate("results")
    served.close()
    screen.shows("عطل")
