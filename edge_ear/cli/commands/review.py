from pathlib import Path
from typing import TYPE_CHECKING

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.listing import listing_group
from edge_ear.cli.operators import operator_option
from edge_ear.cli.options import PATH
from edge_ear.errors import BadInput
from edge_ear.events import Kind

if TYPE_CHECKING:
    from edge_ear.fleet.review import Item
    from edge_ear.types import Sample

_DONE = {"merge": "merged", "keep_both": "kept both", "accept": "accepted", "reject": "rejected"}
_PICTURE_SIZE, _GAP = (192, 256), 24


def _line(item: "Item") -> str:
    choices = ", ".join(choice.replace("_", "-") for choice in item.choices)
    # What a new person is given is all in `review show`.
    changed = item.other is not None and item.other.id == item.person.id
    changes = (f"{one['field']}: {one['station']} -> {one['device']}" for one in item.changes)
    detail = f" ({'; '.join(changes)})" if changed else ""
    return f"{item.id}  {item.kind:9}  {item.text}{detail}  [{choices}]"


@listing_group
def command(cli: Invocation) -> None:
    """At the station: list or settle what terminals have sent that needs a decision."""
    from edge_ear.fleet import review

    items = review.items(cli.gallery())
    for item in items:
        cli.out.emit(item.as_dict(), _line(item))
    if not items:
        cli.out.note("nothing is waiting for review")


def _side_by_side(arrived: list["Sample"], here: list["Sample"]) -> bytes:
    import io

    from PIL import Image, ImageOps

    columns = [[s.crop for s in samples if s.crop is not None] for samples in (arrived, here)]
    if not any(columns):
        raise BadInput("neither of them has a picture of an ear")
    width, height = _PICTURE_SIZE
    sheet = Image.new("L", (2 * width + _GAP, height * max(map(len, columns))), "white")
    for column, crops in enumerate(columns):
        for row, crop in enumerate(crops):
            picture = Image.fromarray(crop)
            sheet.paste(
                ImageOps.pad(picture, _PICTURE_SIZE), (column * (width + _GAP), row * height)
            )
    sheet.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@command.command()
@click.argument("item_id", metavar="ID")
@click.option(
    "--picture",
    type=PATH,
    help="Write a PNG with the ears that arrived on the left, and the station's on the right.",
)
@click.pass_obj
def show(cli: Invocation, item_id: str, picture: Path | None) -> None:
    """Show what one item would change."""
    from edge_ear.fleet import review

    gallery = cli.gallery()
    item = review.item(gallery, item_id)
    if picture:
        if picture.exists():
            raise BadInput(f"{picture} exists: choose another name")
        data = _side_by_side(*review.ears(gallery, item_id))
        with gallery.output_file(picture) as file:
            file.write(data)
    changes = (f"  {one['field']}: {one['station']} -> {one['device']}" for one in item.changes)
    choices = ", ".join(choice.replace("_", "-") for choice in item.choices)
    cli.out.emit(item.as_dict(), "\n".join([item.text, *changes, f"choose: {choices}"]))


def _settle(
    cli: Invocation, choice: str, item_ids: tuple[str, ...], terminal: str | None, operator: str
) -> None:
    from edge_ear.fleet import review

    if bool(item_ids) == bool(terminal):
        raise click.UsageError("give either the ids that `edge-ear review` lists, or --from")
    recognizer = cli.recognizer()
    gallery = recognizer.gallery
    items = [review.item(gallery, one) for one in dict.fromkeys(item_ids)]
    if terminal:
        theirs = (one for one in review.items(gallery) if one.terminal == terminal)
        items = [one for one in theirs if choice == "reject" or one.kind == "access"]
        if not items:
            raise BadInput(f"nothing from {terminal[:40]!r} is waiting to be {_DONE[choice]}")
    settled = review.settle_each(gallery, items, choice, recognizer, operator=operator)
    for item, still in settled:
        if still:
            cli.out.emit(still.as_dict(), f"still waiting: {_line(still)}")
        else:
            record = {"event": Kind.REVIEW_SETTLED, "id": item.id, "choice": choice}
            cli.out.emit(record, f"{_DONE[choice]}: {item.text}")


_ids = click.argument("item_ids", metavar="ID...", nargs=-1)


@command.command()
@click.argument("item_ids", metavar="ID...", nargs=-1, required=True)
@operator_option
@click.pass_obj
def merge(cli: Invocation, item_ids: tuple[str, ...], operator: str) -> None:
    """They are one person: keep both histories and every restriction."""
    _settle(cli, "merge", item_ids, None, operator)


@command.command("keep-both")
@click.argument("item_ids", metavar="ID...", nargs=-1, required=True)
@operator_option
@click.pass_obj
def keep_both(cli: Invocation, item_ids: tuple[str, ...], operator: str) -> None:
    """They are two people. The newcomer gives up a number or card that is taken."""
    _settle(cli, "keep_both", item_ids, None, operator)


@command.command()
@_ids
@click.option(
    "--from", "terminal", metavar="TERMINAL", help="All of its access that collides with nobody."
)
@operator_option
@click.pass_obj
def accept(cli: Invocation, item_ids: tuple[str, ...], terminal: str | None, operator: str) -> None:
    """Do what the terminal asked."""
    _settle(cli, "accept", item_ids, terminal, operator)


@command.command()
@_ids
@click.option("--from", "terminal", metavar="TERMINAL", help="Everything that came from it.")
@operator_option
@click.pass_obj
def reject(cli: Invocation, item_ids: tuple[str, ...], terminal: str | None, operator: str) -> None:
    """Undo it at the terminal too. A new person is erased for good."""
    _settle(cli, "reject", item_ids, terminal, operator)
