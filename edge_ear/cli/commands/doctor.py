import click

from edge_ear.cli.invocation import Invocation


@click.command()
@click.option("--source", metavar="S", help="The camera to check, as for `run`.")
@click.pass_obj
def command(cli: Invocation, source: str | None) -> int:
    """Check the device, and say how to mend what is wrong.

    Covers models, camera, light, focus, pins, readers, clock, disk, key and gallery, and
    measures how often the enrolled people pass for each other. It works
    beside a running daemon and never moves the relay. Exits 4 if a check fails.
    """
    from edge_ear.diagnostics.doctor import Doctor

    failed = False
    for finding in Doctor(cli.settings, cli.data_dir, source, cli.gallery).findings():
        failed |= finding.status == "failed"
        remedy = f"\n{'':17}-> {finding.remedy}" if finding.remedy else ""
        cli.out.emit(finding, f"{finding.status:8} {finding.check:7} {finding.detail}{remedy}")
    return 4 if failed else 0
