import io
import json
from datetime import date

import numpy as np
import pytest

from edge_ear import AlreadyTaken, AmbiguousPerson, BadInput, StaleChange, UnknownPerson
from edge_ear.gallery import Change, Copy, Gallery, PackedSample, Trust
from edge_ear.people import parse_schedule
from edge_ear.settings import Settings
from tests.gallery_fixtures import remove


@pytest.fixture
def door(tmp_path):
    with Gallery.open(tmp_path / "door") as opened:
        yield opened


def add(gallery, name, blind=False, **values):
    return gallery.changes.apply(Change(None, {"name": name, **values}, blind=blind)).person


def send(source, target, person, trust=Trust.PEER):
    return target.changes.merge(Copy.decode(source.copy_of(person.id).encode()), trust)


def format_1(person_id="a" * 32, **rights):
    rights = {"cards": [], "valid_from": None, "valid_until": None, "schedule": []} | rights
    rights = dict.fromkeys(("suspended", "longer_unlock", "card_and_pin"), False) | rights
    record = {"name": "ada", "enrolled": 1.5, "active": 0.0, "rights": rights}
    record |= dict.fromkeys(("pin", "operator", "consent"))
    header = {"format": 1, "id": person_id, "record": record, "samples": []}
    return Copy.decode(json.dumps(header).encode() + b"\n")


def test_names_repeat_only_between_people_with_numbers(gallery):
    first, second = add(gallery, "John Smith", number="E1"), add(gallery, "john smith", number="E2")
    add(gallery, "Bo")
    for name, number in (("John Smith", None), ("Bo", "E3"), ("Cy", "e1"), ("bo\u200e", None)):
        with pytest.raises(AlreadyTaken):
            add(gallery, name, number=number)
    with pytest.raises(AlreadyTaken):
        gallery.update("E2", number=None)
    with pytest.raises(AmbiguousPerson, match=r"John Smith \(E1\), john smith \(E2\)"):
        gallery.people.require("JOHN SMITH")
    assert (gallery.people.require("e1"), gallery.people.require(second.id)) == (first, second)


def test_a_change_on_an_old_version_does_not_bring_a_card_back(gallery):
    read = add(gallery, "ada", cards=["7"])
    gallery.update("ada", cards=[])
    with pytest.raises(StaleChange, match="cards"):
        gallery.changes.apply(
            Change(read.id, {"cards": ["7"], "consent": "x"}, version=read.version)
        )
    done = gallery.changes.apply(
        Change(read.id, {"cards": [], "consent": "y"}, version=read.version)
    )
    assert (done.person.rights.cards, done.changed, done.created) == ((), ("consent",), False)


def test_a_sheet_cannot_lift_what_was_set_by_hand(gallery):
    by_hand, by_sheet = (
        add(gallery, str(b), b, valid_until=date(2030, 1, 1)) for b in (False, True)
    )
    for person, kept in ((by_hand, ("valid_until",)), (by_sheet, ())):
        change = Change(person.id, {"valid_until": None}, blind=True)
        assert gallery.changes.preview(change).kept == gallery.changes.apply(change).kept == kept


def test_a_change_that_changes_nothing_is_not_logged(gallery):
    add(gallery, "ada", cards=["7"], pin="4711")
    gallery.update("ada", cards=["007"], pin="4711", suspended=False)
    gallery.update("ada", add_cards=["8"], operator="cy")
    events = [(event.event, event.details) for event in gallery.events(1)]
    assert events == [("changed", {"changed": ["cards"], "operator": "cy", "cards": ["7", "8"]})]


def test_limits(gallery, enrol, monkeypatch):
    monkeypatch.setattr("edge_ear.gallery.changes.MAX_SAMPLES", 2)
    ada = enrol(gallery, "ada", 1, 2, cards=list(map(str, range(16))))
    with pytest.raises(BadInput, match="2 samples"):
        enrol(gallery, "ada", 3)
    for values in ({"add_cards": ["99"]}, {"fields": dict.fromkeys("abcdefghijklmnopq", "x")}):
        with pytest.raises(BadInput, match="at most 16"):
            gallery.update("ada", **values)
    with pytest.raises(BadInput, match="needs a name"):
        gallery.changes.apply(Change())
    with pytest.raises(UnknownPerson):
        gallery.changes.apply(Change("0" * 32, {"suspended": True}))
    assert gallery.people.get(ada.id) == ada


