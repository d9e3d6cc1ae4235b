"""The console's people, groups, holidays and sheets, at a station with no camera."""

import shutil
from datetime import date

import pytest
from playwright.sync_api import expect

from edge_ear.fleet import membership

from .conftest import LAPTOP, PHONE


def add(station, name, **values):
    return station.admin.post("/people", json={"name": name, **values}).raise_for_status().json()


def sheet(text, name="staff.csv"):
    return {"name": name, "mimeType": "text/csv", "buffer": text.encode()}


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_refused_save_is_in_sight_and_loses_nothing(screen, page, station, size):
    screen.visit(station, "console", "enroll", size=size)
    screen.press("bob")
    screen.fill({"Card number": "1001", "Department": "<img src=x> R&D"})
    screen.press("Save")
    screen.in_sight("1001 already belongs to ada")
    screen.in_sight(screen.button("Save"))
    screen.is_sound()
    screen.fill({"Card number": "1,234,567"})
    screen.lacks("already belongs")
    screen.press("Save")
    screen.in_sight(page.locator("dialog .foot .problem"))
    screen.fill({"Card number": "1002", "First day": "0027-01-03"})
    screen.press("Save")
    expect(page.locator("[name=valid_from]:invalid")).to_be_focused()
    expect(screen.field("Department")).to_have_value("<img src=x> R&D")
    bob = station.gallery.people.require("bob")
    assert (bob.rights.cards, bob.rights.valid_from, bob.department) == (("1002",), None, None)


def test_hours_are_shown_as_they_were_read(screen, station):
    add(station, "Hal", card_and_pin=True, cards=["7"], pin="7070")
    screen.visit(station, "console", "enroll")
    screen.press("Hal")
    screen.fill({"Hours": "Mon-Fri 9:00-5:00"})
    expect(screen.front.locator(".wrong")).to_be_visible()
    screen.fill({"Hours": "mon-fri 9am-5pm"})
    screen.shows("Read as: Mon-Fri 09:00-17:00")
    screen.press("Save")
    expect(screen.row("Hal")).to_contain_text("Mon-Fri 09:00-17:00")


def test_save_does_not_undo_what_someone_else_changed(screen, station):
    path = f"/people/{add(station, 'Val', cards=['51', '52'])['id']}"
    screen.visit(station, "console", "enroll")
    screen.press("Val")
    screen.press("Add a card")
    station.admin.patch(path, json={"remove_cards": ["51"], "valid_until": "2030-01-01"})
    screen.field("Card number").last.fill("53")
    screen.fill({"Last day": "2035-01-01"})
    screen.press("Save")
    screen.in_sight("Somebody else changed this person")
    expect(screen.field("Last day")).to_have_value("2030-01-01")
    screen.press("Save")
    screen.shows("Saved Val")
    saved = station.admin.get(path).json()
    assert (saved["cards"], saved["valid_until"]) == (["52", "53"], "2030-01-01")


def test_someone_with_no_ear_is_stored_only_when_whole(screen, page, station):
    screen.visit(station, "console", "enroll")
    screen.press("Add person")
    screen.fill({"Name": "Nia"})
    screen.press("Cancel", "Add visitor")
    screen.fill({"Name": "Nia", "Card number": "88"})
    page.get_by_label("Gets in with card and PIN").check()
    screen.press("Save")
    screen.in_sight("both a card and a PIN")
    assert station.gallery.people.find("Nia") is None
    screen.fill({"PIN": "8642"})
    screen.press("Add a field")
    screen.fill({"Field": "Host", "Value": "ada"})
    screen.lose_the_answer_to("/people")
    with page.expect_event("requestfailed"):
        screen.press("Save")
    screen.press("Save")
    expect(screen.row("Nia")).to_contain_text("Visitor")
    nia = station.gallery.people.require("Nia")
    assert nia.fields == {"Host": "ada"}
    assert nia.rights.visit_from < nia.rights.visit_until
    screen.press("Nia", "Remove", "Remove for good")
    screen.shows("Removed Nia")
    expect(screen.row("Nia")).to_have_count(0)


