"""Offline ear recognition: enrol people, then verify or identify them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from edge_ear.errors import (
    AlreadyTaken,
    AmbiguousPerson,
    BadInput,
    DeviceFault,
    EdgeEarError,
    EnrolmentRefused,
    NoUsableEar,
    StaleChange,
    StorageFault,
    UnknownPerson,
)

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer
    from edge_ear.settings import Settings
    from edge_ear.types import Candidate, Ear, Enrolment, Frame, Result, Sample, SiteCheck

__all__ = [
    "AlreadyTaken",
    "AmbiguousPerson",
    "BadInput",
    "Candidate",
    "DeviceFault",
    "Ear",
    "EdgeEarError",
    "Enrolment",
    "EnrolmentRefused",
    "Frame",
    "NoUsableEar",
    "Recognizer",
    "Result",
    "Sample",
    "Settings",
    "SiteCheck",
    "StaleChange",
    "StorageFault",
    "UnknownPerson",
]


def __getattr__(name: str) -> Any:
    # Lazy, so that the door process and the relock step never load numpy or OpenCV.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = {"Recognizer": "recognizer", "Settings": "settings"}.get(name, "types")
    return getattr(import_module(f"{__name__}.{module}"), name)
