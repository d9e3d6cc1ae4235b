import os
from pathlib import Path

import click

from edge_ear.cli.commands import backup
from edge_ear.cli.invocation import Invocation
from edge_ear.errors import BadInput


@click.command()
@click.pass_context
def command(context: click.Context) -> int:
    """Write the next backup that `setup` scheduled, and delete the oldest."""
    from edge_ear.setup.backups import PASSPHRASE, Backups
    from edge_ear.storage.opening import DATABASE

    cli: Invocation = context.obj
    storage = cli.settings.storage
    if not (storage.backup_folder and (cli.data_dir / DATABASE).exists()):
        raise BadInput("no backups are scheduled: run `edge-ear setup`")
    gallery = cli.gallery()
    if not (passphrase := gallery.state.get(PASSPHRASE)):
        raise BadInput("the backups have no passphrase yet: run `edge-ear setup`")
    backups = Backups(storage.backup_folder, gallery.id)
    with os.fdopen(os.memfd_create("passphrase"), "w") as memory:
        print(passphrase, file=memory, flush=True)
        code: int = context.invoke(
            backup.command,
            file=backups.next_file(),
            passphrase_file=Path(f"/proc/self/fd/{memory.fileno()}"),
            operator="schedule",
        )
    if not code:  # a backup with gaps must not push out the whole ones
        backups.keep_newest(storage.keep_backups)
    return code
