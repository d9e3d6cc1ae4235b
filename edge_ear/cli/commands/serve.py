import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.options import matcher_option


@click.command()
@click.option(
    "--names/--no-names",
    default=None,
    help="Whether events name people. Default: they do, except in text for systemd's journal.",
)
@matcher_option
@click.pass_obj
def command(cli: Invocation, names: bool | None, matcher: str | None) -> None:
    """Serve the API, the console and the fleet, with no camera.

    It is a station's one command, and alone it is a recognition service. It prints its address,
    then one event a line, and drives no pin.
    """
    from edge_ear.cli.services import serve_without_camera

    serve_without_camera(cli, matcher, names)
