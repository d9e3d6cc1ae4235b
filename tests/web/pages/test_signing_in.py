"""Getting in and out of the pages, and what every page does about a terminal that is away."""

import re

from playwright.sync_api import expect

from .conftest import PASSWORD


def test_from_the_set_up_link_to_accounts(screen, page, station):
    page.goto(f"{station.url}/console#setup={station.accounts.new_setup_code()}")
    screen.fill({"Your name": "root", "New password": PASSWORD, "The same again": "x" * 12})
    screen.press("Continue")
    screen.in_sight("The two passwords differ")
    screen.is_sound()
    screen.fill({"The same again": PASSWORD})
    screen.lacks("differ")
    screen.press("Continue")

    station.accounts.add_operator("kim", PASSWORD, ["verify"], "test")
    screen.go("Accounts")
    screen.press("Add token")
    screen.fill({"Name": "lobby"})
    screen.press("Save")
    screen.in_sight("Tick at least one right")
    screen.is_sound()
    page.get_by_label("Kiosk").check()
    screen.press("Save")
    token = page.locator("code").first
    screen.in_sight(token)
    assert station.holding(token.inner_text()).get("/session").json()["rights"] == ["kiosk"]
    screen.press("I have copied it")

    expect(screen.row("lobby")).to_be_visible()
    login = station.anonymous.post("/login", json={"name": "kim", "password": PASSWORD})
    kim = station.holding(login.json()["token"])
    kim.post("/password", json={"old": PASSWORD, "new": PASSWORD * 2}).raise_for_status()
    screen.row("kim").get_by_role("button").press("Enter")
    screen.press("Remove for good")
    screen.in_sight("Removed kim")
    expect(screen.row("kim")).to_have_count(0)

    for old, said in ((PASSWORD, "has been changed"), ("not it", "old password is wrong")):
        screen.press("Change your password")
        screen.fill({"Old password": old, "New password": "y" * 12, "The same again": "y" * 12})
        screen.press("Save")
        screen.in_sight(said)
    screen.lacks("has been changed")


def test_back_does_not_undo_a_sign_out(screen, page, station):
    screen.visit(station, "", "admin")
    screen.shows("Handheld")
    screen.is_sound()
    page.get_by_role("link", name="Console").click()
    screen.go("Groups")
    screen.press("Sign out")
    screen.shows("You have signed out")
    for _ in range(2):
        page.go_back()
        assert "token" not in page.url
    page.get_by_role("link", name="Console").click()
    expect(screen.field("Password")).to_be_visible()


def test_it_says_why_it_signed_out_and_scrolling_counts(screen, page, station):
    screen.sign_in(station, "console", "lee", "enroll")
    session = station.holding(page.evaluate("sessionStorage.token"))
    page.evaluate("sessionStorage.touched -= 800_000")
    page.mouse.wheel(0, 50)
    page.wait_for_function("() => Date.now() - sessionStorage.touched < 100_000")
    page.evaluate("window.notReloaded = true; sessionStorage.touched -= 900_000")
    screen.shows("Nothing was touched for a while")
    assert "ada" not in page.locator("body").inner_html()
    page.wait_for_function("() => localStorage.unheardSignOuts === '[]'")
    assert session.get("/people").status_code == 401

    screen.fill({"Your name": "lee", "Password": PASSWORD})
    screen.press("Sign in")
    screen.shows("bob")
    lee = next(one for one in station.admin.get("/accounts").json() if one["name"] == "lee")
    station.admin.delete(f"/accounts/{lee['id']}")
    screen.shows("Your account was removed")
    assert page.evaluate("window.notReloaded")


def test_a_lock_with_no_network_still_ends_the_sign_in(screen, page, station):
    screen.sign_in(station, "handheld", "nurse", "verify")
    token = page.evaluate("sessionStorage.token")
    screen.press(re.compile("^Verify"))
    screen.shows("bob")
    page.context.set_offline(True)
    screen.in_sight("The terminal does not answer")
    screen.press("Lock now")
    screen.shows("You have signed out")
    assert token not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert "bob" not in page.content()
    page.context.set_offline(False)
    page.wait_for_function("() => localStorage.unheardSignOuts === '[]'")
    assert station.holding(token).get("/names").status_code == 401
    screen.lacks("does not answer")


def test_a_request_is_seen_to_be_pending_and_then_given_up(screen, page, station):
    page.clock.install()
    screen.visit(station, "console", "admin")
    screen.go("Holidays")
    screen.press("Add holiday")
    screen.fill({"Day": "2031-12-25"})
    page.route("**/v1/**", lambda route: None)
    screen.press("Save")
    expect(screen.button("Save")).to_have_attribute("aria-busy", "true")
    page.clock.fast_forward(9000)
    screen.in_sight("The terminal does not answer.")
    page.unroute_all()
    page.clock.fast_forward(9000)
    screen.lacks("does not answer")
    expect(screen.field("Day")).to_have_value("2031-12-25")


def test_each_language_can_be_chosen_and_arabic_runs_right_to_left(screen, page, station):
    screen.visit(station, "console", "admin")
    for code, people in (("es", "Personas"), ("fr", "Personnes"), ("ar", "الأشخاص")):
        page.locator(".language select").select_option(code)
        expect(page.locator("h1")).to_have_text(people)
        expect(page.locator(".language small")).to_be_visible()
    assert page.locator("nav").bounding_box()["x"] > page.locator("main").bounding_box()["x"]
    screen.is_sound()


def test_another_sites_page_cannot_lock_the_site_down(screen, page, station, serve):
    screen.visit(station, "console", "admin")
    screen.shows("People")
    elsewhere = f"{serve(camera=False).url}/elsewhere"
    page.route(elsewhere, lambda route: route.fulfill(content_type="text/html", body="<p>Hello"))
    page.goto(elsewhere)
    send = """([url, token]) => Promise.allSettled([
        fetch(url, {method: "POST", mode: "no-cors", credentials: "include"}),
        fetch(url, {method: "POST", headers: {Authorization: `Bearer ${token}`}}),
    ]).then((all) => all.map((one) => one.status))"""
    ends = page.evaluate(send, [f"{station.url}/v1/site/lockdown", station.token("admin")])
    assert ends == ["rejected", "rejected"]
    assert not station.gallery.site.get().lockdowns


def test_the_openapi_page_needs_no_network(screen, page, station):
    page.goto(f"{station.url}/v1/docs")
    screen.shows("/v1/attempts")
