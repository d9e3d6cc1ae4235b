from collections.abc import Collection
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.operators import operator_option
from edge_ear.cli.options import PATH
from edge_ear.cli.output import counted
from edge_ear.cli.passphrases import BACKUP_VARIABLE, backup_passphrase_option, get_passphrase
from edge_ear.errors import BadInput, StorageFault
from edge_ear.events import iso_time

if TYPE_CHECKING:
    from edge_ear.backup.contents import Backup
    from edge_ear.gallery import Gallery


@click.command()
@click.argument("file", type=PATH)
@backup_passphrase_option
@operator_option
@click.pass_obj
def command(cli: Invocation, file: Path, passphrase_file: Path | None, operator: str) -> int:
    """Write an encrypted backup, even while the daemon runs.

    FILE and its passphrase are all that `restore` needs, on this device or a new one.
    """
    from edge_ear.backup.writing import back_up, write_backup
    from edge_ear.storage.opening import DATABASE

    if not (cli.data_dir / DATABASE).exists():  # or an empty backup would replace a good one
        raise BadInput(f"there is no gallery in {cli.data_dir}: check --data-dir")

    @cache
    def passphrase() -> str:
        return get_passphrase("Backup passphrase", passphrase_file, BACKUP_VARIABLE, new=True)

    def write(gallery: "Gallery", lost: Collection[str]) -> "Backup":
        return write_backup(
            gallery, file, passphrase(), lost, operator=operator, progress=cli.out.progress
        )

    storage, scratch = cli.settings.storage, file.absolute().parent
    backup = cli.unlocked(lambda secret: back_up(cli.data_dir, storage, secret, write, scratch))
    cli.out.emit(
        {"file": file, **asdict(backup), "created": iso_time(backup.created)},
        f"wrote {counted(backup.people, 'person', 'people')} and "
        f"{counted(backup.events, 'event')} to {file}",
    )
    if not backup.log_intact:
        cli.out.note("the audit log fails its check: see `edge-ear events --verify`")
    if backup.damaged:
        cli.out.note(
            f"not wholly saved, because their data is damaged: {', '.join(backup.damaged)}"
        )
    if not backup.state_whole:
        cli.out.note("some of the gallery could not be read: keep your earlier backup too")
    return 0 if backup.whole else StorageFault.exit_code
