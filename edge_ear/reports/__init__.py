"""Who was here, who is, and who may be."""

from edge_ear.reports.access import access
from edge_ear.reports.attendance import attendance, inside
from edge_ear.reports.table import Report

__all__ = ["Report", "access", "attendance", "inside"]
