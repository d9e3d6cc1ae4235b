"""Each kind of work beside what a user would pick instead, in one run, on one thread."""

import argparse
import compileall
import statistics
import sys
import tempfile
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

import edge_ear
from benchmarks import large_gallery
from benchmarks.blaze_ear import BlazeEar
from benchmarks.detection import hits
from benchmarks.peer import Peer
from benchmarks.pictures import FRAME, parser_for, pictures
from benchmarks.timing import quietly, row, side_by_side
from edge_ear import Frame, NoUsableEar, Recognizer
from edge_ear.capture.images import as_grey
from edge_ear.vision.extractor import Extractor

PEOPLE = 40


def noisy(rng: np.random.Generator, image: np.ndarray, shift: float = 0) -> np.ndarray:
    move = np.c_[np.eye(2), rng.normal(0, shift, 2)]
    moved = cv2.warpAffine(image, move, FRAME, borderMode=cv2.BORDER_REPLICATE)
    return (moved + rng.normal(0, 3, image.shape)).clip(0, 255).astype(np.uint8)


def finding(args: argparse.Namespace, ears: Recognizer, peer: Peer) -> None:
    frames = [picture.frame() for picture in list(pictures(args, "london"))[::2]]
    images = [image for image, _ in frames]
    row("Find the ear in a new frame", *side_by_side(images, ears.detect, peer.find))
    row("The same, by the cascade and the ASM", *side_by_side(images, by_cascade, peer.find))
    if args.blaze_ear:
        blaze = BlazeEar(args.blaze_ear)
        found = [(blaze.detect(image), landmarks) for image, landmarks in frames]
        seen = [image for image, (ear, _) in zip(images, found, strict=True) if ear]
        right = sum(hits([ear[0]], landmarks).any() for ear, landmarks in found if ear)
        row("The same, beside BlazeEar", *side_by_side(images, ears.detect, blaze.detect))
        row("Only where BlazeEar sees one", *side_by_side(seen, ears.detect, blaze.detect))
        print(f"BlazeEar found {right} of {len(frames)}")


def by_cascade(image: np.ndarray) -> None:
    Extractor(finder="cascade").detect(as_grey(image))


def panning(rng: np.random.Generator, scene: np.ndarray, count: int) -> list[np.ndarray]:
    """Video in which all of a scene moves, by 8 pixels a frame."""
    wide = cv2.resize(scene, (FRAME[0] + 8 * count, FRAME[1]))
    return [noisy(rng, wide[:, 8 * n : 8 * n + FRAME[0]]) for n in range(count)]


def without_an_ear(args: argparse.Namespace, ears: Recognizer, peer: Peer) -> None:
    """On scenes that were kept out of training."""
    rng, tracker = np.random.default_rng(0), ears.tracker()
    scenes = [cv2.imread(str(path)) for path in sorted(args.scenes.iterdir())[::100]]

    def look(image: np.ndarray) -> bool:
        with suppress(NoUsableEar):
            return bool(tracker.look(Frame(image)))
        return False

    photos = [cv2.resize(scene, FRAME) for scene in scenes]
    row("A photo with no ear", *side_by_side(photos, ears.detect, peer.find))
    video = [frame for scene in scenes for frame in panning(rng, scene, 8)]
    row("Video of a cluttered, moving scene", *side_by_side(video, look, peer.find))
    still = [noisy(rng, photos[0]) for _ in range(30)]
    for image in still:
        look(image)
    row("An unchanged scene", *side_by_side(still * 3, look, peer.find))
    heads = [picture.frame()[0] for picture in list(pictures(args, "london"))[::8]]
    for name, before in (("still", still[:6]), ("moving", video[:6])):
        noticed = 0
        for head in heads:
            for empty in before:
                look(empty)
            noticed += any(look(noisy(rng, head)) for _ in range(3))
        print(f"After a {name} scene, {noticed} of {len(heads)} ears were noticed within 3 frames")


