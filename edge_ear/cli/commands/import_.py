from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from edge_ear.cli import options
from edge_ear.cli.ear_files import files_under, listed, skipped_line
from edge_ear.cli.invocation import Invocation
from edge_ear.cli.operators import operator_option
from edge_ear.cli.output import Output, counted, plain, reason_of
from edge_ear.errors import BadInput, EnrolmentRefused, NoUsableEar

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer


class _Importer:
    def __init__(self, out: Output, ears: "Recognizer", enrolment: dict[str, Any]) -> None:
        self.out, self.ears, self.enrolment = out, ears, enrolment
        self.people = self.added = self.skipped = 0
        self.failure_codes: list[int] = []

    def skip(self, file: Path | str, reason: str, message: str) -> None:
        from edge_ear.types import Skipped

        item = Skipped(str(file), reason, message)
        self.skipped += 1
        self.out.emit({"event": "skipped"} | plain(item), skipped_line(item))

    def _explain(self, files: list[Path]) -> None:
        """When no file was usable, `enroll` tells only of the first."""
        for file in files:
            try:
                if flaw := self.ears.extract(file).flaw:
                    raise NoUsableEar(flaw)
            except (BadInput, NoUsableEar) as error:
                self.skip(file, reason_of(error), str(error))

    def _enrol(self, folder: Path) -> None:
        if not (files := files_under(folder)):
            raise BadInput("there are no files in the folder")
        try:
            done = self.ears.enroll(folder.name, files, **self.enrolment)
        except (BadInput, NoUsableEar):
            self._explain(files)
            raise
        for item in done.skipped:
            self.skip(item.input, item.reason, item.message)
        self.people += 1
        self.added += done.added
        self.out.emit(
            {"event": "enrolled", "person": done.person, "added": done.added},
            f"enrolled {done.person}: {counted(done.added, 'ear')}",
        )

    def person(self, folder: Path) -> None:
        """One person's trouble does not stop the others. A fault of the gallery does."""
        try:
            self._enrol(folder)
        except (BadInput, NoUsableEar, EnrolmentRefused) as error:
            self.failure_codes.append(error.exit_code)
            reason = reason_of(error)
            self.out.emit(
                {"event": "failed", "person": folder.name, "reason": reason, "message": str(error)},
                f"NOT enrolled {folder.name}: {error}",
            )

    def finish(self) -> int:
        failed = len(self.failure_codes)
        self.out.emit(
            {"event": "done", "people": self.people, "added": self.added}
            | {"skipped": self.skipped, "failed": failed},
            f"{counted(self.people, 'person', 'people')} enrolled with {counted(self.added, 'ear')}"
            f"; {counted(self.skipped, 'file')} skipped; {failed} not enrolled",
        )
        return 0 if self.people else max(self.failure_codes, default=0)


def _is_table(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv") and not path.is_dir()


@click.command()
@click.argument("folder", type=options.PATH)
@click.option("--csv", "table", metavar="FILE", type=options.PATH, help="Cards, PINs and rights.")
@click.option(
    "--date-order",
    type=click.Choice(["dmy", "mdy"], case_sensitive=False),
    help="How the CSV file spells dates like 01/02/2030.",
)
@click.option("--encoding", help="The CSV file's, such as cp1252. Default: UTF-8.")
@click.option("--new-only", is_flag=True, help="Pass over people who have ears, to resume a run.")
@options.side_option
@operator_option
@options.consent_option
@options.override_option
@click.pass_obj
def command(
    cli: Invocation,
    /,
    folder: Path,
    table: Path | None,
    date_order: str | None,
    encoding: str | None,
    new_only: bool,
    **enrolment: Any,
) -> int:
    """Enrol many people: one sub-folder each, under its name.

    Hidden files are passed over, and every other file that cannot be used is reported.
    FOLDER may also be a CSV file, to set cards, PINs and rights alone.
    """
    only_table = table is None and _is_table(folder)
    table, entries = (folder, []) if only_table else (table, listed(folder))
    people = [entry for entry in entries if entry.is_dir()]
    if not people and not only_table:
        raise BadInput(
            f"{folder} has no sub-folders: give each person one, or `enroll` one person from it"
        )
    if table:
        from edge_ear.spreadsheets.people_csv import apply_people, read_people

        rows = read_people(table, date_order, encoding=encoding, note=cli.out.note)
        # Before the photos, so that nobody is ever enrolled without their limits.
        recorded = {key: enrolment[key] for key in ("operator", "consent")}
        count = len(apply_people(cli.gallery(), rows, **recorded))
        text = f"read {counted(count, 'person', 'people')} from {table}"
        cli.out.emit({"event": "table", "people": count}, text)
    if only_table:
        return 0

    importer = _Importer(cli.out, cli.recognizer(), enrolment)
    for entry in entries:
        if entry.is_file() and not (table and entry.samefile(table)):
            fix = "pass it with --csv" if _is_table(entry) else "it is not in a person's folder"
            importer.skip(entry, "bad_input", fix)
    for entry in cli.out.progress(people, "person"):
        known = importer.ears.gallery.find(entry.name) if new_only else None
        if not (known and known.samples):
            importer.person(entry)
    return importer.finish()
