"""Enrol, verify and identify. The CLI, the daemon, the API and `evaluate` all go through here."""

from edge_ear.recognizer.attempt import EarAttempt
from edge_ear.recognizer.enrolment import NothingToEnrol
from edge_ear.recognizer.inputs import Input, Tracker
from edge_ear.recognizer.recognizer import MAX_CANDIDATES, MAX_FRAMES, Recognizer

__all__ = [
    "MAX_CANDIDATES",
    "MAX_FRAMES",
    "EarAttempt",
    "Input",
    "NothingToEnrol",
    "Recognizer",
    "Tracker",
]