def test_samples_are_listed_and_deleted_singly(screen, page, station):
    screen.visit(station, "console", "enroll")
    screen.press("bob", "Ears")
    expect(page.locator("img.ear[src]")).to_have_count(3)
    screen.is_sound()
    screen.button("Delete").first.press("Enter")
    screen.press("Delete")
    expect(page.locator("img.ear")).to_have_count(2)
    assert station.gallery.people.require("bob").samples == 2


def test_a_sheet_is_mapped_previewed_and_imported(screen, page, serve):
    station = serve(camera=False)
    membership.found(station.gallery)
    screen.visit(station, "console", "admin")
    screen.go("Groups")
    screen.press("Add group")
    screen.fill({"Name": "Lab", "Hours": "Mon-Fri 08:00-18:00"})
    screen.press("Save")
    screen.in_sight("Choose at least one door")
    screen.press("A door that is not installed yet")
    screen.fill({"Name of the door": "lab"})
    screen.is_sound()
    screen.press("Save")
    expect(screen.row("Lab")).to_contain_text("Mon-Fri 08:00-18:00")
    screen.go("Holidays")
    screen.press("Add holiday")
    screen.fill({"Day": "2031-03-05", "Name": "Founders' day"})
    screen.press("Save")
    screen.shows("Founders' day")

    rows = [f"E{n},Person {n:02},Lab,Current," for n in range(60)]
    rows += ["E60,Søren O’Brien,Lab,Current,03/04/2031", "E61,John Smith,Lab,Leaver,"]  # noqa: RUF001
    heading = "Employee ID,Name,Groups,Status,Last day\n"
    screen.go("Import")
    page.get_by_label("Staff sheet").set_input_files(sheet(heading + "\n".join(rows)))
    screen.field("Status").select_option("suspended")
    screen.is_sound()
    screen.field("Last day").select_option("valid_until")
    screen.field("Current").select_option("active")
    screen.field("Leaver").select_option("suspended")
    screen.in_sight("Choose the order of its dates below")
    screen.lacks("--date-order")
    screen.field("Dates").select_option("dmy")
    expect(page.locator(".tile", has_text="New")).to_contain_text("62")
    screen.in_sight(screen.button("Import"))
    screen.is_sound()
    assert station.gallery.people.count() == 2
    screen.press("Import")
    screen.in_sight("Imported staff.csv")
    assert station.gallery.people.require("E60").rights.valid_until == date(2031, 4, 3)

    screen.press("Choose another sheet")
    page.get_by_label("Staff sheet").set_input_files(sheet(heading + rows[0]))
    screen.shows("This sheet changes nothing")
    page.get_by_label("Suspend everyone").check()
    screen.in_sight("may not be the whole list")
    expect(screen.button("Import")).to_have_count(0)
    screen.press("They have all left: show who")
    expect(screen.row("Person 01")).to_contain_text("Missing, so suspended")

    screen.go("People")
    screen.press("Next")
    screen.shows("51 to 64 of 64")
    screen.field("State").select_option("suspended")
    screen.shows("1 to 1 of 1")
    expect(screen.row("John Smith")).to_contain_text("Suspended")
    screen.field("State").select_option("")
    screen.fill({"Search": "obrien soren"})
    expect(screen.row("E60")).to_be_visible()
    screen.shows("1 to 1 of 1")
    page.reload()
    screen.shows("1 to 1 of 1")
    expect(screen.field("Search")).to_have_value("obrien soren")
    screen.is_sound()

    screen.row("E60").get_by_role("button").first.press("Enter")
    screen.press("Check access")
    screen.fill({"When": "2031-03-04T09:00"})
    expect(screen.row("lab")).to_contain_text("Let in")
    screen.fill({"When": "2031-03-05T09:00"})
    expect(screen.row("lab")).to_contain_text("Closed for a holiday")


