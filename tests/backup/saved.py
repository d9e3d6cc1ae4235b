"""A backup for tests to start from."""

import pytest

from edge_ear.backup.writing import back_up, write_backup
from edge_ear.gallery import Gallery
from edge_ear.settings.storage import StorageSettings

SECRET = "a long passphrase"


@pytest.fixture
def saved(data_dir, tmp_path, enrol):
    """A backup of ada and bo, whose gallery is closed."""
    with Gallery.open(data_dir) as gallery:
        ada = enrol(gallery, "Lovelace", 1, 2, consent="form 17")
        enrol(gallery, "bo", 3)
        gallery.update("Lovelace", cards=["7"], pin="4711")
        gallery.log("granted", ada.id, score=4.5)
        gallery.state.put("web/token", "secret"), gallery.state.put("fleet/seen", "kept")
        write_backup(gallery, tmp_path / "backup", SECRET)
    return tmp_path / "backup"


def back_up_folder(folder, path):
    def write(gallery, lost):
        return write_backup(gallery, path, SECRET, lost)

    return back_up(folder, StorageSettings(), None, write, path.parent)
