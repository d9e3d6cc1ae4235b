import re
from datetime import date, datetime

import pytest

from edge_ear.gallery import Change
from edge_ear.people import parse_schedule


@pytest.fixture
def load(cli, tmp_path):
    def run(text, *options):
        (tmp_path / "hr.csv").write_text(text, "utf-8")
        return cli("import", tmp_path / "hr.csv", *options)

    return run


def test_cards_and_pins_can_be_swapped(load, gallery):
    load("name,card,pin,until\na,1,1111,2030-01-01\nb,2,2222,2030-01-01")
    assert load("name,card,pin,until\na,2,2222,\nb,1,1111,none").code == 0
    a, b = gallery.people.by_name()
    assert (a.rights.valid_until, b.rights.valid_until) == (date(2030, 1, 1), None)
    assert gallery.find_by_card("2") == gallery.people.by_pin("2222") == a


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,card\nc,3\nd,1", "line 3: card 1 already belongs to a"),
        ("name,card\nc,3\nd,3", "line 3: card 3 is also on line 2"),
        ("name,pin\nc,3333\nd,1111", "line 3: that PIN belongs to someone"),
        ("name,group\nc,Everyone\nd,Nope", "line 3: there is no group"),
        ("name,from,until\nc,,\nd,2027-02-03,2027-02-02", "line 3: .*before its start"),
        ("name,number\nc,\nb,7", "leading zeros"),
        ("name,number\na,1\na,2", "not clear which a"),
        ("name,number\nc,\nc,2", "give each a number"),
        ("name,number\nc,\n,9", "nobody has the number 9"),
        ("name,number\nc,\na,007", "already belongs to a"),
        ("name,number\nb,\nB2,007", "also on line 2"),
    ],
)
def test_a_sheet_with_any_fault_changes_nothing(load, gallery, text, message):
    load("name,number,card,pin\na,,1,1111\nb,007,,")
    last, run = gallery.audit.last_seq(), load(text)
    assert (run.code, gallery.audit.last_seq()) == (2, last)
    assert re.search(message, run.err)


def test_rows_match_by_number_and_a_dry_run_shows_each_change(load, gallery):
    ada = gallery.add_person("Ada Byron")
    load("Staff no,Name\nE1,Ada Byron")
    text, last = "Staff no,Name,Dept\nE1,Ada Lovelace,Maths\nE2,Bo,", gallery.audit.last_seq()
    assert "name Ada Byron -> Ada Lovelace" in load(text, "--dry-run").out
    rows = load(text, "--dry-run", "--json").records
    assert [row.get("action") for row in rows] == ["change", "add", None]
    assert gallery.audit.last_seq() == last
    load(text)
    assert gallery.people.get(ada.id).label == "Ada Lovelace (E1)"


def test_a_mapping_is_given_once(load, gallery):
    text = "Name,Status,Notes,Village\na,Leaver,x,Kisumu"
    assert load(text).code == 2
    mapping = ("--map", "Status=suspended", "--map", "Village=field", "--ignore", "Notes")
    assert load(text, *mapping, "--value", "Status", "Leaver", "suspended").code == 0
    assert load(text.replace("\na", "\nb")).code == 0
    assert [(p.rights.suspended, p.fields) for p in gallery.people] == [
        (True, {"Village": "Kisumu"})
    ] * 2


def test_an_old_sheet_lifts_nothing_and_brings_nobody_back(load, cli, gallery):
    text = "name,number,card,suspended\na,1,7,no\nb,2,8,no\nc,,9,no"
    load(text)
    (
        cli("people", "set", "a", "--suspend", "--remove-card", "7"),
        cli("remove", "b"),
        cli("remove", "c"),
    )
    run = load(text)
    (a,) = gallery.people
    assert (run.code, a.rights.suspended, a.rights.cards) == (0, True, ())
    assert "--lift" in run.err and "b (2) was removed" in run.err
    load(text, "--lift")
    assert not gallery.find_by_card("7").rights.suspended and gallery.people.count() == 1


