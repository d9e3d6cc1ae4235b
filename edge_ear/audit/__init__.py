"""The audit log: every event, encrypted and chained so that an edit shows."""

from edge_ear.audit.log import AuditLog, Subject
from edge_ear.audit.reading import EventFilter

__all__ = ["AuditLog", "EventFilter", "Subject"]
