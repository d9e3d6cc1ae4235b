"""The messages by which Home Assistant finds a terminal."""

import json
from collections.abc import Collection, Iterator
from importlib.metadata import version
from typing import Any

from edge_ear.events import Kind
from edge_ear.fleet.mqtt.topics import Topics

NOTICES = (
    *(Kind.GRANTED, Kind.DENIED, Kind.ALARM, Kind.FAULT),
    *(Kind.EXIT, Kind.MANUAL_UNLOCK, Kind.LOCKDOWN, Kind.RELEASED),
)
_BUTTONS = {"unlock": "Unlock", "lockdown": "Lock down", "release": "Release lockdown"}


def discovery(
    prefix: str, topics: Topics, door: dict[str, Any] | None, commands: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Topics and payloads. An empty payload takes away an entity that is no longer wanted."""
    device_id = f"{topics.prefix}/{topics.name}"
    shared = {
        "availability_topic": topics.own("status"),
        "device": {
            "identifiers": [device_id],
            "name": topics.name,
            "model": "edge-ear",
            "sw_version": version("edge-ear"),
        },
    }
    for component, key, wanted, fields in _entities(topics, door or {}, commands):
        config = shared | fields | {"unique_id": f"{device_id}/{key}"}
        topic = f"{prefix}/{component}/{topics.name}/edge_ear_{key}/config"
        yield topic, json.dumps(config) if wanted else ""


def _entities(
    topics: Topics, door: dict[str, Any], commands: Collection[str]
) -> Iterator[tuple[str, str, bool, dict[str, Any]]]:
    health = topics.own("health")
    relay, contact = bool(door.get("configured")), door.get("open") is not None
    # A lock whose state is unknown must not show as locked.
    for key, name, wanted, on_when, device_class in (
        ("problem", "Problem", True, "not value_json.ok", "problem"),
        ("lock", "Lock", relay, "value_json.door.unlocked != false", "lock"),
        ("door", "Door", contact, "value_json.door.open", "door"),
        ("alarm", "Alarm", relay or contact, "value_json.door.alarms", "tamper"),
        ("lockdown", "Lockdown", relay, "value_json.door.lockdown", None),
    ):
        template = f"{{{{ 'ON' if {on_when} else 'OFF' }}}}"
        fields = {"name": name, "state_topic": health, "value_template": template}
        kind = {"device_class": device_class} if device_class else {}
        yield "binary_sensor", key, wanted, fields | kind
    people = {"name": "People", "state_topic": health, "value_template": "{{ value_json.people }}"}
    yield "sensor", "people", True, people | {"entity_category": "diagnostic"}
    activity = {"name": "Activity", "state_topic": topics.own("notice"), "event_types": NOTICES}
    yield "event", "activity", True, activity
    for command, name in _BUTTONS.items():
        button = {"name": name, "command_topic": topics.own("command"), "payload_press": command}
        yield "button", f"{command}_button", command in commands, button
