from dataclasses import asdict
from pathlib import Path

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.operators import operator_option
from edge_ear.cli.options import PATH
from edge_ear.cli.output import counted
from edge_ear.cli.passphrases import BACKUP_VARIABLE, backup_passphrase_option, get_passphrase
from edge_ear.errors import BadInput, StorageFault
from edge_ear.gallery.values import iso_time


@click.command()
@click.argument("file", type=PATH)
@backup_passphrase_option
@operator_option
@click.pass_obj
def command(cli: Invocation, file: Path, passphrase_file: Path | None, operator: str) -> int:
    """Write an encrypted backup, even while the daemon runs.

    FILE and its passphrase are all that `restore` needs, on this device or a new one.
    """
    from edge_ear.backup.writing import write_backup
    from edge_ear.storage.opening import DATABASE

    if not (cli.data_dir / DATABASE).exists():  # or an empty backup would replace a good one
        raise BadInput(f"there is no gallery in {cli.data_dir}: check --data-dir")
    gallery = cli.gallery()
    passphrase = get_passphrase("Backup passphrase", passphrase_file, BACKUP_VARIABLE, new=True)
    backup = write_backup(gallery, file, passphrase, operator=operator)
    cli.out.emit(
        {"file": file, **asdict(backup), "created": iso_time(backup.created)},
        f"wrote {counted(backup.people, 'person', 'people')} and "
        f"{counted(backup.events, 'event')} to {file}",
    )
    if not backup.log_intact:
        cli.out.note("the audit log fails its check: see `edge-ear events --verify`")
    if backup.damaged:
        cli.out.note(f"left out, because their data is damaged: {', '.join(backup.damaged)}")
    return StorageFault.exit_code if backup.damaged or not backup.log_intact else 0
