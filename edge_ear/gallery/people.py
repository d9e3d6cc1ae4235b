"""Finding people. A name or number becomes an id here, once, at the edge."""

import hmac
import os
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from edge_ear.errors import AmbiguousPerson, BadInput, StorageFault, UnknownPerson
from edge_ear.gallery.feed import Feed
from edge_ear.gallery.record import Record
from edge_ear.gallery.records import BATCH, Records
from edge_ear.gallery.removals import PERSON_ID, Removals
from edge_ear.gallery.samples import Samples
from edge_ear.gallery.site_rules import SiteRules
from edge_ear.gallery.writer import PIN_KEYS
from edge_ear.people import Person, clean_card, clean_name, clean_pin, name_key
from edge_ear.storage.sealing import keyed_hash
from edge_ear.storage.state import State

# Not under gallery/, so that backups carry them.
_REMOVED, _REMOVED_SECRET = "people/removed/", "people/removed_secret"


def _pin_hash(key: str, pin: str) -> str:
    return keyed_hash(bytes.fromhex(key), clean_pin(pin)).hex()


def _listed(records: list[Record]) -> str:
    named = [f"{one.name} ({one.number or f'id {one.id}'})" for one in records[:10]]
    return ", ".join(named) + (", and more" if len(records) > 10 else "")


