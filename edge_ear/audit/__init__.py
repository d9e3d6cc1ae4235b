"""The audit log: every event, encrypted and chained so that an edit shows."""

from edge_ear.audit.log import AuditLog
from edge_ear.audit.reading import EventFilter
from edge_ear.audit.subjects import Subject

__all__ = ["AuditLog", "EventFilter", "Subject"]
