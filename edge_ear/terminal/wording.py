"""INTERIM: use edge_ear.events.describe."""

from datetime import datetime
from typing import Any

from edge_ear import events


def describe(event: dict[str, Any]) -> str:
    fixed = ("seq", "time", "event", "door", "person", "person_id", "claimed")
    details = {name: value for name, value in event.items() if name not in fixed}
    when = datetime.fromisoformat(event["time"]).timestamp()
    who = event.get("person") or event.get("claimed")
    return events.describe(events.Event(0, when, event["event"], event["person_id"], who, details))