class People:
    """Everyone in the gallery. `Changes` is how they change."""

    def __init__(
        self,
        state: State,
        records: Records,
        removals: Removals,
        samples: Samples,
        site: SiteRules,
        feed: Feed,
    ) -> None:
        self._state, self._database, self._records = state, state.database, records
        self._removals, self._samples, self._site, self._feed = removals, samples, site, feed

    def count(self) -> int:
        return self._records.totals()["people"]

    def ids(self) -> list[str]:
        """Of everyone, even if their record is damaged."""
        return self._records.ids()

    def __iter__(self) -> Iterator[Person]:
        """In the order in which they came here."""
        return self._described(iter(self._records))

    def among(self, person_ids: Iterable[str]) -> list[Person]:
        """Those who are still here, in the order given. Several times faster than `get`."""
        return list(self._described(self._records.among(person_ids)))

    def by_name(self) -> list[Person]:
        return sorted(self, key=lambda person: (name_key(person.name), person.number or ""))

    def names(self) -> list[str]:
        return sorted((record.name for record in self._records), key=name_key)

    def get(self, person_id: str) -> Person | None:
        with self._database.read() as db:
            return self.describe(db, self._records.by_id(db, person_id))

    def label(self, person_id: str | None) -> str | None:
        """Their name and number, for a message. None if their record is gone or damaged."""
        with self._database.read() as db:
            record = self._records.readable(db, person_id)
        return record.label if record else None

    def successor(self, person_id: str) -> Person | None:
        """Themselves, or the person whom their record was merged into."""
        with self._database.read() as db:
            return self.describe(db, self._records.successor(db, person_id))

    def find(self, who: str) -> Person | None:
        """By name, number or id. Raises AmbiguousPerson if that fits several."""
        with self._database.read() as db:
            found = {
                record.id: record
                for lookup in self._lookups_for(who)
                for record in self._records.holders(db, lookup)
            }
            if len(found) > 1:
                raise AmbiguousPerson(
                    f"{who!r} fits {_listed(list(found.values()))}: give a number or id instead"
                )
            if found:
                return self.describe(db, *found.values())
        return self.get(who) if isinstance(who, str) and PERSON_ID.fullmatch(who) else None

    def require(self, who: str) -> Person:
        if person := self.find(who):
            return person
        raise UnknownPerson(f"nobody called {str(who)[:100]!r} is enrolled")

    def id_of(self, who: str) -> str:
        """As `require`, but also for someone whose record is damaged, so they can be removed."""
        try:
            return self.require(who).id
        except StorageFault:
            with self._database.read() as db:
                lookups = self._lookups_for(who)
                ids = [one for lookup in lookups for one in self._records.holder_ids(db, lookup)]
                if len(ids) != 1 or self._records.readable(db, ids[0]):
                    raise  # it is the look-up that is wrong, and it may point at anyone
            return ids[0]

    def named(self, name: str) -> list[Person]:
        return self._holders(f"name/{name_key(name)}")

    def numbered(self, number: str) -> list[Person]:
        """One at most, unless two devices gave out the same number."""
        return self._holders(f"number/{name_key(number)}")

    def card_holders(self, card: str) -> list[Person]:
        with suppress(BadInput):
            return self._holders(f"card/{clean_card(card)}")
        return []

    def by_card(self, card: str) -> Person | None:
        """Nobody, if two devices gave the same card to different people."""
        holders = self.card_holders(card)
        return holders[0] if len(holders) == 1 else None

    def by_pin(self, pin: str) -> Person | None:
        """Nobody, if two devices gave the same PIN to different people."""
        with suppress(BadInput):
            holders = self.pin_holders(pin)
            return holders[0] if len(holders) == 1 else None
        return None

    def pin_holders(self, pin: str) -> list[Person]:
        # A hash travels with its key, so there is one key for each gallery that people came from.
        with self._database.read():
            hashes = [_pin_hash(key, pin) for key in self._state.require(PIN_KEYS)]
            return [person for one in hashes for person in self._holders(f"pin/{one}")]

    def check_pin(self, person_id: str, pin: str) -> bool:
        with suppress(BadInput), self._database.read() as db:
            record = self._records.by_id(db, person_id)
            if record and record.pin:
                return hmac.compare_digest(_pin_hash(record.pin[0], pin), record.pin[1])
        return False

    def stored_pin(self, pin: str) -> list[str]:
        key = self._state.secret("pin").hex()
        return [key, _pin_hash(key, pin)]

    def was_removed(self, person_id: str) -> bool:
        return self._removals.has(person_id) or self._feed.has_removal(person_id)

    def was_removed_as(self, name: str, number: str | None) -> bool:
        """Whether that name or number was someone's who has been removed, merged or renamed, and
        not added again by hand. An old sheet or folder must not make a new person of them."""
        secret = self._state.get(_REMOVED_SECRET)
        asked = (
            [_number_key(number), f"unnumbered/{name_key(name)}"]
            if number
            else [f"name/{name_key(name)}"]
        )
        return bool(secret) and any(self._state.stamp(_removed_as(secret, one)) for one in asked)

    def note_removed_as(
        self, name: str, number: str | None, removed: bool, *, former: bool = False
    ) -> None:
        """A `former` name, which they no longer use, does not bar a namesake who has a number."""
        secret = self._state.get(_REMOVED_SECRET)
        if not secret:
            if not removed:
                return
            self._state.put(_REMOVED_SECRET, secret := os.urandom(16).hex())
        known_as = [f"name/{name_key(name)}", *([_number_key(number)] if number else [])]
        if not removed or not (number or former):
            known_as.append(f"unnumbered/{name_key(name)}")
        for one in known_as:
            if removed:
                self._state.put(_removed_as(secret, one), True)
            else:
                self._state.delete(_removed_as(secret, one))

    def check_is_no_number(self, who: str) -> None:
        """A mistyped number, taken for a new name, would become someone with every door."""
        shape = _shape(who)
        if "#" in shape and any(
            _shape(one.number or "") == shape for one in islice(self._records, BATCH)
        ):
            raise UnknownPerson(
                f"nobody has the number {who}: add them first, with a name and --number"
            )

    def describe(self, db: sqlite3.Connection, record: Record | None) -> Person | None:
        if record is None:
            return None
        return record.person(self._site.get(), self._samples.count_of(db, record))

    def _described(self, records: Iterator[Record]) -> Iterator[Person]:
        site = self._site.get()
        while batch := list(islice(records, BATCH)):
            with self._database.read() as db:
                people = [one.person(site, self._samples.count_of(db, one)) for one in batch]
            yield from people

    def _holders(self, lookup: str) -> list[Person]:
        with self._database.read() as db:
            found = (self.describe(db, record) for record in self._records.holders(db, lookup))
            return [person for person in found if person]

    @staticmethod
    def _lookups_for(who: str) -> list[str]:
        with suppress(BadInput):
            key = name_key(clean_name(who))
            return [f"name/{key}", f"number/{key}"]
        return []


def _shape(text: str) -> str:
    return re.sub(r"\d+", "#", name_key(text))


def _number_key(number: str) -> str:
    return f"number/{name_key(number).lstrip('0')}"  # a spreadsheet drops leading zeros


def _removed_as(secret: str, known_as: str) -> str:
    return _REMOVED + keyed_hash(bytes.fromhex(secret), known_as)[:16].hex()