def test_samples_are_a_set_and_a_deletion_travels(gallery, door, enrol, ear):
    ada = enrol(gallery, "ada", 1, 1, 2, consent="form 17")
    old = gallery.copy_of(ada.id)
    door.changes.merge(old)
    enrol(door, "ada", 2, 3)
    first = PackedSample.of(ear(1), {}).digest
    gallery.changes.apply(Change(ada.id, remove_samples=[first]))
    send(gallery, door, ada), send(door, gallery, ada), door.changes.merge(old)
    for device in (gallery, door):
        assert first not in [listed.id for listed in device.samples.listed(ada.id)]
        assert (device.people.get(ada.id).samples, device.upkeep.check()) == (2, [])
    assert (enrol(gallery, "ada", 1).samples, send(gallery, door, ada).added) == (3, 1)
    assert door.people.get(ada.id).consent == "form 17"


def test_only_people_with_ears_are_counted_for_the_threshold(gallery, enrol):
    add(gallery, "card only")
    ada, _ = enrol(gallery, "ada"), enrol(gallery, "bo", 1, 2)
    assert gallery.samples.people_count() == 2
    gallery.changes.apply(Change(ada.id, remove_samples=[gallery.samples.listed(ada.id)[0].id]))
    remove(gallery, "bo"), remove(gallery, "card only")
    assert (gallery.samples.people_count(), gallery.upkeep.check()) == (0, [])


def test_a_card_or_pin_that_two_devices_gave_out_opens_for_neither(gallery, door):
    ada, bo = add(gallery, "ada", cards=["7"], pin="4711"), add(door, "bo", cards=["7"], pin="4711")
    send(gallery, door, ada)
    assert door.find_by_card("7") is door.people.by_pin("4711") is None
    assert door.update("bo", suspended=True).rights.suspended  # the clash stands in nothing's way
    door.update("bo", cards=[], pin=None)
    assert door.find_by_card("7") == door.people.by_pin("4711") == ada != bo
    with pytest.raises(AlreadyTaken, match="PIN"):
        door.update("bo", pin="4711")


def test_a_device_that_is_not_believed_restricts_and_gives_nothing(gallery, door, enrol):
    ada = add(gallery, "ada")
    send(gallery, door, ada)
    enrol(door, "ada", cards=["7"], suspended=True)
    done = send(door, gallery, ada, Trust.RESTRICTIONS)
    assert (done.changed, set(done.kept)) == (("suspended",), {"cards", "samples"})
    assert (done.person.samples, done.person.rights.cards) == (0, ())
    assert send(door, gallery, add(door, "stranger"), Trust.RESTRICTIONS) is None
    assert gallery.people.count() == 1


def test_a_removal_is_for_good_and_forgetting_is_not(gallery, door):
    ada = add(gallery, "ada", number="E1")
    send(gallery, door, ada)
    door.update("ada", suspended=True)
    assert door.changes.forget(ada.id) and door.people.count() == 0
    assert send(gallery, door, ada).person.rights.suspended
    remove(door, "ada")
    assert send(gallery, door, ada) is None
    assert door.people.was_removed_as("anyone", "e1") and not door.people.was_removed_as(
        "ada", "E2"
    )
    add(door, "ada", number="E1")
    assert not door.people.was_removed_as("ada", "E1")


@pytest.mark.parametrize("field", ["format 1", "format 2"])
def test_a_right_that_this_version_does_not_know_denies_and_is_kept(gallery, door, field):
    copy = format_1(doors=["front"])
    if field == "format 2":
        copy = Copy.decode(format_1().encode().replace(b'"base":{', b'"base":{"escort":true,'))
    ada = gallery.changes.merge(copy).person
    gallery.update("ada", consent="x"), send(gallery, door, ada)
    for device in (gallery, door):
        assert device.verdict(ada.id, Settings(), None).reason == "unknown_right"


def test_of_two_format_1_copies_only_the_stations_replaces_ours(gallery):
    gallery.changes.merge(format_1(suspended=True))
    assert gallery.changes.merge(format_1(cards=["7"])).changed == ()
    for suspended in (False, True, False):
        person = gallery.changes.merge(format_1(suspended=suspended), Trust.STATION).person
        assert person.rights.suspended == suspended
    gallery.update("ada", suspended=True)
    assert gallery.changes.merge(format_1(cards=["8"]), Trust.STATION).person.rights.suspended


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"2030-01-01"', b'"2030-1-1"'),
        (b'"2030-01-01"', b"7"),
        (b'"card/7":true', b'"card/7":"yes"'),
        (b'"card/7"', b'"card/07"'),
        (b'"ada"', b'"a\\nb"'),
        (b"[[0,0,1440]]", b"[[0,0.5,1440]]"),
        (b'"left"', b'"both"'),
        (b'"format":2', b'"format":3'),
        (b"\n", b"\nx"),
    ],
)
def test_a_malformed_copy_is_refused(gallery, enrol, old, new):
    values = {"cards": ["7"], "valid_until": date(2030, 1, 1), "schedule": parse_schedule("Mon")}
    data = gallery.copy_of(enrol(gallery, "ada", **values).id).encode()
    assert old in data and Copy.decode(data)
    with pytest.raises(BadInput):
        Copy.decode(data.replace(old, new, 1))


