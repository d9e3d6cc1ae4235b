"""The console at a door: commands, events, reports, health and the camera."""

import cv2
import numpy as np
from playwright.sync_api import expect

from edge_ear.events import Kind
from edge_ear.types import Frame

from .conftest import LAPTOP, PHONE


def test_a_double_click_locks_down_and_health_says_so(screen, page, door, wait_for):
    before = door.unlocks()
    screen.visit(door, "console", "admin")
    screen.go("Doors")
    screen.press("Unlock")
    wait_for(lambda: door.unlocks() > before)
    screen.button("Lock down").dblclick(delay=150)
    screen.shows("In lockdown")
    expect(screen.button("Unlock")).to_be_disabled()
    screen.is_sound()
    screen.go("Health")
    expect(page.locator(".tile", has_text="State")).to_contain_text("In lockdown")
    assert door.terminal.door_state()["lockdown"]
    screen.go("Doors")
    screen.press("End lockdown", "Let people in")
    expect(screen.button("Unlock")).to_be_enabled()
    assert not door.terminal.door_state()["lockdown"]


def test_an_unknown_lock_is_never_shown_as_locked(screen, page, door, monkeypatch):
    screen.visit(door, "console", "monitor")
    screen.go("Doors")
    screen.shows("Locked")
    unknown = door.terminal.door_state() | {"unlocked": None}
    monkeypatch.setattr(door.terminal, "door_state", lambda: unknown)
    screen.shows("Unknown")
    screen.lacks("Locked")
    monkeypatch.undo()
    screen.shows("Locked")
    page.context.set_offline(True)
    screen.lacks("Locked")


def test_events_are_worded_and_narrowed(screen, page, door, photo):
    door.admin.patch("/people/bob", json={"name": "Zoë Núñez"})
    checker = door.client("verify", name="desk")
    checker.post("/verify", data={"name": "Zoë Núñez"}, files={"files": photo(9).read_bytes()})
    screen.visit(door, "console", "admin")
    screen.go("Events")
    expect(screen.row("Person changed").first).to_be_visible()
    screen.field("Event").select_option("denied")
    expect(screen.row("Person changed")).to_have_count(0)
    expect(screen.row("Zoë Núñez")).to_contain_text("Photo check: refused")
    door.terminal.submit_card("999")
    expect(page.locator("tbody tr").first).to_contain_text("999")
    screen.lacks("via")
    screen.is_sound()
    screen.fill({"Person": "Zoe Nunez"})
    expect(screen.row("999")).to_have_count(0)
    expect(screen.row("Zoë Núñez")).to_have_count(1)
    screen.fill({"Person": "", "Operator": "admin"})
    screen.field("Event").select_option("")
    expect(screen.row("Person changed").first).to_be_visible()
    page.reload()
    expect(screen.row("Person changed").first).to_contain_text("By admin")
    expect(screen.row("Photo check")).to_have_count(0)


def test_reports_come_as_a_chart_a_table_and_csv(screen, page, door):
    ada = door.gallery.people.require("ada")
    door.gallery.log(Kind.GRANTED, ada.id, via="pin_and_ear", reason="match")
    screen.visit(door, "console", "admin")
    screen.go("Reports")
    for report, bars in (("Attendance", 7), ("Inside now", 1), ("Who may enter", 1)):
        screen.press(report)
        expect(screen.row("ada")).to_have_count(1)
        expect(page.locator(".chart .bar")).to_have_count(bars)
        with page.expect_download() as download:
            screen.press("Download CSV")
        assert "ada" in download.value.path().read_text("utf-8-sig")
    screen.press("Attendance")
    screen.is_sound()


def test_aiming_warns_of_a_black_or_blurred_picture(screen, page, door, frame):
    picture = frame("ada").image
    door.camera.frame = Frame(np.zeros_like(picture))
    screen.visit(door, "console", "admin")
    screen.go("Camera")
    expect(page.locator(".tile.warn", has_text="Light")).to_contain_text("Too dark")
    door.camera.frame = Frame(cv2.GaussianBlur(picture, (0, 0), 20))
    expect(page.locator(".tile", has_text="Light")).to_contain_text("Good")
    for size in (PHONE, LAPTOP):
        page.set_viewport_size(size)
        screen.in_sight(page.locator(".tile.warn", has_text="Sharpness"))
        screen.in_sight(page.locator(".live"))
    screen.is_sound()
    door.unplug()
    screen.go("Health")
    screen.shows("The camera is unplugged")
    screen.press("Measure it")
    screen.shows("Measured here")
    screen.is_sound()


def test_a_webhook_is_added_and_its_secret_shown_once(screen, page, door):
    screen.visit(door, "console", "admin")
    screen.go("Webhooks")
    screen.press("Add webhook")
    screen.fill({"Name": "payroll", "Address": f"{door.url}/nothing-here"})
    screen.field("Backup made").check()
    screen.is_sound()
    screen.press("Save")
    screen.in_sight(page.locator("code"))
    screen.press("I have copied it")
    expect(screen.row("payroll")).to_contain_text("Backup made")
    screen.press("Remove", "Remove for good")
    screen.shows("No webhooks yet")
