"""What can happen, why, and how it is put to programs and to people."""

from edge_ear.events.event import Event, iso_time
from edge_ear.events.kinds import Kind
from edge_ear.events.reasons import Reason
from edge_ear.events.wording import describe, wording_table

__all__ = ["Event", "Kind", "Reason", "describe", "iso_time", "wording_table"]
