import subprocess
import sys
import threading
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from edge_ear import BadInput, UnknownPerson
from edge_ear.gallery import (
    Gallery,
    Lockout,
    Rights,
    Window,
    clean_card,
    clean_name,
    format_schedule,
    lockouts,
    parse_schedule,
)


def test_samples_and_templates_come_back_exactly(gallery, data_dir, ear):
    sample = replace(ear(1, "right"), cloud=np.float32([[1, 2, 3], [4, 5, np.nan]]))
    sample.templates.update(empty=np.zeros((0, 5), np.int8), turned=np.eye(3, 2, dtype=">i2").T)
    gallery.add_samples("ada", [sample], dict.fromkeys([*sample.templates, "absent"], "1"))
    with Gallery.open(data_dir) as other:
        for matcher, template in sample.templates.items():
            (row,) = other.samples.templates(matcher, "1")
            assert (row.side, row.template.dtype) == ("right", template.dtype)
            assert np.array_equal(row.template, template)
        assert [row.template for row in other.samples.templates("absent", "1")] == [None]
        loaded = other.samples.load(row.sample_id)
    assert (loaded.side, loaded.quality) == ("right", 0.75)
    for part in ("crop", "landmarks", "cloud"):
        np.testing.assert_array_equal(getattr(loaded, part), getattr(sample, part))


def test_stale_templates_are_replaced_and_sample_ids_are_never_reused(gallery, enrol):
    enrol(gallery, "ada")
    (row,) = gallery.samples.templates("m", "2")
    assert row.template is None
    gallery.samples.put_templates("m", "2", {np.int64(row.sample_id): np.ones(2), 99: np.ones(2)})
    assert gallery.template(row.sample_id, "m", "2").tolist() == [1, 1]
    gallery.remove("ada")
    assert gallery.samples.load(row.sample_id) is None
    assert gallery.samples.ids(enrol(gallery, "bo").id) == [row.sample_id + 1]


def test_streams_cover_a_gallery_of_several_batches(gallery, enrol):
    with gallery.transaction():
        ids = [enrol(gallery, f"p{n}").id for n in range(300)]
        gallery.add_person("no ear")
    assert [row.person_id for row in gallery.samples.templates("m", "1")] == ids
    assert [row.person_id for row in gallery.samples.templates("m", "1", ids[10:])] == ids[10:]
    assert gallery.samples.person_ids() == sorted(ids)
    assert gallery.people.count() == len(gallery.people.names()) == gallery.audit.verify() == 301
    assert [e.seq for e in gallery.events(5, limit=290)] == list(range(6, 296))
    assert [e.seq for e in gallery.events(newest_first=True)] == list(range(301, 0, -1))


def test_a_name_is_found_in_any_case_spacing_or_accent_encoding(gallery, enrol):
    zoe = enrol(gallery, unicodedata.normalize("NFD", " Zoë  Straße "))
    assert gallery.people.names() == ["Zoë Straße"]
    assert enrol(gallery, "ZOË STRASSE", 1) == replace(zoe, samples=2)
    assert gallery.people.find("Zoe Straße") is None
    with pytest.raises(UnknownPerson):
        gallery.remove("Zoe")


@pytest.mark.parametrize("name", ["", "  ", "a\nb", "a\x1b[2J", "a\u202eb", "\udcff", "x" * 101])
def test_bad_names_are_refused(gallery, enrol, name):
    with pytest.raises(BadInput):
        enrol(gallery, name)
    assert (gallery.people.count(), gallery.people.find(name)) == (0, None)


@pytest.mark.parametrize("clean", [clean_name, clean_card])
@given(st.text(max_size=20) | st.text("0123456789aF:- ", max_size=20))
def test_canonical_forms_are_stable(clean, text):
    try:
        once = clean(text)
    except BadInput:
        return
    assert clean(once) == once


def test_card_spellings():
    assert clean_card("0001234") == "1234"
    assert clean_card("04:a3:2b:1c") == clean_card("04A32B1C")
    assert clean_card("12:345") == str(12 * 65536 + 345)


