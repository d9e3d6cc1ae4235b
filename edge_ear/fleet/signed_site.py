"""The site's rules under the station's signature.

Terminals keep them as they came. They can then give them back to a restored station, and a stolen
one cannot make up a lockdown or take a group away.
"""

import hashlib
import json
from base64 import b64decode, b64encode
from collections.abc import Iterable
from typing import Any

from edge_ear.fleet.keys import StationKeys, TerminalKeys
from edge_ear.fleet.messages import sign, verified
from edge_ear.people import EVERY_DOOR
from edge_ear.storage.sealing import to_json

_PLACE = "site"


def signed(keys: StationKeys, rules: dict[str, Any]) -> str:
    return b64encode(sign(keys.signer, to_json(rules), _PLACE)).decode()


def rules_in(keys: StationKeys | TerminalKeys, text: str) -> dict[str, Any]:
    return json.loads(verified(keys.public, b64decode(text), _PLACE))


def mark_of(edit_ids: Iterable[str]) -> str:
    """The same for the same edits, in whatever order they were heard of."""
    return hashlib.sha256(" ".join(sorted(edit_ids)).encode()).hexdigest()[:16]


def lockdown_mark(rules: dict[str, Any], door: str) -> str:
    """Names the very order that a door is under, so that an earlier one cannot confirm it."""
    fields = (f"lockdown/{one}" for one in (door, EVERY_DOOR))
    return mark_of(edit_id for name in fields for edit_id in rules["edits"].get(name, ()))
