"""Edits on three devices, deliveries in any order, repeats, restores and kills.

The model knows nothing of how records are kept. It notes, for each restriction, whether the
device that lifted it had been told of it.
"""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from edge_ear.backup.restore import restore_backup
from edge_ear.backup.writing import write_backup
from edge_ear.gallery import Change, Copy, Gallery, PackedSample, Trust
from edge_ear.gallery.writer import Writer
from edge_ear.types import Sample

SECRET = "a long passphrase"
DEVICES = st.integers(0, 2)
RESTRICT = {"suspended": {"suspended": True}, "card": {"cards": []}, "group": {"groups": []}}
LIFT = {
    "suspended": {"suspended": False},
    "card": {"cards": ["7"]},
    "group": {"groups": ["Everyone"]},
}
KINDS = st.sampled_from(sorted(RESTRICT))


class Killed(BaseException):
    pass


def in_force(person):
    rights = person.rights
    return {"suspended": rights.suspended, "card": not rights.cards, "group": not rights.groups}


class Devices(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.galleries = [Gallery.open(self.folder / str(number)) for number in range(3)]
        self.id = (
            self.galleries[0].changes.apply(Change(None, {"name": "a", "cards": ["7"]})).person.id
        )
        for gallery in self.galleries:
            gallery.changes.merge(self.galleries[0].copy_of(self.id))
        self.kinds, self.lifted = [], set()  # of each restriction; those that someone lifted
        self.heard = [set(), set(), set()]
        self.messages, self.backups, self.samples = [], {}, 0

    def person(self, device):
        return self.galleries[device].people.get(self.id)

    @rule(device=DEVICES, kind=KINDS)
    def restrict(self, device, kind):
        if self.galleries[device].changes.apply(Change(self.id, RESTRICT[kind])).changed:
            self.heard[device].add(len(self.kinds))
            self.kinds.append(kind)

    @rule(device=DEVICES, kind=KINDS)
    def lift(self, device, kind):
        self.galleries[device].changes.apply(Change(self.id, LIFT[kind]))
        assert not in_force(self.person(device))[kind]
        self.lifted |= {one for one in self.heard[device] if self.kinds[one] == kind}

    @rule(device=DEVICES, kind=KINDS)
    def old_sheet(self, device, kind):
        self.galleries[device].changes.apply(Change(self.id, LIFT[kind], blind=True))

    @rule(device=DEVICES)
    def enrol(self, device):
        self.samples += 1
        sample = PackedSample.of(Sample("left", 1.0, np.full((2, 2), self.samples, np.uint8)), {})
        self.galleries[device].changes.apply(Change(self.id, add_samples=[sample]))

    @rule(device=DEVICES)
    def send(self, device):
        self.messages.append(
            (self.galleries[device].copy_of(self.id).encode(), set(self.heard[device]))
        )

    @precondition(lambda self: self.messages)
    @rule(device=DEVICES, which=st.integers(0), trust=st.sampled_from(Trust))
    def deliver(self, device, which, trust):
        data, heard = self.messages[which % len(self.messages)]
        self.galleries[device].changes.merge(Copy.decode(data), trust)
        self.heard[device] |= heard

    @rule(device=DEVICES)
    def back_up(self, device):
        self.backups[device] = self.folder / f"{device}.backup"
        write_backup(self.galleries[device], self.backups[device], SECRET)

    @precondition(lambda self: self.backups)
    @rule(which=st.integers(0), lost=st.booleans())
    def restore(self, which, lost):
        device = sorted(self.backups)[which % len(self.backups)]
        self.send(device)  # so that its samples are somewhere
        folder = self.galleries[device].folder
        self.galleries[device].close()
        if lost:
            (folder / "gallery.db").unlink()
        restore_backup(self.backups[device], SECRET, folder)
        self.galleries[device] = Gallery.open(folder)

    @rule(device=DEVICES, kind=KINDS)
    def die_between_the_file_and_the_commit(self, device, kind):
        gallery, write_ahead = self.galleries[device], Writer._write_ahead
        was = in_force(self.person(device))[kind]

        def die():
            write_ahead(gallery._writer)
            raise Killed

        gallery._writer._write_ahead = die
        with suppress(Killed):
            gallery.changes.apply(Change(self.id, (LIFT if was else RESTRICT)[kind]))
        gallery.close()
        self.galleries[device] = Gallery.open(gallery.folder)
        assert in_force(self.person(device))[kind]

    @invariant()
    def a_restriction_holds_wherever_it_was_heard_until_someone_who_knew_lifts_it(self):
        for device, heard in enumerate(self.heard):
            forces = in_force(self.person(device))
            assert all(forces[self.kinds[one]] for one in heard - self.lifted)

    def teardown(self):
        try:
            self.everyone_ends_with_the_same_and_loses_no_sample()
        finally:
            for gallery in self.galleries:
                gallery.close()
            shutil.rmtree(self.folder)

    def everyone_ends_with_the_same_and_loses_no_sample(self):
        for device in range(3):
            self.send(device)
        for gallery in self.galleries:
            for data, _ in self.messages:
                gallery.changes.merge(Copy.decode(data))
        assert self.person(0) == self.person(1) == self.person(2)
        assert self.person(0).samples == self.samples


TestDevices = Devices.TestCase
TestDevices.settings = settings(
    max_examples=12, stateful_step_count=40, phases=[Phase.generate]
)  # shrinking takes minutes
