import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.options import matcher_option

NEXT_STEPS = """
`edge-ear demo --web` opens the kiosk, handheld and console on these people.
Now try your own ear. With a webcam:
  edge-ear enroll me --source 0
  edge-ear run --source 0
Or with photos of the side of your head:
  edge-ear enroll me first.jpg second.jpg
  edge-ear verify me another.jpg"""


@click.command()
@click.option("--depth", is_flag=True, help="Add a range sensor, and hold a photo up to it.")
@click.option("--web", is_flag=True, help="Serve the kiosk, handheld and console until Ctrl-C.")
@matcher_option
@click.pass_obj
def command(cli: Invocation, depth: bool, web: bool, matcher: str | None) -> int:
    """Watch a door decide on simulated people.

    It needs no hardware and no download, and leaves your gallery alone.
    Exits 1 if any decision was wrong.
    """
    if web:
        from edge_ear.cli.demo.browser import serve_demonstration

        serve_demonstration(cli, depth or matcher == "surface", matcher)
        return 0

    from edge_ear.cli.demo.console import demonstrate

    all_right = demonstrate(cli, depth or matcher == "surface", matcher)
    if not depth:
        cli.out.say("A photo of an ear fools a 2D camera: `edge-ear demo --depth` shows the cure.")
    cli.out.say(NEXT_STEPS)
    return 0 if all_right else 1
