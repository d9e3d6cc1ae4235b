from datetime import date

import pytest

from edge_ear import BadInput, StaleChange
from edge_ear.gallery import Gallery
from edge_ear.people import parse_schedule


def why(cli, who, door, when):
    run = cli("people", "why", who, "--door", door, "--at", when, "--json")
    return run.code, run.records[0]["reason"] or run.records[0]["group"]


def test_an_installer_sets_up_a_site(cli):
    tuesday, sunday = "2031-03-04 09:00", "2031-03-02 09:00"
    hours = ("--schedule", "Mon-Fri 08:00-18:00")
    assert "Mon-Fri 08:00-18:00" in cli("groups", "add", "Office", "--door", "Front", *hours).out
    assert cli("people", "add", "John Smith", "--number", "E1").code == 0
    assert cli("people", "add", "John Smith", "--number", "E2", "--group", "office").code == 0
    assert "(E2)" in cli("people", "show", "john smith").err
    assert why(cli, "E1", "vault", sunday) == (0, "Everyone")
    assert "--remove-group Everyone" in cli("people", "set", "E1", "--group", "Office").err
    assert cli("people", "set", "E1", "--remove-group", "Everyone").code == 0
    assert [one["groups"] for one in cli("people", "--json").records] == [["Office"]] * 2
    assert why(cli, "E1", "front", tuesday) == (0, "Office")
    assert why(cli, "E1", "front", sunday) == (1, "outside_schedule")
    assert why(cli, "E1", "vault", tuesday) == (1, "wrong_door")
    assert cli("holidays", "add", "2031-03-04", "Carnival").code == 0
    assert cli("holidays", "--json").records == [{"date": "2031-03-04", "name": "Carnival"}]
    assert why(cli, "E2", "front", tuesday) == (1, "holiday")
    assert cli("groups", "set", "Office", "--on-holidays", "--door", "vault").code == 0
    assert why(cli, "E2", "vault", tuesday) == (0, "Office")
    assert [one["members"] for one in cli("groups", "--json").records] == [0, 2]
    assert (
        cli("groups", "remove", "Office").code
        == cli("groups", "add", "Office", "--door", "*").code
        == 0
    )
    assert why(cli, "E2", "front", "2031-03-05 09:00") == (1, "wrong_door")


def test_slips_that_would_keep_someone_out_are_pointed_out(cli, tmp_path):
    cli("fleet", "init"), cli("fleet", "invite", "stores", tmp_path / "key")
    made = cli("groups", "add", "Night", "--door", "store", "--schedule", "22:00-06:00")
    assert "no terminal is called store yet: the doors are stores" in made.err
    assert not cli("groups", "set", "Night", "--door", "stores", "--remove-door", "store").err
    added = cli("people", "add", "Al", "--group", "Night", "--schedule", "09:00-17:00")
    assert "no time in common" in added.err
    assert "no terminal is called store " in cli("report", "access", "--door", "store").err
    assert "no ear enrolled" in cli("people", "why", "Al").err
    assert "no terminal is called store " in cli("people", "why", "Al", "--door", "store").err


def test_the_list_shows_who_cannot_get_in(cli, gallery):
    from edge_ear.access.failures import Lockout

    cli("people", "add", "a", "--valid-until", "2020-01-01"), cli("people", "add", "c")
    cli("people", "add", "b", "--visit-from", "2090-01-01 09:00", "--field", "Host=c")
    gallery.lockouts.put("card", Lockout(5), gallery.people.require("c").id)
    assert [one["state"] for one in cli("people", "--json").records] == [
        "expired",
        "not_yet_valid",
        "locked_out",
    ]
    assert "LOCKED OUT" in cli("people", "--search", "c", "--page", 1).out
    assert cli("people", "why", "c").code == 1


def test_rules_travel_and_a_terminal_cannot_change_them(gallery, tmp_path):
    site = gallery.site
    site.add_group("Staff", ["front", "vault"]), site.add_holiday(date(2031, 1, 1))
    site.set_direction("front", "in"), site.set_open_hours("front", parse_schedule("Mon"))
    older = site.copy()
    site.set_group("Staff", doors=["front"]), site.set_lockdown("vault", True)
    with Gallery.open(tmp_path / "door") as door:
        door.state.put("fleet/keys", {"name": "vault", "station": ""})
        assert [door.site.merge(copy) for copy in (site.copy(), older)] == [True, False]
        assert door.site.get() == site.get() and door.site.get().locked_down(door.name)
        with pytest.raises(BadInput, match="station"):
            door.site.set_lockdown("vault", False)
        with pytest.raises(BadInput, match="damaged"):
            door.site.merge({"base": {"holiday/x": "y"}, "edits": {}, "history": []})


def test_a_site_lockdown_is_released_whole(gallery):
    site = gallery.site
    site.set_lockdown("vault", True), site.set_lockdown("*", True)
    with pytest.raises(BadInput, match="whole site"):
        site.set_lockdown("front", False)
    site.set_lockdown("*", False)
    assert not site.get().lockdowns


def test_an_old_form_does_not_give_a_door_back(gallery):
    gallery.site.add_group("Staff", ["front", "vault"])
    read = gallery.site.get().version
    gallery.site.set_group("Staff", doors=["front"])
    with pytest.raises(StaleChange):
        gallery.site.set_group("Staff", doors=["front", "vault"], version=read)
