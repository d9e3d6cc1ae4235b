from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.operators import operator_option
from edge_ear.cli.options import PATH
from edge_ear.cli.output import counted
from edge_ear.cli.passphrases import BACKUP_VARIABLE, backup_passphrase_option, get_passphrase
from edge_ear.gallery.values import iso_time

if TYPE_CHECKING:
    from edge_ear.backup.restore import Restored


def _warnings(result: "Restored", has_removals: bool) -> list[str]:
    backup = result.backup
    warnings = {
        "anyone removed on another device since that date is back: remove them again, or "
        "restore with --removals": result.from_elsewhere and not has_removals,
        "the backup's gallery had a passphrase, and this one has none: "
        "run `edge-ear key passphrase`": backup.protected and not result.protected,
        "the backup's audit log had been edited or damaged": not backup.log_intact,
    }
    lists: dict[str, Sequence[object]] = {
        "left out, because someone else now has their name": result.name_taken,
        "damaged when the backup was made, and so not in it": backup.damaged,
        "set aside (delete these when all is well: `remove` does not reach them)": result.set_aside,
    }
    return [
        *(warning for warning, applies in warnings.items() if applies),
        *(f"{what}: {', '.join(map(str, items))}" for what, items in lists.items() if items),
    ]


@click.command()
@click.argument("file", type=PATH)
@backup_passphrase_option
@click.option(
    "--removals",
    type=PATH,
    help="People removed since the backup: the old device's removals.txt, or a name on each line.",
)
@click.option(
    "--overwrite", is_flag=True, help="Also put back the old rights of people still here."
)
@click.option("--afresh", is_flag=True, help="Set the present gallery and its key aside first.")
@operator_option
@click.pass_obj
def command(
    cli: Invocation,
    file: Path,
    passphrase_file: Path | None,
    removals: Path | None,
    overwrite: bool,
    afresh: bool,
    operator: str,
) -> None:
    """Bring back a backup's people, here or on a new device.

    People enrolled since stay, and people removed on this device stay removed.
    """
    from edge_ear.backup.restore import read_removals, restore_backup

    removed = read_removals(removals) if removals else []
    secret = get_passphrase("Backup passphrase", passphrase_file, BACKUP_VARIABLE, new=False)
    result = cli.unlocked(
        lambda passphrase: restore_backup(
            file,
            secret,
            cli.data_dir,
            cli.settings.storage,
            passphrase,
            removals=removed,
            overwrite=overwrite,
            afresh=afresh,
            operator=operator,
        )
    )
    record, created = asdict(result), result.backup.created
    del record["backup"]
    cli.out.emit(
        {"backup_date": iso_time(created), **record},
        f"backup of {datetime.fromtimestamp(created).astimezone():%Y-%m-%d %H:%M %Z}: restored "
        f"{counted(result.restored, 'person', 'people')} and {counted(result.events, 'event')}; "
        f"{result.kept} already here, {result.removed} left out as removed",
    )
    for warning in _warnings(result, bool(removed)):
        cli.out.note(warning)
