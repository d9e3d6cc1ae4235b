"""The terminals' keys that the station has revoked."""

from collections.abc import Iterable

from edge_ear.events import Kind
from edge_ear.fleet.keys import ENROLS, MEMBER, REVOCATION, StationKeys, key_id, members
from edge_ear.gallery import Gallery
from edge_ear.storage.sealing import Key

_REVOKED = "fleet/revoked/"


def revoke(gallery: Gallery, name: str, operator: str | None = None) -> None:
    """The key is kept only to tell a terminal of 0.2.0, which reads no receipt."""
    secret = gallery.state.require(MEMBER + name)
    revoked = _REVOKED + key_id(Key(bytes.fromhex(secret)))
    gallery.state.put(revoked, {"name": name, "secret": secret})
    gallery.revoke(MEMBER + name)
    gallery.revoke(ENROLS + name)
    gallery.log(Kind.FLEET_REVOKED, operator=operator, terminal=name)


def receipts(gallery: Gallery, keys: StationKeys) -> list[str]:
    names = gallery.state.names(_REVOKED)
    return [keys.receipt(name.removeprefix(_REVOKED), REVOCATION) for name in names]


def revoked_keys(gallery: Gallery) -> list[tuple[str, Key]]:
    stored = filter(None, gallery.state.items(_REVOKED).values())
    return [(one["name"], Key(bytes.fromhex(one["secret"]))) for one in stored]


def revoke_again(gallery: Gallery, keys: StationKeys, given_back: Iterable[str]) -> None:
    """Those that this station revoked, and a restore made it forget."""
    for revoked in keys.proved_by(given_back, REVOCATION):
        if gallery.state.stamp(_REVOKED + revoked) is None:
            with gallery.transaction():
                gallery.state.put(_REVOKED + revoked, {})
                for name, key in members(gallery).items():
                    if key_id(key) == revoked:
                        revoke(gallery, name)
