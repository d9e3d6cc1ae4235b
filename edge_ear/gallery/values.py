"""INTERIM"""

from edge_ear.events import Event as Event
from edge_ear.events import iso_time as iso_time
