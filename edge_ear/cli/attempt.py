"""One attempt from the command line, for `verify` and `identify`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from edge_ear.cli.ear_files import files_or_camera
from edge_ear.cli.invocation import Invocation
from edge_ear.cli.operators import login_name
from edge_ear.cli.output import plain
from edge_ear.errors import NoUsableEar
from edge_ear.events import Reason
from edge_ear.people.person import label_of

if TYPE_CHECKING:
    from edge_ear.recognizer import Input, Recognizer
    from edge_ear.types import Result, Side

ACCEPTED, REJECTED = 0, 1
CAMERA_FRAMES = 3


def _describe(result: "Result", label: str | None) -> str:
    figures = f"score {result.score:.2f}, threshold {result.threshold:.2f}"
    if result.depth_check != "not_run":
        figures += f", depth check {result.depth_check}"
    if result.accepted:
        return f"accepted: {label or result.person} ({figures})"
    why = Reason.in_words(result.reason)
    return f"rejected: {why[:1].lower()}{why[1:]} ({figures})"


@dataclass(frozen=True)
class Shown:
    """Where the ears come from, and what compares them: the options of both commands."""

    files: Sequence[Path]
    matcher: str | None
    side: "Side | None"
    source: str | None

    def inputs(self, cli: Invocation, recognizer: "Recognizer") -> Sequence["Input"]:
        inputs = files_or_camera(cli, recognizer, self.files, self.source, CAMERA_FRAMES)
        if not (self.side and self.files):
            return inputs
        from edge_ear.capture.scans import is_scan

        return [recognizer.extract(f, self.side) if is_scan(f) else f for f in self.files]


def attempt(cli: Invocation, who: str | None, shown: Shown) -> int:
    """Verify that person, or identify if there is none. Returns the exit code."""
    from edge_ear.types import NO_SCORE, Result

    recognizer = cli.recognizer(shown.matcher)
    gallery = recognizer.gallery
    claimed = None if who is None else gallery.people.require(who)
    try:
        inputs = shown.inputs(cli, recognizer)
        if claimed:
            result = recognizer.verify(claimed, inputs, log=False)
        else:
            result = recognizer.identify(inputs, log=False)
    except NoUsableEar as error:
        # With a result's fields, so that a script which reads `accepted` always finds it.
        threshold = recognizer.threshold(people=1 if claimed else gallery.samples.people_count())
        result = Result(
            False, None, NO_SCORE, threshold, error.reason, recognizer.matcher, frames=0
        )
        cli.out.note(f"edge-ear: {error}")
        cli.out.emit(plain(result) | {"error": str(error), "exit_code": error.exit_code})
        return error.exit_code
    result = recognizer.apply_rights(result, datetime.now(), claimed.id if claimed else None)
    cli.out.emit(result, _describe(result, gallery.people.label(result.person_id)))
    return ACCEPTED if result.accepted else REJECTED


def list_candidates(cli: Invocation, count: int, shown: Shown) -> int:
    """Returns the exit code, which says only whether anybody was listed."""
    recognizer = cli.recognizer(shown.matcher)
    inputs = shown.inputs(cli, recognizer)
    found = recognizer.candidates(inputs, count, operator=login_name())
    lines = [
        "This is no match: confirm who it is by other facts." if found else "Nobody is likely."
    ]
    for rank, one in enumerate(found, 1):
        lines.append(f"{rank}. {label_of(one.person, one.number)}, score {one.score:.2f}")
    cli.out.emit({"accepted": False, "person": None, "candidates": found}, "\n".join(lines))
    return ACCEPTED if found else REJECTED
