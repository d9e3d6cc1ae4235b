"""Runs in the guest: checks the gallery after a power cut, then writes until the next one.

Each finished change is announced on the serial port, which the host records. The argument is
the last that it heard of.
"""

import itertools
import sys
from pathlib import Path

from edge_ear.gallery import Gallery

with Gallery.open(Path("/var/lib/edge-ear")) as gallery:
    assert not (problems := gallery.upkeep.check()), problems
    heard = int(sys.argv[1])
    for number in range(1, heard + 1):
        person = gallery.people.find(f"visitor {number}")
        assert (person is None) if number % 3 == 0 else person.rights.suspended, number
    print("checked", flush=True)
    for number in itertools.count(heard + 1) if "--write" in sys.argv else ():
        name = f"visitor {number}"
        if not gallery.people.find(name):
            gallery.add_person(name)
        gallery.update(name, suspended=True)
        if number % 3 == 0:
            gallery.changes.remove(gallery.people.require(name).id)
        if number % 5 == 0:
            gallery.key.rotate()
        print(f"written {number}.", flush=True)
