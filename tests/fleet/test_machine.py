"""Any changes on any device, carried in any order, with losses, repeats, restores and kills."""

import random
from contextlib import contextmanager, suppress
from datetime import date

import pytest

from edge_ear.errors import BadInput
from edge_ear.fleet import parcels, status
from edge_ear.gallery.writer import Writer
from edge_ear.people import parse_schedule
from tests.fleet.sites import add_ear, change, enrol, refusal

SEEDS, STEPS = range(4), 70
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
        self.sticks, self.backups = [], []
        self.barred, self.seen_barred, self.removed = set(), set(), set()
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
        person and add_ear(gallery, person)

    def suspend(self):
        gallery, person = self.somebody()
        if person:
            change(gallery, person, suspended=True)
            self.barred.add(person.id)

    def remove(self):
        gallery, person = self.somebody()
        if person and self.random.random() < 0.5:
            gallery.changes.remove(person.id)
            self.barred.add(person.id)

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
        """The station, from a backup that loses only what the terminals can give back."""
        self.backups.append(self.site.back_up())
        if self.random.random() < 0.4:
            folder = self.site.station.folder
            self.site.station.close()
            self.site.station = self.site.restored(self.random.choice(self.backups), folder)

    @contextmanager
    def perhaps_killed(self):
        """Just before one of the next commits, which is then undone."""
        left, commit = [self.random.choice([1, 2, 3, 5, 8, -1, -1, -1])], Writer._write_ahead

        def dying(writer):
            left[0] -= 1
            if left[0] == 0:
                raise Killed
            commit(writer)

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
        """Of every ear on any device, by whose it is."""
        return {
            sample.digest: person_id
            for gallery in self.devices
            for person_id in gallery.people.ids()
            for sample in gallery.copy_of(person_id).samples
        }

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
    before = machine.digests()
    machine.come_to_rest(site.carry if seed % 2 else site.sync)
    machine.check_nothing_is_lifted()
    station, after = site.station, machine.digests()
    for terminal in machine.terminals:
        assert site.agrees(terminal), terminal.name
        assert not terminal.site.get().roster.withheld
    for digest, person_id in before.items():
        erased = station.people.was_removed(person_id) and not station.people.successor(person_id)
        assert erased or digest in after, "an ear was lost"
    for person in filter(None, map(station.people.successor, machine.barred)):
        assert person.rights.suspended
    numbers = [person.number for person in station.people if person.number]
    assert len(numbers) == len(set(numbers))
    assert station.upkeep.check() == []
