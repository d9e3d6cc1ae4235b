from pathlib import Path

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.output import counted
from edge_ear.cli.tables import csv_option, write_csv
from edge_ear.events import describe
from edge_ear.events.sheet import rows


@click.command()
@click.option("--person", metavar="WHO", help="Only this person's.")
@click.option("--event", metavar="KIND", multiple=True, help="Only this kind, such as granted.")
@click.option("--door", metavar="DOOR", help="Only what happened at this terminal.")
@click.option("--operator", metavar="NAME", help="Only what this operator did.")
@click.option("--since", metavar="TIME", help="From this local date or time, like 2027-01-31.")
@click.option("--until", metavar="TIME", help="Up to this time, or to the end of this date.")
@click.option("--after", type=click.IntRange(0, 2**62), help="After this event number.")
@click.option("--last", type=click.IntRange(1, 2**62), metavar="N", help="Only the newest N.")
@csv_option
@click.option("--verify", is_flag=True, help="Only check that the log has not been edited.")
@click.pass_obj
def command(
    cli: Invocation,
    person: str | None,
    event: tuple[str, ...],
    door: str | None,
    operator: str | None,
    since: str | None,
    until: str | None,
    after: int | None,
    last: int | None,
    csv_file: Path | None,
    verify: bool,
) -> None:
    """Show, export or verify the audit log.

    Events come in the order of their numbers, or with --since or --until in which they happened.
    """
    from edge_ear.audit.reading import known_kind
    from edge_ear.people.dates import period

    gallery = cli.gallery()
    if verify:
        count = gallery.audit.verify()
        cli.out.emit(
            {"intact": True, "events": count, "last_seq": gallery.audit.last_seq()},
            f"the audit log is intact: {counted(count, 'event')}",
        )
        return
    start, end = period(since, until)
    found = gallery.events(
        after or 0,
        limit=last,
        event=[known_kind(kind) for kind in event] or None,
        person_id=None if person is None else gallery.people.require(person).id,
        door=door and door.lower(),
        operator=operator,
        since=start,
        until=end,
        newest_first=last is not None,
        by_time=after is None and bool(since or until),
    )
    events = reversed(list(found)) if last else found
    if csv_file is None:
        for one in events:
            cli.out.emit(one.as_dict(), None if cli.out.json else f"{one.seq:6}  {describe(one)}")
    else:
        write_csv(cli.out, gallery, csv_file, rows(events), "event", "events")
