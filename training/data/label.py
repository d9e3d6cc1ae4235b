"""Label ears with the shipped landmarker: a folder of one's own people, or the prepared ears again.

The matchers should learn from the alignment that they will meet, which is this model's.
"""

from pathlib import Path

import numpy as np

from edge_ear.capture.images import IMAGE_SUFFIXES, read_grey
from edge_ear.errors import BadInput, NoUsableEar
from edge_ear.vision import geometry, landmarker
from edge_ear.vision.extractor import Extractor, usable
from edge_ear.vision.frames import LANDMARK_VIEW
from training.data.prepare import cut_out
from training.workspace import LabelledEar, Workspace, parser_for

SPREAD_PER_ERROR = 0.7  # puts the model's own doubt on the scale of the public labels' `spread`


def labelled(path: Path, folder: Path) -> LabelledEar:
    grey = read_grey(path)
    ear = usable(Extractor().detect(grey))
    error = landmarker.look(grey, ear.landmarks, ear.side).error
    upright = geometry.transform(
        LANDMARK_VIEW.rigid(ear.landmarks, ear.side == "right"), ear.landmarks
    )
    width, height = np.ptp(upright, axis=0)
    person = f"{folder.name}-{path.relative_to(folder).parts[0]}"
    names = (f"{folder.name}/{path.relative_to(folder)}", person, "train", ear.side)
    measures = (geometry.ear_length(ear.landmarks), width / height, error * SPREAD_PER_ERROR)
    return LabelledEar(*names, *cut_out(grey, ear.landmarks, ear.side), *measures)


def add_folder(work: Workspace, folder: Path) -> None:
    ears = []
    for path in sorted(folder.glob("*/**/*")):
        if path.suffix.lower() in IMAGE_SUFFIXES and not path.name.startswith("."):
            try:
                ears.append(labelled(path, folder))
            except (BadInput, NoUsableEar) as error:
                print(f"skipped {path}: {error}")
    work.save(f"ears-{folder.name}", ears)
    print(f"{len(ears)} ears of {len({ear.person for ear in ears})} people")


def relabel(work: Workspace) -> None:
    refined = {}
    for ear in work.ears():
        if ear.split == "train" and ear.fit_for_matching:
            fit = landmarker.refine(ear.image, ear.landmarks, "left")
            refined[ear.file] = fit.landmarks if fit and fit.side == "left" else None
    work.save("refined", refined)
    print(f"{len(refined)} relabelled, {sum(v is None for v in refined.values())} of them dropped")


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="one sub-folder a person")
    args = parser.parse_args()
    if args.folder:
        add_folder(args.work, args.folder.resolve())
    else:
        relabel(args.work)
