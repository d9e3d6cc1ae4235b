"""The terminals' keys that the station has revoked."""

from collections.abc import Iterable

from edge_ear.events import Kind
from edge_ear.fleet.keys import ENROLS, MEMBER, REVOCATION, StationKeys, key_id, members
from edge_ear.fleet.station.intake import TAKEN
from edge_ear.gallery import Gallery
from edge_ear.storage.sealing import Key

_REVOKED, _INVITED = "fleet/revoked/", "fleet/invited/"


def _id_of(secret: str) -> str:
    return key_id(Key(bytes.fromhex(secret)))


def note_invited(gallery: Gallery, name: str, secret: str) -> None:
    """For `recall`. It gives no access, so a restore brings it back."""
    if gallery.state.stamp(note := _INVITED + _id_of(secret)) is None:
        gallery.state.put(note, {"name": name, "secret": secret})


def recall(gallery: Gallery) -> None:
    """A restore on this device drops a revoked key, but its terminal must still be told."""
    with gallery.transaction():
        for name, key in members(gallery).items():  # those that 0.2.0 invited
            note_invited(gallery, name, key.secret.hex())
        for one in gallery.state.items(_INVITED).values():
            if not gallery.without_revoked({MEMBER + one["name"]: one["secret"]}):
                gallery.state.put(_REVOKED + _id_of(one["secret"]), one)
                gallery.state.delete(_INVITED + _id_of(one["secret"]))


def forget_all(gallery: Gallery) -> None:
    gallery.state.trim(_REVOKED)
    gallery.state.trim(_INVITED)


def revoke(gallery: Gallery, name: str, operator: str | None = None) -> None:
    """The key is kept only to tell a terminal of 0.2.0, which reads no receipt."""
    secret = gallery.state.require(MEMBER + name)
    gallery.state.put(_REVOKED + _id_of(secret), {"name": name, "secret": secret})
    gallery.state.delete(_INVITED + _id_of(secret))
    gallery.state.trim(f"{TAKEN}{name}/")  # a replacement has sent none of it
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