def test_cards_and_pins_lead_to_one_person(gallery, enrol):
    ada, bo = enrol(gallery, "ada"), enrol(gallery, "bo")
    gallery.update("ada", cards=["007"], pin="0815")
    assert gallery.find_by_card("7").id == gallery.people.by_pin("0815").id == ada.id
    assert gallery.people.check_pin(ada.id, "0815")
    assert not any(
        gallery.people.check_pin(ada.id, wrong) for wrong in ("815", "00815", "", "\udcff")
    )
    assert not gallery.people.check_pin(bo.id, "0815")
    for taken in ({"cards": ["7"]}, {"pin": "0815"}, {"new_name": "ADA"}):
        with pytest.raises(BadInput, match="already belongs"):
            gallery.update("bo", **taken)
    gallery.update("ada", cards=[], pin=None, new_name="Ada L")
    assert (
        gallery.find_by_card("7")
        is gallery.people.by_pin("0815")
        is gallery.people.find("ada")
        is None
    )
    assert gallery.people.find("ada l").id == ada.id


@pytest.mark.parametrize(
    "change",
    [
        {"valid_from": date(2030, 1, 2), "valid_until": date(2030, 1, 1)},
        {"valid_until": "2030-01-01"},
        {"suspended": "no"},
        {"cards": "123"},
        {"pin": "123"},
        {"suspend": True},
    ],
)
def test_bad_rights_change_nothing(gallery, enrol, change):
    enrol(gallery, "ada")
    with pytest.raises(BadInput):
        gallery.update("ada", longer_unlock=True, **change)
    assert gallery.people.require("ada").rights == Rights()


def test_an_overnight_window_runs_into_the_next_day():
    (window,) = parse_schedule("Sunday 10pm - 6 am")
    sunday, monday = datetime(2027, 1, 3), datetime(2027, 1, 4)
    hours = [day.replace(hour=hour) for day in (sunday, monday) for hour in (5, 6, 21, 22)]
    assert [moment for moment in hours if window.covers(moment)] == [hours[3], hours[4]]


@pytest.mark.parametrize(
    "text", ["Mon 9-5", "08:00-18:00 Mon", "Mon 25:00-26:00", "Mon 08:61-09:00", "never", ";", "T"]
)
def test_an_unclear_schedule_is_refused(text):
    with pytest.raises(BadInput):
        parse_schedule(text)


@given(st.sets(st.builds(Window, st.integers(0, 6), *[st.sampled_from([0, 61, 1439])] * 2)))
def test_schedules_survive_their_text_form(windows):
    assert set(parse_schedule(format_schedule(windows))) == windows


def test_lockouts_survive_a_restart_and_a_flood(data_dir, enrol, monkeypatch):
    monkeypatch.setattr(lockouts, "MAX_UNOWNED", 3)
    with Gallery.open(data_dir) as gallery:
        ada = enrol(gallery, "ada")
        gallery.lockouts.put("card 7", Lockout(5, 1.0, 2.0), ada.id)
        for card in range(10):
            gallery.lockouts.put(str(card), Lockout(1))
    with Gallery.open(data_dir) as gallery:
        assert gallery.lockouts.get("card 7", ada.id) == Lockout(5, 1.0, 2.0)
        assert [gallery.lockouts.get(str(card)).failures for card in (6, 7)] == [0, 1]
        gallery.remove("ada")
        assert gallery.lockouts.of(ada.id) == []


def test_changes_are_seen_at_once_elsewhere(gallery, data_dir, enrol):
    ada, bo = enrol(gallery, "ada"), enrol(gallery, "bo")
    revision, cursor = gallery.feed.revision(), gallery.feed.after()[-1].sequence
    with Gallery.open(data_dir) as other:
        other.remove("bo")
        other.update("ada", suspended=True)
    assert gallery.feed.revision() > revision
    assert gallery.feed.changed_since(revision) == {bo.id}
    assert [change[1:] for change in gallery.feed.after(cursor)] == [(bo.id, True), (ada.id, False)]
    assert gallery.people.get(ada.id).rights.suspended


