"""Founding a fleet, and who joins and leaves it."""

import json
import os
from dataclasses import asdict
from pathlib import Path

from edge_ear.errors import BadInput
from edge_ear.events import Kind
from edge_ear.fleet.keys import (
    ENROLS,
    MAX_TERMINALS,
    MEMBER,
    STATION,
    StationKeys,
    TerminalKeys,
    keys_of,
    member_key,
    station_keys,
    terminal_keys,
)
from edge_ear.fleet.station import presence, revocations
from edge_ear.fleet.terminal import position, standing
from edge_ear.gallery import Gallery
from edge_ear.gallery.gallery import FLEET_KEYS
from edge_ear.settings.fleet import check_name
from edge_ear.storage.sealing import KEY_BYTES, to_json

RESERVED_NAMES = (STATION, "homeassistant")  # the sample ACL gives these logins more rights
_INVITATION = "edge-ear invitation 1"


def found(gallery: Gallery, *, replace: bool = False, operator: str | None = None) -> StationKeys:
    with gallery.transaction():
        present = keys_of(gallery)
        if isinstance(present, TerminalKeys):
            raise BadInput("this is a terminal of a fleet: run `edge-ear fleet leave` first")
        if present and not replace:
            raise BadInput(
                "this is already a station: --replace makes new keys, "
                "and every terminal must then be invited again"
            )
        keys = StationKeys(os.urandom(KEY_BYTES).hex(), os.urandom(KEY_BYTES).hex())
        for name in (FLEET_KEYS, *gallery.state.names(MEMBER), *gallery.state.names(ENROLS)):
            gallery.revoke(name)
        revocations.forget_all(gallery)
        gallery.state.put(FLEET_KEYS, asdict(keys))
        standing.vouch_for_everyone(gallery)
        gallery.log(Kind.FLEET_FOUNDED, operator=operator, fleet=keys.fleet)
    return keys


def invite(
    gallery: Gallery,
    name: str,
    path: Path,
    *,
    replace: bool = False,
    enrols: bool = False,
    operator: str | None = None,
) -> None:
    """With `replace`, whatever device has the name's present key is revoked."""
    if check_name(name) in RESERVED_NAMES:
        raise BadInput(f"the name {name} is reserved: choose another")
    if path.is_file():
        raise BadInput(f"{path} exists: choose another name")
    with gallery.transaction():
        public = station_keys(gallery).public.public_bytes_raw().hex()
        keys = TerminalKeys(name, public, os.urandom(KEY_BYTES).hex())
        with gallery.output_file(path) as file:
            if member_key(gallery, name):
                if not replace:
                    raise BadInput(f"{name} is already invited: --replace gives it a new key")
                revocations.revoke(gallery, name, operator)
            if len(gallery.state.names(MEMBER)) >= MAX_TERMINALS:
                raise BadInput(f"a fleet has at most {MAX_TERMINALS} terminals")
            gallery.state.put(MEMBER + name, keys.secret)
            revocations.note_invited(gallery, name, keys.secret)
            gallery.state.delete(presence.SEEN + name)
            _believe(gallery, name, enrols)
            gallery.log(Kind.FLEET_INVITED, operator=operator, terminal=name, enrols=enrols)
            file.write(to_json({"format": _INVITATION, **asdict(keys)}) + b"\n")


def set_enrols(gallery: Gallery, name: str, enrols: bool, *, operator: str | None = None) -> None:
    with gallery.transaction():
        _require_member(gallery, name)
        _believe(gallery, name, enrols)
        gallery.log(Kind.FLEET_CHANGED, operator=operator, terminal=name, enrols=enrols)


def revoke(gallery: Gallery, name: str, *, operator: str | None = None) -> None:
    with gallery.transaction():
        _require_member(gallery, name)
        revocations.revoke(gallery, name, operator)


def _require_member(gallery: Gallery, name: str) -> None:
    station_keys(gallery)
    if member_key(gallery, check_name(name)) is None:
        raise BadInput(f"no terminal is called {name}: `edge-ear fleet` lists them")


def _believe(gallery: Gallery, name: str, enrols: bool) -> None:
    gallery.revoke(ENROLS + name)
    if enrols:  # a new value each time, since one that was revoked can never come back
        gallery.state.put(ENROLS + name, os.urandom(8).hex())


def read_invitation(path: Path) -> TerminalKeys:
    try:
        with path.open("rb") as file:
            fields = json.loads(file.read(4096))
        if fields["format"] != _INVITATION:
            raise ValueError("format")
        keys = TerminalKeys(check_name(fields["name"]), fields["station"], fields["secret"])
        if {len(bytes.fromhex(part)) for part in (keys.station, keys.secret)} != {KEY_BYTES}:
            raise ValueError("length")
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise BadInput(
            f"{path} is not a file from `edge-ear fleet invite`, or is damaged"
        ) from error
    return keys


def join(gallery: Gallery, keys: TerminalKeys, *, operator: str | None = None) -> None:
    with gallery.transaction():
        present = keys_of(gallery)
        if isinstance(present, StationKeys):
            raise BadInput("this is the enrolling station: run `fleet join` on the terminal")
        if present and present.fleet != keys.fleet:
            raise BadInput("this terminal is in another fleet: run `edge-ear fleet leave` first")
        if standing.was_revoked(gallery, keys):
            raise BadInput("the station has revoked this invitation: ask for a new one")
        if present:
            position.start_again(gallery, present)
        gallery.state.put(FLEET_KEYS, asdict(keys))
        standing.begin(gallery, keys)
        gallery.log(Kind.FLEET_JOINED, operator=operator, fleet=keys.fleet, terminal=keys.name)


def leave(gallery: Gallery, *, operator: str | None = None) -> None:
    """Whoever the roster did not vouch for stays shut out."""
    with gallery.transaction():
        keys = terminal_keys(gallery)
        position.start_again(gallery, keys)
        standing.set_expiry(gallery, keys, gallery.site.get().roster.lapses, None)
        gallery.state.delete(FLEET_KEYS)
        gallery.log(Kind.FLEET_LEFT, operator=operator, fleet=keys.fleet)
