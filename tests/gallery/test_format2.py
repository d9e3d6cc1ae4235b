"""format2/ was written by version 0.3.0, from simulated people. Never make it again.

The card 8 was withdrawn after its backup was made.
"""

import shutil
from datetime import date, datetime
from pathlib import Path

import pytest

from edge_ear import Recognizer
from edge_ear.backup.restore import restore_backup

FIXTURE = Path(__file__).with_name("format2")
PASSPHRASE = "format 2 fixture"


@pytest.mark.parametrize("source", ["gallery", "backup"])
def test_format_2_still_opens(data_dir, source):
    shutil.copytree(FIXTURE, data_dir)
    if source == "backup":
        (data_dir / "gallery.db").unlink()
        restore_backup(FIXTURE / "backup", PASSPHRASE, data_dir, None, PASSPHRASE)
    with Recognizer.open(data_dir, passphrase=PASSPHRASE) as recognizer:
        gallery = recognizer.gallery
        person, site = gallery.people.by_pin("0815"), gallery.site.get()
        assert (person.label, person.groups, person.rights.cards) == (
            "simulated 1 (E1)",
            ("Office",),
            ("7",),
        )
        assert (person.fields, person.rights.visit_until) == (
            {"Village": "Kisumu"},
            datetime(2099, 6, 1, 12),
        )
        assert (site.holidays, site.doors["front"].direction) == (
            {date(2099, 1, 1): "New Year"},
            "in",
        )
        assert next(gallery.events(event="granted")).details == {"score": 4.5}
        assert gallery.people.was_removed_as("gone", None) and gallery.state.get("web/example") == [
            1
        ]
        sample = gallery.samples.load(gallery.samples.ids(person.id)[0])
        assert (recognizer.identify(sample).person_id, gallery.upkeep.check()) == (person.id, [])
