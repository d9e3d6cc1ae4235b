"""A fleet with no network: the real two sides talk through a broker that is a dictionary."""

import io
import shutil
from datetime import datetime
from itertools import count
from types import SimpleNamespace

import numpy as np
from paho.mqtt.client import topic_matches_sub

from edge_ear.access.policy import decide
from edge_ear.backup.restore import restore_backup
from edge_ear.backup.writing import write_backup
from edge_ear.fleet import files, keys, membership, review
from edge_ear.fleet.host import Host
from edge_ear.fleet.mqtt.follower import Follower
from edge_ear.fleet.mqtt.leader import Leader
from edge_ear.fleet.mqtt.link import Message
from edge_ear.fleet.mqtt.topics import Topics
from edge_ear.gallery import Change, Gallery, PackedSample
from edge_ear.types import Sample

PHRASE = "a long phrase"
_shots = count()


def ear(owner):
    """A tiny picture, never the same twice, whose first pixel says whose it is."""
    crop = np.random.default_rng(next(_shots)).integers(0, 256, (8, 6), np.uint8)
    crop[0, 0] = owner
    return PackedSample.of(Sample("left", 1.0, crop), {})


def _owner(sample):
    return np.load(io.BytesIO(sample.data))["crop"][0, 0]


class PlainEars:
    """Stands in for the recognizer, with those pictures. Owner 0 resembles nobody."""

    fingerprints = {"m": "1"}  # noqa: RUF012

    def __init__(self, gallery):
        self.gallery, self.made = gallery, []

    def with_templates(self, sample):
        if ("m", "1") in sample.templates:
            return sample
        self.made.append(self.gallery.writing)
        return sample._replace(templates={("m", "1"): sample.unpacked().crop[0]})

    def duplicates(self, samples, person_id):
        owners = set(map(_owner, samples)) - {0}
        samples = self.gallery.samples
        everyone = samples.person_ids() if owners else ()
        found = [one for one in everyone if owners & set(map(_owner, samples.of(one).values()))]
        return [SimpleNamespace(person_id=one) for one in found if one != person_id]


def enrol(gallery, name, owner=0, **values):
    sample = PlainEars(gallery).with_templates(ear(owner))
    return gallery.changes.apply(Change(None, {"name": name, **values}, [sample])).person


def add_ear(gallery, person, owner=0):
    sample = PlainEars(gallery).with_templates(ear(owner))
    gallery.changes.apply(Change(person.id, add_samples=[sample]))


def change(gallery, person, **values):
    return gallery.changes.apply(Change(person.id, values)).person


def refusal(gallery, person, when=None):
    """Why this terminal's door would not let them in, or None."""
    person = gallery.people.get(person.id)
    return decide(person, gallery.site.get(), gallery.name, when or datetime.now()).reason


def admitted(gallery):
    return [one.name for one in gallery.people.by_name() if refusal(gallery, one) is None]


class Faults(dict):
    def fault(self, part, reason, _message):
        self[part] = {"reason": reason}

    def recovered(self, part):
        self.pop(part, None)

    def faults(self):
        return dict(self)


class Wire:
    """One connection, as `Link` offers it."""

    backed_up = False

    def __init__(self, site, name):
        self.topics, self._site = Topics("edge-ear", name), site
        self.inbox, self.wanted = [], []

    def subscribe(self, pattern):
        self.wanted.append(pattern)
        kept = self._site.retained.items()
        self.inbox += [Message(t, p, True) for t, p in kept if p and topic_matches_sub(pattern, t)]

    def publish(self, topic, payload, *, retain=False, confirm=False):
        self._site.sent.append(Message(topic, payload, retain))
        if retain:
            self._site.retained[topic] = payload
        for wire in self._site.wires:
            if wire is not self and any(topic_matches_sub(one, topic) for one in wire.wanted):
                wire.inbox.append(Message(topic, payload, retain))


class Site:
    def __init__(self, root, stack):
        self.root, self._stack, self._numbers = root, stack, count()
        self.retained, self.sent, self.wires = {}, [], []
        self.station = self.open("station")
        membership.found(self.station)

    def open(self, name):
        return self._stack.enter_context(Gallery.open(self.root / name))

    def invite(self, name, **options):
        path = self.root / f"{name}.{next(self._numbers)}.invitation"
        membership.invite(self.station, name, path, **options)
        return membership.read_invitation(path)

    def terminal(self, name, **options):
        gallery = self.open(name)
        membership.join(gallery, self.invite(name, **options))
        return gallery

    def enrol(self, name, owner=0, **values):
        return enrol(self.station, name, owner, **values)

    def back_up(self, gallery=None):
        path = self.root / f"{next(self._numbers)}.backup"
        write_backup(gallery or self.station, path, PHRASE)
        return path

    def restored(self, backup, folder=None):
        """On a new device, or on the same one with its database lost."""
        name = folder.name if folder else f"new-{next(self._numbers)}"
        for path in folder.glob("gallery.db*") if folder else ():
            path.unlink()
        restore_backup(backup, PHRASE, self.root / name, accept_stale=True)
        return self.open(name)

    def image(self, gallery):
        name = f"image-{next(self._numbers)}"
        shutil.copytree(gallery.folder, self.root / name)
        return self.open(name)

    def connect(self, gallery):
        own, wire = keys.keys_of(gallery), Wire(self, gallery.name)
        host = Host(gallery, Faults(), PlainEars(gallery))
        self.wires.append(wire)
        if isinstance(own, keys.StationKeys):
            return wire, Leader(host, own, wire)
        return wire, Follower(host, own, wire, 60)

    def talk(self, *galleries, turns=400, lose=lambda: False):
        """Connect them until nothing more is said, or for so many turns."""
        nodes = [self.connect(gallery) for gallery in galleries]
        for _ in range(turns):
            before = len(self.sent)
            for wire, role in nodes:
                while wire.inbox:
                    message = wire.inbox.pop(0)
                    if not lose():
                        role.receive(message)
                role.work()
                if isinstance(role, Leader):
                    role.announce()
            if len(self.sent) == before and not any(role.busy for _, role in nodes):
                break
        else:
            assert turns < 400, "they never stop talking"
        self.wires = []

    def sync(self, *terminals, **options):
        self.talk(self.station, *terminals, **options)

    def export(self, gallery=None, **options):
        gallery, path = gallery or self.station, self.root / f"{next(self._numbers)}.stick"
        files.export_file(gallery, path, PlainEars(gallery), clock_trusted=True, **options)
        return path

    def take(self, gallery, path, trusted=True):
        return files.import_file(gallery, path, PlainEars(gallery), clock_trusted=trusted)

    def carry(self, *terminals):
        """As `sync`, by stick: down, up, and down again."""
        for upward in (True, False):
            roster = self.export()
            for terminal in terminals:
                self.take(terminal, roster)
                if upward:
                    self.take(self.station, self.export(terminal))

    def waiting(self):
        return review.items(self.station)

    def settle(self, choice, item=None):
        item = item or self.waiting()[0]
        return review.settle(self.station, item.id, choice, PlainEars(self.station), operator="me")

    def agrees(self, gallery):
        def listed(of):
            site, door = self.station.site.get(), gallery.name
            return {
                one.id: one.as_dict() | {"version": 0, "cards": sorted(one.rights.cards)}
                for one in of.people
                if of is gallery or site.groups_with(one.rights.groups, door)
            }

        return listed(gallery) == listed(self.station)