def test_a_merge_keeps_both_histories_and_every_restriction(gallery, enrol):
    gallery.site.add_group("Staff", ["front"])
    keeper = enrol(gallery, "ada", 1, cards=["7", "9"], valid_until=date(2031, 1, 1), pin="4711")
    other = enrol(
        gallery, "Ada L", 1, 2, number="E1", cards=["8"], groups=["Staff"], suspended=True
    )
    gallery.update("ada", remove_cards=["9"]), gallery.update("Ada L", add_cards=["9"])
    gallery.log("granted", other.id, score=4.5)
    ada = gallery.changes.absorb(keeper.id, other.id).person
    assert (ada.label, ada.samples, ada.groups, ada.has_pin) == ("ada (E1)", 2, ("Staff",), True)
    assert (ada.rights.cards, ada.rights.suspended) == (("7", "8"), True)
    assert ada.rights.valid_until == date(2031, 1, 1)
    (granted,) = gallery.events(person_id=ada.id, event="granted")
    assert (granted.person, granted.person_id, granted.details) == ("ada", ada.id, {"score": 4.5})
    assert gallery.people.successor(other.id) == ada and gallery.people.was_removed(other.id)
    with pytest.raises(BadInput):
        gallery.changes.absorb(ada.id, ada.id)
    remove(gallery, "ada")
    assert next(gallery.events(event="granted")).details == {}


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("soren", "Søren Łukasz"),
        ("LUKASZ sor", "Søren Łukasz"),
        ("dang", "Đặng Li"),
        ("obrien", "Ann O\u2019Brien"),
        ("O'Brien, Ann", "Ann O\u2019Brien"),
        ("e1006", "Đặng Li"),
        ("12:345", "Søren Łukasz"),
        ("kisumu stores", "Ann O\u2019Brien"),
    ],
)
def test_search(gallery, query, found):
    add(gallery, "Søren Łukasz", cards=["12:345"]), add(gallery, "Đặng Li", number="E1006")
    add(gallery, "Ann O\u2019Brien", department="Stores", fields={"Village": "Kisumu"})
    assert [person.name for person in gallery.directory.search(query).people] == [found]


def test_search_puts_the_exact_name_first_pages_and_follows_changes(gallery):
    for name in ("Alice", "Elin", "Li", "Oli"):
        add(gallery, name)
    assert gallery.directory.search("li", 0, 1)[0] == 4
    remove(gallery, "Elin"), gallery.update("Oli", name="Ali")
    total, people = gallery.directory.search("li", 0, 2)
    assert (total, [person.name for person in people]) == (3, ["Li", "Ali"])


def test_a_sheet_lifts_neither_its_own_suspension_nor_one_from_format_1(gallery):
    people = (
        gallery.changes.merge(format_1(suspended=True)).person,
        add(gallery, "bo", True, suspended=True),
    )
    done = gallery.changes.apply_all(Change(p.id, {"suspended": False}, blind=True) for p in people)
    assert [one.person.rights.suspended for one in done] == [True, True]


def test_many_changes_apply_together_or_not_at_all(gallery):
    with pytest.raises(AlreadyTaken):
        gallery.changes.apply_all(Change(None, {"name": name}) for name in "aba")
    gallery.changes.apply_all(Change(None, {"name": name}) for name in "cd")
    assert (gallery.people.count(), gallery.audit.verify(), gallery.upkeep.check()) == (2, 2, [])


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"name": "ADA"}, r"that name already belongs to ada \(E1\)"),
        ({"number": "e1"}, "the number e1 already belongs to ada"),
        ({"number": "E9", "cards": ["7"]}, "card 7 already belongs to ada"),
        ({"pin": "4711"}, "that PIN already belongs to someone$"),
    ],
)
def test_what_is_taken_is_named_but_never_whose_a_pin_is(gallery, values, message):
    add(gallery, "ada", number="E1", cards=["7"], pin="4711")
    for number in range(12):  # ids are random, and the check must hold in either order
        with pytest.raises(AlreadyTaken, match=message):
            gallery.changes.apply(Change(add(gallery, f"p{number}").id, values))