def test_photos_are_enrolled_by_number_and_never_make_a_person(
    screen, page, serve, photo, tmp_path
):
    station, folder = serve(camera=False), tmp_path / "photos"
    for number in ("E6", "E7"):
        add(station, "John Smith", number=number)
    owners = {"E6/old/a.jpg": 6, "E7_2.jpg": 5, "E8/a.jpg": 8, "John Smith.jpg": 9, ".E6.jpg": 9}
    for name, owner in owners.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(photo(owner), folder / name)
    (folder / "E6" / "notes.txt").write_text("not a picture")
    screen.visit(station, "console", "enroll")
    screen.go("Import")
    page.get_by_label("A folder of photos").set_input_files(folder)
    screen.lose_the_answer_to("/enroll")
    screen.press("Enrol the photos")
    screen.in_sight(page.locator(".foot .problem", has_text="does not answer"))
    screen.press("Enrol the photos")
    expect(page.locator(".tile", has_text="People enrolled")).to_contain_text("2")
    screen.in_sight("People enrolled")
    expect(screen.row("notes.txt")).to_contain_text("John Smith (E6)")
    expect(screen.row("E8")).to_contain_text("Nobody here has this number")
    expect(screen.row("John Smith.jpg")).to_contain_text("give a number")
    expect(page.locator("tbody tr")).to_have_count(3)
    screen.is_sound()
    people = station.gallery.people
    assert (people.count(), people.require("E6").samples, people.require("E7").samples) == (4, 1, 1)


def test_photos_do_not_go_to_someone_whose_number_they_resemble(
    screen, page, serve, photo, tmp_path
):
    station = serve(camera=False)
    for number in ("12", "12-1", "17"):
        add(station, "John Smith", number=number)
    for name in ("17/12.jpg", "photos/12-1_left.jpg"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(photo(6), tmp_path / name)
    screen.visit(station, "console", "enroll")
    screen.go("Import")
    page.get_by_label("A folder of photos").set_input_files(tmp_path / "17")
    screen.press("Enrol the photos")
    screen.shows("This is the folder of John Smith (17)")
    page.get_by_label("A folder of photos").set_input_files(tmp_path / "photos")
    screen.press("Enrol the photos")
    expect(page.locator(".tile", has_text="People enrolled")).to_contain_text("1")
    assert [station.gallery.people.require(n).samples for n in ("12", "12-1")] == [0, 1]


def test_slips_that_would_widen_or_stop_access_are_pointed_out(screen, page, serve):
    station = serve(camera=False)
    membership.found(station.gallery)
    station.gallery.site.add_group("Stores", ["stoers"])
    for suspended in (True, False):
        station.admin.patch("/people/bob", json={"suspended": suspended})
    screen.visit(station, "console", "admin", size=PHONE)
    screen.press("Add person")
    screen.lacks("Untick it")
    screen.field("Stores").check()
    screen.shows("Untick it to limit this person")
    screen.fill({"Name": "Cy", "Hours": "9-5"})
    screen.shows("is ambiguous")
    screen.field("Hours").evaluate("(box) => box.scrollIntoView({ block: 'end' })")
    screen.field("Hours").press("Enter")
    screen.in_sight(page.locator("dialog .foot .problem"))
    screen.in_sight(screen.field("Hours"))

    station.admin.post("/site/lockdown").raise_for_status()
    screen.press("Cancel", "bob", "Check access")
    expect(screen.row("stoers")).to_contain_text("Refused")
    screen.fill({"When": "2031-03-04T09:00"})
    expect(screen.row("stoers")).to_contain_text("Let in")
    page.keyboard.press("Escape")
    screen.go("Groups")
    expect(screen.row("Stores")).to_contain_text("No terminal has this name yet: stoers")
    screen.go("Events")
    expect(screen.row("Person changed").first).to_contain_text("Suspension lifted")

    screen.go("Import")
    page.get_by_label("Staff sheet").set_input_files(sheet("number,name\n1,bob\n2,bob"))
    screen.in_sight("a number, in People")
    screen.lacks("--number")
