import pkgutil
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from edge_ear.errors import BadInput
from edge_ear.settings.schema import setting

AUTO = "auto"
_NOT_MATCHERS = ("base", "parts")


def _matcher_names() -> list[str]:
    """From the names of their files, since importing them would load numpy and OpenCV."""
    modules = pkgutil.iter_modules([str(Path(__file__).parents[1] / "matchers")])
    return sorted(module.name for module in modules if module.name not in _NOT_MATCHERS)


MATCHERS = (AUTO, *_matcher_names())


@dataclass(frozen=True)
class RecognitionSettings:
    """How ears are compared, and how sure a match must be."""

    false_accept_rate: float = setting(
        0.001,
        "The chance that a stranger's whole attempt passes. The threshold follows from this, the "
        "number of people enrolled and the frames used.",
        within=(1e-9, 0.05),
    )
    matcher: str = setting(AUTO, f"One of {', '.join(MATCHERS)}. The most accurate is {AUTO}.")
    finder: Literal["network", "cascade"] = setting(
        "network",
        "What finds ears in a picture: network, or cascade for the Haar cascade with the Active "
        "Shape Model, which is slower and misses more.",
    )
    runtime: Literal["onnxruntime", "litert"] = setting(
        "onnxruntime", "What runs the networks: onnxruntime or litert. `edge-ear bench` times both."
    )

    def __post_init__(self) -> None:
        if self.matcher not in MATCHERS:
            raise BadInput(
                f"recognition.matcher must be one of {', '.join(MATCHERS)}, not {self.matcher!r}"
            )