def test_a_namesake_with_no_number_is_found_behind_one_with(gallery):
    add(gallery, "ada", number="E1")
    gallery.changes.merge(format_1())
    with pytest.raises(AlreadyTaken):
        add(gallery, "ada", number="E2")


def test_a_new_person_is_in_everyone_unless_groups_are_named(gallery):
    gallery.site.add_group("Staff", ["front"])
    asked = (
        {},
        {"add_groups": []},
        {"add_groups": ["Staff"]},
        {"groups": []},
        {"remove_groups": ["Everyone"]},
    )
    groups = [add(gallery, f"p{n}", **values).groups for n, values in enumerate(asked)]
    assert groups == [("Everyone",), ("Everyone",), ("Staff",), (), ()]


def test_a_pin_from_another_device_is_not_changed_by_typing_it_again(gallery, door):
    ada = add(gallery, "ada", pin="4711")
    send(gallery, door, ada)
    assert door.changes.apply(Change(ada.id, {"pin": "4711"})).changed == ()


def test_what_a_merge_and_a_preview_report(gallery, door, enrol):
    ada = enrol(gallery, "ada", 1, 2)
    assert gallery.changes.preview(Change(ada.id, {"consent": "x"})).person.samples == 2
    assert gallery.changes.preview(Change(None, {"name": "bo"})).person.samples == 0
    send(gallery, door, ada)
    sequence = door.feed.sequence()
    assert (send(gallery, door, ada)[1:], door.feed.sequence()) == ((False, (), (), 0), sequence)
    gallery.update("ada", suspended=True), gallery.update("ada", suspended=False)
    send(gallery, door, ada), gallery.update("ada", consent="x"), send(gallery, door, ada)
    assert [event.details for event in door.events(event="imported")] == [
        {},
        {"changed": ["consent"]},
    ]
    with pytest.raises(BadInput, match="no sample"):
        gallery.changes.apply(Change(ada.id, remove_samples=["0123"]))


def test_the_limit_on_samples_holds_for_copies_and_allows_a_swap(
    gallery, door, enrol, ear, monkeypatch
):
    monkeypatch.setattr("edge_ear.gallery.changes.MAX_SAMPLES", 2)
    ada = enrol(gallery, "ada", 1)
    send(gallery, door, ada), enrol(door, "ada", 2), enrol(gallery, "ada", 3)
    assert send(door, gallery, ada).person.samples == 2
    old, new = (PackedSample.of(ear(seed), {}) for seed in (1, 4))
    assert gallery.changes.apply(Change(ada.id, {}, [new], [old.digest])).added == 1


def test_only_adding_someone_by_hand_takes_them_back(gallery):
    remove(gallery, add(gallery, "ada").name)
    add(gallery, "ada", blind=True), gallery.update("ada", consent="x")
    assert gallery.people.was_removed_as("ada", None)


@pytest.mark.parametrize(("own", "opens"), [(None, "2222"), ("1111", "1111"), ("withdrawn", None)])
def test_a_merge_keeps_the_keepers_pin_and_notes(gallery, own, opens):
    keeper = add(
        gallery, "ada", consent="first", pin="1111" if own else None, valid_from=date(2030, 1, 1)
    )
    if own == "withdrawn":
        gallery.update("ada", pin=None)
    gallery.update("ada", department="x"), gallery.update("ada", department=None)
    other = add(
        gallery,
        "bo",
        consent="second",
        pin="2222",
        department="Stores",
        valid_from=date(2031, 1, 1),
    )
    ada = gallery.changes.absorb(keeper.id, other.id).person
    assert [pin for pin in ("1111", "2222") if gallery.people.check_pin(ada.id, pin)] == [
        opens
    ] * bool(opens)
    assert (ada.consent, ada.department, ada.rights.valid_from.year) == ("first", "Stores", 2031)


@pytest.mark.parametrize(
    "arrays",
    [
        None,
        {},
        {"crop": np.zeros((2, 2))},
        {"cloud": np.zeros(3)},
        {"cloud": np.zeros((3_000_000, 3), np.float32)},
    ],
)
def test_a_sample_from_elsewhere_is_checked_before_it_is_unpacked(arrays):
    file = io.BytesIO(b"junk")
    if arrays is not None:
        np.savez_compressed(file, **arrays, **{"quality": 1.0} if arrays else {})
    with pytest.raises(BadInput):
        PackedSample("left", file.getvalue()).unpacked()
