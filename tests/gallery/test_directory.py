import pytest

from edge_ear.errors import StorageFault
from edge_ear.gallery import Change, Gallery
from edge_ear.gallery.records import BATCH


def add(gallery, count):
    changes = (Change(None, {"name": f"p{n:03}"}) for n in range(count))
    return [applied.person.id for applied in gallery.changes.apply_all(changes)]


def test_many_people_come_in_the_order_asked_without_the_removed(gallery):
    ids = add(gallery, BATCH + 3)[::-1]
    gallery.changes.remove(ids[1])
    assert gallery.people.among(ids) == [gallery.people.get(one) for one in (ids[0], *ids[2:])]


def test_a_damaged_person_is_left_out_of_searches_and_is_a_fault_when_asked_for(gallery):
    ids = add(gallery, 3)
    with gallery.state.database.write() as db:
        db.execute("UPDATE people SET sealed = x'00' WHERE id = ?", (ids[1],))
    assert [person.id for person in gallery.directory.search().people] == ids[::2]
    assert set(gallery.directory.rights()) == set(gallery.directory.summaries(ids)) == set(ids[::2])
    with pytest.raises(StorageFault):
        gallery.people.among(ids)


def test_names_and_rights_each_follow_another_program(gallery):
    ids, directory = add(gallery, 3), gallery.directory
    assert directory.search().total == len(directory.rights()) == 3
    with Gallery.open(gallery.folder) as other:
        other.update("p000", name="zed", suspended=True)
        assert [person.name for person in directory.search().people] == ["p001", "p002", "zed"]
        other.changes.remove(ids[1])
    suspended = {one: rights.suspended for one, rights in directory.rights().items()}
    assert suspended == {ids[0]: True, ids[2]: False}
    assert directory.search().total == 2


def test_a_search_of_everyone_takes_few_transactions(gallery, monkeypatch):
    add(gallery, 200)
    database, begun = gallery.state.database, []
    take = database._free_reader
    monkeypatch.setattr(database, "_free_reader", lambda: begun.append(1) or take())
    assert len(gallery.directory.search().people) == 200
    assert len(begun) < 20
