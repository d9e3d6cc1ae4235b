"""Where what waits for review is kept: in the gallery's state, under the person's id.

So it is encrypted, goes into backups, and is erased when they are removed.
"""

from base64 import b64decode, b64encode
from collections.abc import Iterator
from dataclasses import dataclass, replace

from edge_ear.gallery import Copy, Gallery, PackedSample
from edge_ear.gallery.writer import ABOUT

COPY, CONFLICT, REMOVAL, DELETED = "copy", "conflict", "removal", "deleted"
"""What can wait. `DELETED` is a copy with the ears that a terminal has deleted."""
MAX_BYTES, MAX_BYTES_A_TERMINAL = 128 << 20, 64 << 20
_PART_BYTES = 4 << 20


@dataclass(frozen=True)
class Held:
    """A terminal's copy of someone, which the station has not taken in.

    `own_edits` are those that the terminal made. `twins` have ears like the new ones, and
    `distinct` are those of them whom an operator has called someone else. `ears` gives each new
    sample's digest and side, and `copy` holds the samples themselves only where it was asked for.
    """

    copy: Copy
    terminal: str
    time: float
    own_edits: tuple[str, ...] = ()
    twins: tuple[str, ...] = ()
    distinct: tuple[str, ...] = ()
    ears: tuple[tuple[str, str], ...] = ()


def name_of(person_id: str, what: str, terminal: str) -> str:
    return f"{ABOUT}{person_id}/{what}/{terminal}"


def waiting(gallery: Gallery, id_starts: str = "") -> Iterator[tuple[str, str, str]]:
    """The person's id, what waits, and the terminal that it came from."""
    for name in gallery.state.names(ABOUT + id_starts):
        _, person_id, what, *rest = name.split("/")
        if what in (COPY, CONFLICT, REMOVAL, DELETED):
            yield person_id, what, rest[0]


def _ears_of(person_id: str, what: str, terminal: str) -> str:
    return name_of(person_id, "ear" if what == COPY else f"{what}_ear", terminal) + "/"


def load(
    gallery: Gallery, person_id: str, terminal: str, what: str = COPY, *, samples: bool
) -> Held | None:
    state = gallery.state
    with state.database.read():
        if (stored := state.get(name_of(person_id, what, terminal))) is None:
            return None
        copy, ears = Copy.decode(stored["record"].encode()), tuple(map(tuple, stored["ears"]))
        packed = []
        for digest, side in ears if samples else ():
            parts = state.items(f"{_ears_of(person_id, what, terminal)}{digest}/").values()
            packed.append(PackedSample(side, b"".join(map(b64decode, parts))))
    own_edits, twins, distinct = (tuple(stored[n]) for n in ("own_edits", "twins", "distinct"))
    copy = replace(copy, samples=tuple(packed))
    return Held(copy, terminal, stored["time"], own_edits, twins, distinct, ears)


def store(gallery: Gallery, held: Held, what: str = COPY) -> None:
    """Inside a transaction. Its `copy` must hold its samples."""
    state, copy = gallery.state, held.copy
    prefix = _ears_of(copy.id, what, held.terminal)
    parts = {
        f"{prefix}{sample.digest}/{number:03}": sample.data[start : start + _PART_BYTES]
        for sample in copy.samples
        for number, start in enumerate(range(0, len(sample.data), _PART_BYTES))
    }
    stored = set(state.names(prefix))
    for name in parts.keys() - stored:
        state.put(name, b64encode(parts[name]).decode())
    for name in stored - parts.keys():
        state.delete(name)
        state.database.wipe_after_commit()
    value = {name: getattr(held, name) for name in ("time", "own_edits", "twins", "distinct")}
    value["record"] = copy.without_samples().encode().decode()
    value["ears"] = [[sample.digest, sample.side] for sample in copy.samples]
    state.put(name_of(copy.id, what, held.terminal), value)


def drop(gallery: Gallery, person_id: str, terminal: str, what: str = COPY) -> None:
    """Inside a transaction."""
    if gallery.state.stamp(name := name_of(person_id, what, terminal)):
        gallery.state.delete(name)
        gallery.state.trim(_ears_of(person_id, what, terminal))
        gallery.state.database.wipe_after_commit()


def has_room(gallery: Gallery, terminal: str) -> bool:
    """A stolen door must not fill the station's disk, or crowd out the others."""
    with gallery.state.database.read() as db:
        query = "SELECT name, length(sealed) FROM state WHERE name GLOB ?"
        sizes = dict(db.execute(query, (f"{ABOUT}*",)))
    theirs = sum(size for name, size in sizes.items() if name.split("/")[3:4] == [terminal])
    return theirs < MAX_BYTES_A_TERMINAL and sum(sizes.values()) < MAX_BYTES
