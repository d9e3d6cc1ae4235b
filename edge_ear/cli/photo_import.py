"""Enrols a folder of many people's photos."""

import re
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from edge_ear.cli.ear_files import files_under, skipped_line
from edge_ear.cli.output import Output, counted, plain, reason_of
from edge_ear.errors import BadInput, EnrolmentRefused, NoUsableEar
from edge_ear.people import Person
from edge_ear.spreadsheets.tables import SUFFIXES
from edge_ear.types import Skipped

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer

_SERIES = re.compile(r"([ _-]+(\d\d?|l|r|left|right)| ?\(\d+\))$", re.IGNORECASE)


def _readings(stem: str) -> list[str]:
    """Longest first, since the end of a number such as 12-1 looks like a photo's count."""
    shorter = _SERIES.sub("", stem)
    return [stem, *(_readings(shorter) if shorter != stem else ())]


class PhotoImport:
    """One person's trouble does not stop the others. A fault of the gallery does."""

    def __init__(self, out: Output, recognizer: "Recognizer", enrolment: dict[str, Any]) -> None:
        self._out, self._recognizer, self._enrolment = out, recognizer, enrolment
        self._people = recognizer.gallery.people
        self._enrolled = self._added = self._skipped = 0
        self._failure_codes: list[int] = []

    def run(self, folder: Path, entries: list[Path], on_sheet: list[str], new_only: bool) -> int:
        """`on_sheet` holds the name or number of each person on a sheet that came with them."""
        if owner := self._known(folder.resolve().name):  # their 1.jpg would go to number 1
            raise BadInput(
                f"this is the folder of {owner.label}: import the folder that holds it, "
                "or rename it if it holds several people"
            )
        sources = self._sources(entries)
        with_photos = {person.id for who in sources if (person := self._known(who))}
        listed = filter(None, map(self._known, on_sheet))
        waiting = next((p for p in listed if not p.samples and p.id not in with_photos), None)
        for who, paths in self._out.progress(list(sources.items()), "person"):
            try:
                person = self._people.find(who)
                if person is None:
                    self._check_is_new(who, waiting)
                if not (new_only and person and person.samples):
                    self._enrol(
                        who, [file for path in paths for file in files_under(path)], person is None
                    )
            except (BadInput, NoUsableEar, EnrolmentRefused) as error:
                self._failure_codes.append(error.exit_code)
                record = {"event": "failed", "person": who, "reason": reason_of(error)}
                self._out.emit(record | {"message": str(error)}, f"NOT enrolled {who}: {error}")
        return self._finish()

    def _known(self, who: str) -> Person | None:
        try:
            return self._people.find(who)
        except BadInput:
            return None

    def _sources(self, entries: list[Path]) -> dict[str, list[Path]]:
        """A loose file counts only under the number or name of someone who is already here."""
        sources: dict[str, list[Path]] = defaultdict(list)
        for entry in entries:
            stems = _readings(entry.stem)
            if entry.is_dir():
                sources[entry.name].append(entry)
            elif entry.suffix.lower() in SUFFIXES:
                self._skip(entry, "bad_input", "if it is a sheet of people, pass it with --csv")
            elif who := next((stem for stem in stems if self._known(stem)), None):
                sources[who].append(entry)
            else:
                self._skip(entry, "bad_input", "it is in no person's folder, and names nobody")
        if not sources:
            raise BadInput(
                "there is no sub-folder, and no photo under the number or name of someone who is "
                "here: give each person a folder, or import their sheet first"
            )
        return sources

    def _check_is_new(self, who: str, waiting: Person | None) -> None:
        """A folder that missed its person would make a second one, who has none of their limits."""
        if self._people.was_removed_as(who, who) or self._people.was_removed_as(who, None):
            raise BadInput(
                "they were removed or renamed: if this is someone new, use `people add` first"
            )
        if waiting:
            raise BadInput(
                f"they are not on the sheet, while {waiting.label} is and has no photos: "
                "name the folder as the sheet does, or import it without the sheet"
            )
        self._people.check_is_no_number(who)

    def _enrol(self, who: str, files: list[Path], new: bool) -> None:
        if not files:
            raise BadInput("there are no files in the folder")
        try:
            done = self._recognizer.enroll(who, files, **self._enrolment)
        except (BadInput, NoUsableEar):
            self._explain(files)
            raise
        for item in done.skipped:
            self._skip(item.input, item.reason, item.message)
        self._enrolled += 1
        self._added += done.added
        record = {"event": "enrolled", "person": done.person, "added": done.added}
        ears = counted(done.added, "ear")
        label = self._people.label(done.person_id) or done.person
        text = f"enrolled {label}, who is new: {ears}" if new else f"added {ears} to {label}"
        self._out.emit(record | {"created": new}, text)

    def _explain(self, files: list[Path]) -> None:
        """When no file was usable, `enroll` tells only of the first."""
        for file in files:
            try:
                if flaw := self._recognizer.extract(file).flaw:
                    raise NoUsableEar(flaw)
            except (BadInput, NoUsableEar) as error:
                self._skip(file, reason_of(error), str(error))

    def _skip(self, file: Path | str, reason: str, message: str) -> None:
        item = Skipped(str(file), reason, message)
        self._skipped += 1
        self._out.emit({"event": "skipped"} | plain(item), skipped_line(item))

    def _finish(self) -> int:
        failed = len(self._failure_codes)
        counts = {"people": self._enrolled, "added": self._added, "skipped": self._skipped}
        self._out.emit(
            {"event": "done", **counts, "failed": failed},
            f"{counted(self._enrolled, 'person', 'people')} enrolled with "
            f"{counted(self._added, 'ear')}; {counted(self._skipped, 'file')} skipped; "
            f"{failed} not enrolled",
        )
        return 0 if self._enrolled else max(self._failure_codes, default=0)
