from contextlib import ExitStack
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.operators import operator_option
from edge_ear.cli.options import PATH
from edge_ear.cli.output import counted
from edge_ear.cli.passphrases import BACKUP_VARIABLE, backup_passphrase_option, get_passphrase
from edge_ear.errors import BadInput, StorageFault
from edge_ear.events import iso_time


@click.command()
@click.argument("file", type=PATH)
@backup_passphrase_option
@operator_option
@click.pass_obj
def command(cli: Invocation, file: Path, passphrase_file: Path | None, operator: str) -> int:
    """Write an encrypted backup, even while the daemon runs.

    FILE and its passphrase are all that `restore` needs, on this device or a new one.
    """
    from edge_ear.backup.writing import opened_for_backup, write_backup
    from edge_ear.storage.opening import DATABASE

    if not (cli.data_dir / DATABASE).exists():  # or an empty backup would replace a good one
        raise BadInput(f"there is no gallery in {cli.data_dir}: check --data-dir")
    with ExitStack() as stack:
        opener = partial(opened_for_backup, cli.data_dir, cli.settings.storage, beside=file)
        gallery = cli.unlocked(lambda secret: stack.enter_context(opener(secret)))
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
        cli.out.note(
            f"not wholly saved, because their data is damaged: {', '.join(backup.damaged)}"
        )
    if not backup.state_whole:
        cli.out.note("some of the gallery could not be read: keep your earlier backup too")
    return 0 if backup.whole else StorageFault.exit_code
