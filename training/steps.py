"""Every step of training, in the order in which the shipped models are made."""

from typing import NamedTuple


class Step(NamedTuple):
    """A module of this package with a `main()`, and what it does."""

    module: str
    purpose: str


STEPS = {
    "all": Step("own_people", "run every step that is needed, on your own folders"),
    "prepare": Step("data.prepare", "gather listed ears and ear-free scenes"),
    "label": Step("data.label", "find and landmark the ears in a folder of people"),
    "render": Step("data.rendered", "photograph made-up people from a head model"),
    "dev": Step("data.dev", "extract the ears on which thresholds are set"),
    "shape": Step("detector.shape", "learn the mean ear and how ears differ from it"),
    "cascade": Step("detector.cascade", "train the Haar cascade"),
    "asm": Step("detector.asm", "learn the Active Shape Model's edge profiles"),
    "finder": Step("networks.finder", "train the network that proposes ears"),
    "landmarker": Step("networks.landmarker", "train the network that places landmarks"),
    "lookalikes": Step("networks.lookalikes", "collect what the landmarker mistakes for ears"),
    "cover": Step("networks.cover", "train the network that tells hair from hard things"),
    "pose": Step("detector.pose", "learn the head's yaw from landmarks"),
    "teacher": Step("networks.teacher", "train a teacher for the embedder, from ImageNet weights"),
    "distil": Step("networks.embedder", "distil the teachers into the embedder"),
    "adapt": Step("networks.adapting", "teach the present embedder your own people"),
    "tune": Step("networks.tuning", "teach the present embedder to ignore what strangers share"),
    "confirm": Step("networks.confirming", "teach the newest landmarker that odd ears are ears"),
    "ship": Step("export.ship", "write a trained network for both runtimes"),
    "precisions": Step("export.precisions", "compare int8 with float, and the two runtimes"),
    "gabor": Step("classical.gabor", "learn the gabor matcher's projection"),
    "sift": Step("classical.sift", "learn the sift matcher's averages"),
    "measures": Step("classical.measures", "learn the hull and geometric matchers' scales"),
    "surface": Step("classical.surface", "learn the 3D matcher's basis"),
    "calibrate": Step("calibration.calibrate", "set the 2D matchers' score curves; always last"),
    "calibrate-surface": Step("calibration.surface", "set the 3D matcher's score curve"),
}
