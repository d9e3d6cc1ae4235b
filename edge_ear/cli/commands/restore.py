import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.operators import operator_option
from edge_ear.cli.options import PATH
from edge_ear.cli.output import counted
from edge_ear.cli.passphrases import (
    BACKUP_VARIABLE,
    NEW_VARIABLE,
    backup_passphrase_option,
    get_passphrase,
)
from edge_ear.errors import StaleBackup
from edge_ear.events import iso_time

if TYPE_CHECKING:
    from edge_ear.backup.merging import Lookalikes, Restored
    from edge_ear.settings import Settings


def _warnings(result: "Restored") -> list[str]:
    backup = result.backup
    warnings = {
        "make again every removal, suspension and other revocation since that date (--removals "
        "takes a list of people), and make new tokens and operators": result.stale,
        "the backup's gallery had a passphrase or a sealed key, and this one has none: "
        "run `edge-ear setup` or `edge-ear key passphrase`": backup.protected
        and not result.protected,
        "some of the old gallery could not be read, so people and ears that were added after "
        "the backup may be missing": result.newer_lost,
        "the backup's audit log had been edited or damaged": not backup.log_intact,
    }
    lists: dict[str, Sequence[object]] = {
        "restored beside someone of the same name, so rename or merge them": result.namesakes,
        "restored but suspended, so merge or resume them": result.duplicates,
        "restrictions made since the backup stay, for": result.still_limited,
        "damaged when the backup was made, and so not wholly in it": backup.damaged,
        "set aside (a damaged one is deleted at the next removal of a person)": result.set_aside,
    }
    return [
        *(warning for warning, applies in warnings.items() if applies),
        *(f"{what}: {'; '.join(map(str, items))}" for what, items in lists.items() if items),
    ]


def _lookalikes_by(settings: "Settings") -> "Lookalikes":
    """The models are loaded only if someone was enrolled here whom the backup lacks."""
    from edge_ear.recognizer import Recognizer

    recognizer_of = cache(lambda gallery: Recognizer(gallery, "auto", settings))
    return lambda gallery, person_id: [
        other.person_id for other in recognizer_of(gallery).duplicates(person_id=person_id)
    ]


def _with_answers(cli: Invocation, restore: Callable[..., "Restored"], yes: bool) -> "Restored":
    """Asks what a restore stops for. It stops before it has changed anything."""
    from edge_ear.backup.restore import NeedsPassphrase
    from edge_ear.setup.keys import remember_passphrase

    new = os.environ.get(NEW_VARIABLE)
    while True:
        try:
            result = cli.unlocked(partial(restore, accept_stale=yes, new_passphrase=new))
        except StaleBackup as doubt:
            yes = sys.stdin.isatty() and click.confirm(f"{doubt}.\nRestore anyway?", err=True)
            if not yes:
                raise StaleBackup(f"{doubt}. Add --yes to restore anyway") from None
        except NeedsPassphrase as need:
            if not sys.stdin.isatty():
                raise NeedsPassphrase(f"{need}: set {NEW_VARIABLE}, or add --bare-key") from None
            new = get_passphrase("New gallery passphrase", None, NEW_VARIABLE, new=True)
        else:
            if new and result.set_aside:
                remember_passphrase(cli.settings.storage, new)
            return result


@click.command()
@click.argument("file", type=PATH)
@backup_passphrase_option
@click.option(
    "--removals",
    type=PATH,
    help="People removed since the backup: the old device's removals.txt, or a name on each line.",
)
@click.option(
    "--overwrite",
    is_flag=True,
    help="Also put back the old values of people still here, unless that lifts a restriction.",
)
@click.option("--afresh", is_flag=True, help="Set the present gallery and its key aside first.")
@click.option("--bare-key", is_flag=True, help="Let the new key be bare, though the old was not.")
@click.option("--yes", is_flag=True, help="Go on though later revocations cannot be known here.")
@operator_option
@click.pass_obj
def command(
    cli: Invocation,
    file: Path,
    passphrase_file: Path | None,
    removals: Path | None,
    overwrite: bool,
    afresh: bool,
    bare_key: bool,
    yes: bool,
    operator: str,
) -> None:
    """Bring back a backup's people, here or on a new device.

    People enrolled since stay, and whatever was revoked on this device stays revoked.
    """
    from edge_ear.backup.restore import read_removals, restore_backup

    removed = read_removals(removals) if removals else []
    secret = get_passphrase("Backup passphrase", passphrase_file, BACKUP_VARIABLE, new=False)
    restore = partial(
        restore_backup,
        file,
        secret,
        cli.data_dir,
        cli.settings.storage,
        removals=removed,
        overwrite=overwrite,
        afresh=afresh,
        bare_key=bare_key,
        lookalikes=_lookalikes_by(cli.settings),
        operator=operator,
        progress=cli.out.progress,
    )
    result = _with_answers(cli, restore, yes)
    record, created = asdict(result), result.backup.created
    del record["backup"]
    salvaged = f"; {result.salvaged} saved from the old gallery" * bool(result.salvaged)
    cli.out.emit(
        {"backup_date": iso_time(created), **record},
        f"backup of {datetime.fromtimestamp(created).astimezone():%Y-%m-%d %H:%M %Z}: restored "
        f"{counted(result.restored, 'person', 'people')} and {counted(result.events, 'event')}; "
        f"{result.kept} already here, {result.removed} left out as removed{salvaged}",
    )
    for warning in _warnings(result):
        cli.out.note(warning)
