import subprocess
import sys
import threading
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date

import numpy as np
import pytest

from edge_ear import BadInput, UnknownPerson
from edge_ear.access.failures import Lockout
from edge_ear.gallery import Gallery, lockouts
from edge_ear.people import Rights
from tests.gallery_fixtures import remove, template_of


def test_samples_and_templates_come_back_exactly(gallery, data_dir, ear, enrol):
    sample = replace(ear(1, "right"), cloud=np.float32([[1, 2, 3], [4, 5, np.nan]]))
    sample.templates.update(empty=np.zeros((0, 5), np.int8), turned=np.eye(3, 2, dtype=">i2").T)
    enrol(gallery, "ada", sample)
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
    assert template_of(gallery, row.sample_id, "m", "2").tolist() == [1, 1]
    remove(gallery, "ada")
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
        remove(gallery, "Zoe")


@pytest.mark.parametrize("name", ["", "  ", "a\nb", "a\x1b[2J", "a\u202eb", "\udcff", "x" * 101])
def test_bad_names_are_refused(gallery, enrol, name):
    with pytest.raises(BadInput):
        enrol(gallery, name)
    assert (gallery.people.count(), gallery.people.find(name)) == (0, None)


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
        remove(gallery, "ada")
        assert gallery.lockouts.of(ada.id) == []


def test_changes_are_seen_at_once_elsewhere(gallery, data_dir, enrol):
    ada, bo = enrol(gallery, "ada"), enrol(gallery, "bo")
    revision, cursor = gallery.feed.revision(), gallery.feed.after()[-1].sequence
    with Gallery.open(data_dir) as other:
        remove(other, "bo")
        other.update("ada", suspended=True)
    assert gallery.feed.revision() > revision
    assert gallery.feed.changed_since(revision) == {bo.id}
    assert [change[1:] for change in gallery.feed.after(cursor)] == [(bo.id, True), (ada.id, False)]
    assert gallery.people.get(ada.id).rights.suspended


def test_an_undone_transaction_leaves_nothing_and_tells_indexes(gallery, enrol):
    enrol(gallery, "ada")
    with pytest.raises(ZeroDivisionError), gallery.transaction():
        enrol(gallery, "ghost")
        remove(gallery, "ada")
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
                enrol(gallery, "shared", 5 * number + step)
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
        gallery.state.put("web/big", "x" * 2**23)


def test_work_on_one_person_does_not_grow_with_the_gallery(gallery, enrol):
    def steps():
        counted = []
        gallery.state.database._writer.set_progress_handler(lambda: counted.append(1), 1)
        with gallery.transaction():
            person = enrol(gallery, "ada")
            gallery.feed.changed_since(gallery.feed.revision() - 1)
            list(gallery.samples.templates("m", "1", [person.id]))
            gallery.samples.of(person.id)
            remove(gallery, "ada")
        gallery.state.database._writer.set_progress_handler(None, 1)
        return len(counted)

    few = steps()
    with gallery.transaction():
        for number in range(300):
            enrol(gallery, f"p{number}")
    assert steps() < few + 200


def test_reading_people_loads_neither_numpy_nor_the_migration_library(gallery, data_dir, enrol):
    enrol(gallery, "ada")
    code = "import sys; from edge_ear.gallery import Gallery;"
    code += "Gallery.open(sys.argv[1]).people.names();"
    code += "assert not {'numpy', 'sqlite_utils'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code, data_dir], check=True)


def test_some_people_are_spread_over_the_order_of_enrolment(gallery, ear, enrol):
    def some(count):
        return [
            gallery.people.get(person_id).name
            for person_id in gallery.samples.some_person_ids(count)
        ]

    assert some(3) == []
    for number in range(1, 10):
        enrol(gallery, str(number), ear(number))
    assert some(3) == ["1", "3", "6"]
    for number in range(3, 9):
        remove(gallery, str(number))
    assert sorted(some(3)) == sorted(some(16)) == ["1", "2", "9"]
