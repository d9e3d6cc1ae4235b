import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.output import counted

_HELD_BACK = {
    "clock_untrusted": "nothing vouches for the clock",
    "clock_jump": "the clock jumped, or the device was off, and that time does not count",
}


@click.command()
@click.option("--force", is_flag=True, help="Take the clock and the log's dates to be right.")
@click.option("--repair", is_flag=True, help="Drop damaged templates too, so they are made again.")
@click.pass_obj
def command(cli: Invocation, force: bool, repair: bool) -> None:
    """Erase people and events that are past the retention limits.

    The limits are the storage.keep_... settings. The daemon applies them by itself.
    """
    from edge_ear.terminal.clock import Clock

    gallery = cli.gallery()
    repaired = gallery.upkeep.repair() if repair else 0
    purged = gallery.purge(Clock(cli.settings.access).wall() is not None, force=force)
    text = (
        f"erased {counted(purged.people, 'person', 'people')} and {counted(purged.events, 'event')}"
    )
    if repair:
        text += f"; {counted(repaired, 'sample')} will get new templates"
    cli.out.emit(purged._asdict() | {"repaired": repaired}, text)
    if purged.skipped:
        cli.out.note(f"{_HELD_BACK[purged.skipped]}: check the date, then use --force")
    if not cli.settings.storage.limits_retention:
        cli.out.note("no retention limit is set: see the storage.keep_... settings")