def test_an_undone_transaction_leaves_nothing_and_tells_indexes(gallery, enrol):
    enrol(gallery, "ada")
    with pytest.raises(ZeroDivisionError), gallery.transaction():
        enrol(gallery, "ghost")
        gallery.remove("ada")
        seen = gallery.feed.revision()
        raise ZeroDivisionError
    enrol(gallery, "bo"), enrol(gallery, "cy")
    assert gallery.people.names() == ["ada", "bo", "cy"]
    assert gallery.feed.changed_since(seen) is None
    assert gallery.upkeep.check() == []


def test_a_decision_does_not_wait_for_a_writer(gallery, enrol):
    with ThreadPoolExecutor(1) as pool, gallery.transaction():
        enrol(gallery, "ada")
        assert pool.submit(gallery.people.find, "ada").result(timeout=60) is None


def test_many_writers_start_together_on_a_new_folder(data_dir, enrol):
    together = threading.Barrier(4)

    def work(number):
        together.wait()
        with Gallery.open(data_dir) as gallery:
            for step in range(5):
                enrol(gallery, "shared", step)
                gallery.log("seen", number=number)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    with Gallery.open(data_dir) as gallery:
        assert ([p.samples for p in gallery.people.by_name()], gallery.audit.verify()) == ([20], 40)


def test_state_holds_json_by_prefix(gallery):
    gallery.state.put("web/a", {"rights": ["verify"]})
    gallery.state.put("web/b", 0)
    gallery.state.delete("web/a")
    assert gallery.state.items("web/") == {"web/b": 0}
    with pytest.raises(BadInput):
        gallery.state.put("web/big", "x" * 2**20)


def test_a_person_travels_between_galleries(gallery, tmp_path, enrol):
    enrol(gallery, "ada", 1, 2), enrol(gallery, "bo")
    ada = gallery.update("ada", cards=["7"], pin="4711", valid_until=date(2030, 1, 1))
    old = gallery.export_person(ada.id)
    with Gallery.open(tmp_path / "door") as door:
        assert door.import_person(old) == door.people.by_pin("4711") == ada
        revision, samples = door.feed.revision(), door.samples.ids(ada.id)
        door.import_person(old)
        assert door.feed.revision() == revision

        gallery.update("ada", cards=[], suspended=True)
        bo = gallery.update("bo", cards=["7"])
        door.import_person(gallery.export_person(bo.id))  # before ada's change arrives
        assert door.find_by_card("7") == bo
        assert door.import_person(gallery.export_person(ada.id)).rights.suspended
        assert door.samples.ids(ada.id) == samples

        door.changes.remove(ada.id)
        assert door.import_person(old) is None
        for damaged in (b"", b"[]\n", old[:-1], old.replace(b"left", b"both")):
            with pytest.raises(BadInput):
                door.import_person(damaged)
        assert door.upkeep.check() == []


def test_work_on_one_person_does_not_grow_with_the_gallery(gallery, enrol):
    def steps():
        counted = []
        gallery.state.database._writer.set_progress_handler(lambda: counted.append(1), 1)
        with gallery.transaction():
            person = enrol(gallery, "ada")
            gallery.feed.changed_since(gallery.feed.revision() - 1)
            list(gallery.samples.templates("m", "1", [person.id]))
            gallery.template(gallery.samples.ids(person.id)[0], "m", "1")
            gallery.remove("ada")
        gallery.state.database._writer.set_progress_handler(None, 1)
        return len(counted)

    few = steps()
    with gallery.transaction():
        for number in range(300):
            enrol(gallery, f"p{number}")
    assert steps() < few + 200


def test_opening_does_not_load_the_migration_library(gallery, data_dir):
    code = "import sys; from edge_ear.gallery import Gallery; Gallery.open(sys.argv[1]).names();"
    code += "assert 'sqlite_utils' not in sys.modules"
    subprocess.run([sys.executable, "-c", code, data_dir], check=True)


def test_some_people_are_spread_over_the_order_of_enrolment(gallery, ear):
    def some(count):
        return [
            gallery.people.get(person_id).name
            for person_id in gallery.samples.some_person_ids(count)
        ]

    assert some(3) == []
    for number in range(1, 10):
        gallery.add_samples(str(number), [ear(number)], {})
    assert some(3) == ["1", "3", "6"]
    for number in range(3, 9):
        gallery.remove(str(number))
    assert sorted(some(3)) == sorted(some(16)) == ["1", "2", "9"]