def test_an_old_sheet_does_not_let_a_later_sheets_leaver_back_in(load, gallery):
    old = "name,number,card,suspended\na,1,7,no"
    load(old), load(old.replace("no", "yes"))
    assert "--lift" in load(old).err
    assert gallery.find_by_card("7").rights.suspended
    load(old, "--lift")
    assert not gallery.find_by_card("7").rights.suspended


def test_an_empty_cell_of_groups_gives_no_door(load, gallery):
    gallery.site.add_group("Staff", ["front"])
    load("name,groups\na,staff\nb,"), load("name\nc")
    assert [person.groups for person in gallery.people] == [("Staff",), (), ("Everyone",)]


def test_sync_suspends_the_missing_unless_they_are_too_many(load, gallery):
    def sheet(count):
        return "name,suspended\n" + "".join(f"p{n},no\n" for n in range(count))

    def suspended():
        return sum(person.rights.suspended for person in gallery.people)

    load(sheet(20))
    gallery.changes.apply(Change(None, {"name": "guest", "visit_until": datetime(2090, 1, 1)}))
    run = load(sheet(15), "--sync")
    assert (run.code, "--max-missing 5" in run.err, suspended()) == (2, True, 0)
    assert (load(sheet(18), "--sync").code, suspended()) == (0, 2)
    assert (load(sheet(20), "--sync").code, suspended()) == (0, 2)
    assert (load(sheet(5), "--sync", "--max-missing", 13).code, suspended()) == (0, 15)


def test_an_export_imports_again_unchanged(cli, gallery, tmp_path):
    gallery.site.add_group("Night, late", ["front"])
    values = {"name": '=Li, "Bo"', "number": "007", "department": "-", "fields": {"Village": "+x"}}
    values |= {"cards": ["12E5", "1234567890123450000", "7"], "groups": ["Night, late"]}
    values |= {"schedule": parse_schedule("Mon 6am-6am; Sat"), "valid_until": date(2030, 1, 2)}
    values |= {"visit_until": datetime(2030, 1, 2), "suspended": True, "consent": "form\u00a017"}
    for one in (values, {"name": "nobody", "groups": []}, {"name": "plain"}):
        gallery.changes.apply(Change(None, one))
    sheet = tmp_path / "all.csv"
    assert cli("people", "--csv", sheet).code == 0
    assert "\"'=Li" in sheet.read_text("utf-8")
    last = gallery.audit.last_seq()
    assert (cli("import", sheet, "--sync").err, gallery.audit.last_seq()) == ("", last)
    fresh = ("--data-dir", tmp_path / "fresh", "--json")
    cli("groups", "add", "Night, late", "--door", "front", *fresh), cli("import", sheet, *fresh)
    own = dict.fromkeys(("id", "enrolled", "operator", "version"))
    here, there = cli("people", "--json").records, cli("people", *fresh).records
    assert [one | own for one in here] == [one | own for one in there]


@pytest.mark.parametrize(
    ("command", "sheet"),
    [
        ("remove 007", "name\nada"),
        ("remove 007", "name,number\nada,7"),
        ("remove bo", "name,number\nbo,9"),
        ("people merge bo 008", "name\ncy"),
        ("people merge 007 008", "name,number\ncy,008"),
        ("people set bo --rename Robert", "name\nbo"),
        ("people set 007 --number 9", "name,number\nada,007"),
    ],
)
def test_an_old_name_or_number_makes_no_new_person(load, cli, gallery, command, sheet):
    load("name,number\nada,007\nbo,\ncy,008")
    assert cli(*command.split()).code == 0
    before = gallery.people.count()
    assert (load(sheet).code, gallery.people.count()) == (0, before)
    assert (load("name,number\ncy,55").code, gallery.people.count()) == (0, before + 1)


def test_a_sheet_keeps_a_pin_and_groups_that_were_set_by_hand(load, cli, gallery):
    (
        cli("groups", "add", "Office", "--door", "front"),
        cli("people", "add", "bo", "--group", "Office"),
    )
    load("name,pin\nbo,1234"), cli("people", "set", "bo", "--pin", "987654")
    load("name,pin,groups\nbo,1234,Office;Everyone")
    assert gallery.people.by_pin("987654").groups == ("Office",)