def deciding(args: argparse.Namespace, ears: Recognizer, peer: Peer) -> None:
    neutral, smiling = defaultdict(list), defaultdict(list)
    for picture in pictures(args, "london"):
        (neutral if "neutral" in picture.path.name else smiling)[picture.person].append(picture)
    names = [name for name in smiling if neutral[name]][:PEOPLE]
    theirs = {}
    for name in names:
        ears.enroll(name, [picture.path for picture in neutral[name]], override=True)
        theirs[name] = [peer.features(as_grey(picture.frame()[0])) for picture in neutral[name]]
    probes = [(name, picture.frame()[0]) for name in names for picture in smiling[name]]

    def verify(probe: tuple[str, np.ndarray]) -> None:
        with suppress(NoUsableEar):
            ears.verify(*probe)

    def verify_by_peer(probe: tuple[str, np.ndarray]) -> None:
        if found := peer.features(as_grey(probe[1])):
            max(peer.compare(found, template) for template in theirs[probe[0]])

    row("New frame to a verify decision", *side_by_side(probes, verify, verify_by_peer))

    rng, tracker = np.random.default_rng(0), ears.tracker()

    def look(image: np.ndarray):
        with suppress(NoUsableEar):
            return tracker.look(Frame(image))

    def follow(probe: tuple[str, np.ndarray]) -> None:
        if sample := look(probe[1]):
            ears.verify(probe[0], sample, log=False)

    visits = [(name, noisy(rng, image, 2)) for name, image in probes[::16] for _ in range(20)]
    row("A frame while tracking", *side_by_side(visits, lambda v: look(v[1]), verify_by_peer))
    row("The same, with a decision on every frame", *side_by_side(visits, follow, verify_by_peer))


def photos(args: argparse.Namespace, ears: Recognizer, folder: Path) -> None:
    """The small ear is a real head pasted into a real 12-megapixel photo's worth of detail."""
    close_ups = [picture.path for picture in pictures(args, "bu")][::16]
    rng, heads = np.random.default_rng(0), []
    for number, picture in enumerate(list(pictures(args, "london"))[::40]):
        scene = cv2.imread(str(sorted(args.scenes.iterdir())[5 * number]))
        photo = cv2.resize(scene, (4032, 3024))
        head = cv2.resize(cv2.imread(str(picture.path)), None, fx=1.78, fy=1.78)
        top, left = rng.integers(1500, size=2)
        photo[top : top + head.shape[0], left : left + head.shape[1]] = head
        heads.append(folder / f"{number}.jpg")
        cv2.imwrite(str(heads[-1]), cv2.add(photo, rng.integers(0, 8, photo.shape, np.uint8)))
    name = ears.people()[0]

    def verify(path: Path) -> None:
        with suppress(NoUsableEar):
            ears.verify(name, path)

    for label, paths in (("fills it", close_ups), ("250 px", heads)):
        times = side_by_side(paths, verify, lambda p: cv2.imread(str(p)))
        row(f"12-megapixel photo to a decision, ear {label}", *times)


def cold_start(args: argparse.Namespace, ears: Recognizer) -> None:
    probe = next(picture for picture in pictures(args, "london") if "smiling" in picture.path.name)
    program = Path(sys.executable).with_name("edge-ear")
    # An install has bytecode, like the peer's. A checkout may lack it.
    compileall.compile_dir(Path(edge_ear.__file__).parent, quiet=1)
    times = side_by_side(
        range(9),
        lambda _: quietly(
            program, "--data-dir", ears.gallery.folder, "verify", probe.person, probe.path
        ),
        lambda _: quietly(sys.executable, "-c", "import cv2, onnxruntime"),
        summary=statistics.median,
    )
    row("`edge-ear verify` from a cold start", *times)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--scenes", type=Path, required=True, help="ear-free photos")
    parser.add_argument("--ears", type=int, default=100_000, help="the large gallery; 0 skips it")
    parser.add_argument("--blaze-ear", type=Path, help="holds BlazeEar's two ONNX files")
    args = parser.parse_args()
    print("| Work | edge-ear | Peer | Faster by |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        with Recognizer.open(Path(folder, "state")) as ears:
            for rows in (finding, without_an_ear, deciding):
                rows(args, ears, Peer(args.data / "peer"))
            photos(args, ears, Path(folder))
            cold_start(args, ears)
        if args.ears:
            large_gallery.measure(args, Path(folder, "large"))


if __name__ == "__main__":
    main()
