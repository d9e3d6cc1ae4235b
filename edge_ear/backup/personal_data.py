"""Everything held about one person, as a ZIP file that they can open themselves."""

import io
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from PIL import Image

from edge_ear.events import Kind
from edge_ear.gallery import Gallery
from edge_ear.json_text import dump
from edge_ear.people import Person
from edge_ear.progress import Progress, unshown


def _json(value: Any) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def _write_list(file: IO[bytes], items: Iterator[bytes]) -> None:
    """A JSON list with an item on each line, of which only a few are in memory at once."""
    file.write(b"[")
    separator = b"\n  "
    while batch := list(islice(items, 1024)):
        file.write(separator + b",\n  ".join(batch))
        separator = b",\n  "
    file.write(b"\n]\n")


def write_personal_data(
    gallery: Gallery,
    who: str,
    path: Path,
    *,
    operator: str | None = None,
    progress: Progress = unshown,
) -> Person:
    """The PIN's hash is left out, and so are templates, which derive from the crops."""
    person = gallery.people.require(who)
    ears = []
    with (
        gallery.output_file(path) as file,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        samples = filter(None, map(gallery.samples.load, gallery.samples.ids(person.id)))
        for number, sample in enumerate(samples, 1):
            ear: dict[str, Any] = {"side": sample.side, "quality": sample.quality}
            if sample.crop is not None:
                ear["picture"], picture = f"ears/{number}.png", io.BytesIO()
                Image.fromarray(sample.crop).save(picture, "PNG")
                archive.writestr(ear["picture"], picture.getvalue())
            if sample.cloud is not None:
                ear["scan"], points = f"ears/{number}.xyz", io.BytesIO()
                np.savetxt(points, sample.cloud, "%.9g")
                archive.writestr(ear["scan"], points.getvalue())
            if sample.landmarks is not None:
                ear["landmarks"] = sample.landmarks.tolist()
            ears.append(ear)
        archive.writestr("person.json", _json(person.as_dict() | {"ears": ears}))
        with archive.open("events.json", "w", force_zip64=True) as listing:
            events = progress(gallery.events(person_id=person.id), " events", None)
            _write_list(listing, (dump(event.as_dict()) for event in events))
        gallery.log(Kind.EXPORTED, person.id, operator=operator)  # no export without its record
    return person
