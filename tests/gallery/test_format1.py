"""format1/ was written by the first release, from simulated people. Never make it again."""

import hashlib
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from edge_ear import Recognizer
from edge_ear.access.failures import Lockout
from edge_ear.backup.restore import restore_backup
from edge_ear.gallery import Gallery
from edge_ear.people import Rights, Window
from tests.gallery_fixtures import template_of

FIXTURE = Path(__file__).with_name("format1")
PASSPHRASE = "format 1 fixture"
RIGHTS = Rights(("789888",), None, date(2099, 12, 31), (Window(4, 1320, 360),), longer_unlock=True)


@pytest.mark.parametrize("source", ["gallery", "backup"])
def test_format_1_still_opens(data_dir, source):
    if source == "gallery":
        shutil.copytree(FIXTURE, data_dir)
    else:
        restore_backup(
            FIXTURE / "backup", PASSPHRASE, data_dir, None, PASSPHRASE, accept_stale=True
        )
    with Gallery.open(data_dir, None, PASSPHRASE) as gallery:
        assert (gallery.people.names(), gallery.upkeep.check()) == (
            ["simulated 1", "simulated 2"],
            [],
        )
        person = gallery.people.by_pin("0815")
        assert (person, person.rights) == (gallery.find_by_card("12:3456"), RIGHTS)
        crop = gallery.samples.load(gallery.samples.ids(person.id)[0]).crop
        assert hashlib.sha256(crop.tobytes()).hexdigest().startswith("babe682248b5935e")
        assert next(gallery.events(event="granted")).details == {"score": 4.5}
        assert gallery.people.was_removed((FIXTURE / "removals.txt").read_text().strip())
        # A restore on a new device cannot know which tokens were revoked, so it keeps none.
        assert gallery.state.get("web/example") == ([1] if source == "gallery" else None)
        if source == "gallery":
            assert template_of(gallery, 1, "fixture", "1").tolist() == [[1, 0.5]]
            assert gallery.lockouts.get("card", person.id) == Lockout(2, 1.0)


def test_its_people_are_recognised_by_todays_models(data_dir):
    shutil.copytree(FIXTURE, data_dir)
    with Recognizer.open(data_dir, passphrase=PASSPHRASE) as ears:
        assert ears.identify(ears.gallery.samples.load(2)).person == "simulated 2"


def test_the_upgrade_erases_the_removed_from_what_was_set_aside(data_dir, sql):
    shutil.copytree(FIXTURE, data_dir)
    shutil.copy(data_dir / "gallery.db", aside := data_dir / "set-aside-1-gallery.db")
    with closing(sqlite3.connect(aside)) as db, db:
        removed = (FIXTURE / "removals.txt").read_text().strip()
        db.execute("UPDATE people SET id = ? WHERE slot = 1", (removed,))
    Gallery.open(data_dir, None, PASSPHRASE).close()
    with closing(sqlite3.connect(aside)) as db:
        assert db.execute("SELECT slot FROM people").fetchall() == [(2,)]
