"""The pages in headless Chromium. Any script error, or request to another address, fails."""

import re
import shutil

import cv2
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

PASSWORD = "correct horse battery"
PATIENCE_MS = 60_000
LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 360, "height": 640}
FILM_SIZE = (960, 720)
# A result leaves the kiosk after 2.5 s, which a busy machine could miss: so keep each one.
RECORDER = """
window.notes = []; window.results = []; window.spoken = [];
for (const [kind, list, of] of [
  [OscillatorNode, notes, (node) => Math.round(node.frequency.value)],
  [AudioBufferSourceNode, spoken, (node) => node.buffer.duration],
]) {
  const start = kind.prototype.start;
  kind.prototype.start = function (time) { list.push(of(this)); start.call(this, time); };
}
new MutationObserver(() => {
  const text = document.querySelector(".result:not([hidden])")?.textContent;
  if (text && text !== results.at(-1)) results.push(text);
}).observe(document, { childList: true, subtree: true });
"""
UNCOVERED = """(node) => {
  const { left, top, right, bottom } = node.getBoundingClientRect();
  const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  return inside && (node.contains(hit) || getComputedStyle(node).pointerEvents === "none");
}"""
TOO_WIDE = """[...document.querySelectorAll("html, main, dialog .body")]
  .some((node) => node.scrollWidth > node.clientWidth)"""
expect.set_options(timeout=PATIENCE_MS)


class Screen:
    """A page, and what a person does with it. An open dialog takes every action."""

    def __init__(self, page):
        self.page = page

    @property
    def front(self):
        return self.page.locator("body:not(:has(dialog)), dialog").last

    def visit(self, served, path, *rights, size=None):
        self.page.set_viewport_size(size or LAPTOP)
        self.page.goto(f"{served.url}/{path}#token={served.token(*rights)}")

    def sign_in(self, served, path, name, *rights):
        served.accounts.add_operator(name, PASSWORD, rights, "test")
        self.page.goto(f"{served.url}/{path}")
        self.fill({"Your name": name, "Password": PASSWORD})
        self.press("Sign in")
        expect(self.page.locator(".gate")).to_have_count(0)

    def button(self, name):
        return self.front.get_by_role("button", name=name, exact=isinstance(name, str))

    def field(self, label):
        return self.front.get_by_label(label, exact=True)

    def press(self, *names):
        """By keyboard: two quick clicks on one spot are a double click, which the pages drop."""
        for name in names:
            expect(self.button(name)).to_be_enabled()
            expect(self.button(name)).not_to_have_attribute("aria-busy", "true")
            self.button(name).press("Enter")

    def fill(self, values):
        for label, value in values.items():
            self.field(label).fill(value)

    def go(self, name):
        self.page.locator("nav").get_by_text(name).evaluate("(link) => link.click()")
        expect(self.page.locator("h1")).to_have_text(name)

    def row(self, text):
        return self.front.locator("tbody tr", has_text=text)

    def shows(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)

    def lacks(self, text):
        expect(self.page.locator("body")).not_to_contain_text(text, use_inner_text=True)

    def in_sight(self, what):
        """Wholly in the window and under nothing else, with no scrolling."""
        found = self.front.get_by_text(what).first if isinstance(what, str) else what
        expect(found).to_be_visible()
        assert found.evaluate(UNCOVERED), what

    def is_sound(self):
        """It fits a phone and a laptop, and axe has no serious finding."""
        expect(self.page.locator(".loading:visible")).to_have_count(0)
        before = self.page.viewport_size
        for size in (PHONE, LAPTOP, before):
            self.page.set_viewport_size(size)
            assert not self.page.evaluate(TOO_WIDE), size
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        found = self.page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
        serious = [one for one in found if one["impact"] in ("serious", "critical")]
        assert [(one["id"], one["nodes"][0]["html"]) for one in serious] == []

    def lose_the_answer_to(self, path):
        """Once: the server does the work, and the page hears nothing."""

        def lose(route):
            route.fetch()
            route.abort()

        self.page.route(re.compile(rf"/v1{path}\?$"), lose, times=1)


@pytest.fixture(scope="package")
def _film_file(tmp_path_factory):
    return tmp_path_factory.mktemp("camera") / "film.y4m"


@pytest.fixture
def film(_film_file):
    """Sets what Chromium's fake camera plays, in a loop, from the next time that it is opened."""

    def play(*pictures):
        header = "YUV4MPEG2 W{} H{} F2:1 Ip A1:1 C420jpeg\n".format(*FILM_SIZE).encode()
        frames = (cv2.cvtColor(cv2.resize(p, FILM_SIZE), cv2.COLOR_BGR2YUV_I420) for p in pictures)
        fresh = _film_file.with_suffix(".new")
        fresh.write_bytes(header + b"".join(b"FRAME\n" + frame.tobytes() for frame in frames))
        fresh.replace(_film_file)

    return play


@pytest.fixture(scope="package")
def browser(_film_file):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("needs Chromium on PATH: apt install chromium")
    flags = [
        "--disable-gpu",
        "--disable-quic",
        "--autoplay-policy=no-user-gesture-required",
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={_film_file}",
    ]
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=flags) as launched,
    ):
        yield launched


@pytest.fixture
def page(browser):
    like = {"viewport": LAPTOP, "locale": "en-GB", "reduced_motion": "reduce"}
    with browser.new_page(ignore_https_errors=True, **like) as page:  # phones' is self-signed
        faults = []
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(RECORDER)
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        own = re.compile(r"data:|(blob:)?https?://127\.0\.0\.1:")
        page.on("request", lambda sent: own.match(sent.url) or faults.append(sent.url))
        yield page
        assert faults == []


@pytest.fixture
def screen(page):
    return Screen(page)


@pytest.fixture
def recorded(page, wait_for):
    def until(name, wanted):
        wait_for(lambda: wanted in page.evaluate(f"{name}.join()"))

    return until
