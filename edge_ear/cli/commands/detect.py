from pathlib import Path
from typing import TYPE_CHECKING

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.options import PATH
from edge_ear.cli.output import plain
from edge_ear.errors import HINTS, BadInput, NoUsableEar

if TYPE_CHECKING:
    from edge_ear.types import Ear


def _describe(ear: "Ear") -> str:
    x, y, width, height = ear.box
    verdict = f"; {HINTS[ear.problem]}" if ear.problem else ""
    return f"{ear.side} ear at {x},{y}, {width}x{height} px, quality {ear.quality:.2f}{verdict}"


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=PATH)
@click.pass_obj
def command(cli: Invocation, files: tuple[Path, ...]) -> int:
    """Find the ears in photos. --json adds their landmarks.

    Exits 2 if a file cannot be read, else 3 if one shows no usable ear. It opens no gallery.
    """
    from edge_ear.recognizer.inputs import Reader

    reader, codes = Reader.of(cli.settings.recognition), set()
    for file in files:
        try:
            ears = reader.detect(file)
        except BadInput as error:
            codes.add(error.exit_code)
            cli.out.note(f"edge-ear: {error}")
            cli.out.emit({"file": file, "error": str(error), "reason": "bad_input"})
            continue
        if all(ear.problem for ear in ears):
            codes.add(NoUsableEar.exit_code)
        records = [plain(ear) | {"landmarks": ear.landmarks.astype(float).round(1)} for ear in ears]
        lines = [_describe(ear) for ear in ears] or [HINTS["no_ear"]]
        cli.out.emit({"file": file, "ears": records}, "\n".join(f"{file}: {x}" for x in lines))
    return min(codes, default=0)
