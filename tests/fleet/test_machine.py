"""Any changes on any device, carried in any order, with losses, repeats, restores and kills."""

import random
from contextlib import contextmanager, suppress
from datetime import date

import pytest

from edge_ear.errors import BadInput
from edge_ear.fleet import parcels, status
from edge_ear.fleet.station import held
from edge_ear.gallery.writer import Writer
from edge_ear.people import parse_schedule
from tests.fleet.sites import add_ear, change, enrol, refusal

SEEDS, STEPS = range(2, 8), 110
HOURS = [parse_schedule(f"{days} 00:00-24:00") for days in ("Mon-Fri", "Wed-Sun", "Mon-Sun")]


class Killed(BaseException):
    pass


class Machine:
    """Nobody ever lifts the suspension of someone in `barred`, and nobody deletes an ear."""

    def __init__(self, site, seed, monkeypatch):
        self.site, self.random, self._patch = site, random.Random(seed), monkeypatch
        self.terminals = [
            site.terminal(name, enrols=name != "door") for name in ("hand", "pad", "door")
        ]
        site.station.site.add_group("Staff", ["door", "hand"])
        self.sticks, self.backups = [], [[site.back_up(one)] for one in self.devices]
        self.barred, self.seen_barred, self.removed, self.kept = set(), set(), set(), {}
        self.ears, self.made = {}, 0

    @property
    def devices(self):
        return [self.site.station, *self.terminals]

    def somebody(self):
        gallery = self.random.choice(self.devices)
        people = sorted(gallery.people, key=lambda one: (one.name, one.enrolled))
        return gallery, self.random.choice(people) if people else None

    def enrol(self):
        self.made += 1
        gallery, owner = self.random.choice(self.devices), self.random.randrange(1, 30)
        twin = any(self.ears.get(one) == owner for one in gallery.people.ids())
        number = str(self.random.randrange(40))
        with suppress(BadInput):
            person = enrol(gallery, f"p{self.made:03}", 0 if twin else owner, number=number)
            self.ears[person.id] = owner
            self.note_ears(gallery, person)

    def edit(self):
        gallery, person = self.somebody()
        pick = self.random.choice
        values = pick(
            [
                {"department": pick("abc")},
                {pick(["add_cards", "remove_cards"]): [pick("123")]},
                {"valid_until": pick([None, date(2090, 1, 1), date(2091, 1, 1)])},
                {"schedule": pick(HOURS)},
                {"pin": pick([None, "4711", "4712"])},
                {"groups": pick([["Staff"], ["Everyone"]])},
            ]
        )
        with suppress(BadInput):
            person and change(gallery, person, **values)

    def ear(self):
        gallery, person = self.somebody()
        if person:
            add_ear(gallery, person)
            self.note_ears(gallery, person)

    def note_ears(self, gallery, person):
        self.kept |= {one.digest: person.id for one in gallery.copy_of(person.id).samples}

    def suspend(self):
        gallery, person = self.somebody()
        if person:
            change(gallery, person, suspended=True)
            self.barred.add(person.id)

    def remove(self):
        gallery, person = self.somebody()
        if person and self.random.random() < 0.5:
            gallery.changes.remove(person.id)
            self.removed.add(person.id)

    def move_group(self):
        doors = self.random.sample(["door", "hand", "pad"], 2)
        self.site.station.site.set_group("Staff", doors=doors)

    def export(self):
        self.sticks.append(self.site.export(self.random.choice(self.devices)))

    def carry(self):
        for stick in self.random.sample(self.sticks, min(2, len(self.sticks))):
            for gallery in self.devices:
                with suppress(BadInput), self.perhaps_killed():
                    self.site.take(gallery, stick)

    def talk(self):
        some = self.random.sample(self.devices, self.random.randint(1, 4))
        turns, loss = self.random.randint(1, 8), self.random.choice([0, 0, 0.2])
        with self.perhaps_killed():
            self.site.talk(*some, turns=turns, lose=lambda: self.random.random() < loss)
        self.site.wires = []

    def review(self):
        if items := sorted(self.site.waiting(), key=lambda one: (one.person.name, one.kind)):
            with self.perhaps_killed():
                self.settle(self.random.choice(items))

    def settle(self, item):
        """No choice here throws anyone away, or lifts what a removal suspended."""
        choices = [one for one in item.choices if one != "reject" or item.kind == "conflict"]
        self.site.settle(self.random.choice(choices), item)

    def restore(self):
        """One device's database is lost. So is whatever no backup or other device has."""
        place = self.random.choice([0, 0, 1, 3])
        gallery = self.devices[place]
        self.check_no_ear_is_lost()
        backup = self.random.choice(self.backups[place])
        self.backups[place].append(self.site.back_up(gallery))
        gallery.close()
        gallery = self.site.restored(backup, gallery.folder)
        if place:
            self.terminals[place - 1] = gallery
            self.barred &= {one for where, one in self.seen_barred if where != place}
        else:
            self.site.station = gallery
        self.kept = self.digests()

    @contextmanager
    def perhaps_killed(self):
        """Just before one of the next commits, with or without the files beside it written."""
        left, write_ahead = [self.random.choice([1, 2, 3, 5, 8, -1, -1, -1])], Writer._write_ahead

        def dying(writer):
            left[0] -= 1
            if left[0] or self.random.random() < 0.5:
                write_ahead(writer)
            if left[0] == 0:
                raise Killed

        with self._patch.context() as patch, suppress(Killed):
            patch.setattr(Writer, "_write_ahead", dying)
            yield

    def check_nothing_is_lifted(self):
        for place, gallery in enumerate(self.devices):
            for person in filter(None, map(gallery.people.get, self.barred)):
                if person.rights.suspended:
                    self.seen_barred.add((place, person.id))
                elif (place, person.id) in self.seen_barred:
                    assert refusal(gallery, person), f"{gallery.name} lifted a suspension"

    def run(self, steps):
        moves = [self.enrol, self.edit, self.talk] * 3 + [self.export, self.carry] * 2
        moves += [self.ear, self.suspend, self.remove, self.move_group, self.review, self.restore]
        for _ in range(steps):
            self.random.choice(moves)()
            self.check_nothing_is_lifted()

    def digests(self):
        """Of every ear on any device or in review, with whose it is."""
        station = self.site.station
        copies = [one.copy_of(person) for one in self.devices for person in one.people.ids()]
        for person_id, what, terminal in held.waiting(station):
            if what == held.COPY:
                copies.append(held.load(station, person_id, terminal, samples=True).copy)
        return {sample.digest: copy.id for copy in copies for sample in copy.samples}

    def check_no_ear_is_lost(self):
        present, people = self.digests(), self.site.station.people
        for digest, person_id in self.kept.items():
            erased = people.was_removed(person_id) and not people.successor(person_id)
            assert digest in present or erased or person_id in self.removed, "an ear was lost"

    def come_to_rest(self, exchange):
        for _ in range(12):
            exchange(*self.terminals)
            if not self.site.waiting() and not any(
                status.waiting(t).people for t in self.terminals
            ):
                return
            while items := self.site.waiting():
                self.settle(items[0])
        pytest.fail("they never come to rest")


@pytest.mark.parametrize("seed", SEEDS)
def test_devices_end_up_agreeing_with_nothing_lost_or_lifted(site, seed, monkeypatch):
    monkeypatch.setattr(parcels, "PARCEL_PEOPLE", 2)
    machine = Machine(site, seed, monkeypatch)
    machine.run(STEPS)
    machine.come_to_rest(site.carry if seed % 2 else site.sync)
    machine.check_nothing_is_lifted()
    machine.check_no_ear_is_lost()
    station = site.station
    for terminal in machine.terminals:
        barred_there = [one for one in station.people if terminal.people.was_removed(one.id)]
        assert site.agrees(terminal) or barred_there, terminal.name
        assert not terminal.site.get().roster.withheld
    for person in filter(None, map(station.people.successor, machine.barred)):
        assert person.rights.suspended
    numbers = [person.number for person in station.people if person.number]
    assert len(numbers) == len(set(numbers))
    assert station.upkeep.check() == []
