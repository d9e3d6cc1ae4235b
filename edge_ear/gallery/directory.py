"""Searching people. Names are encrypted, so SQLite can neither sort nor search them."""

import re
import threading
from collections import Counter
from collections.abc import Container, Iterable
from typing import NamedTuple

from edge_ear.gallery.feed import Feed
from edge_ear.gallery.people import People
from edge_ear.gallery.record import Record
from edge_ear.gallery.records import Records
from edge_ear.people import Person, Rights, name_key

MAX_QUERY_WORDS = 12


def folded(text: str) -> str:
    """In plain lower-case letters, so that `soren` finds Søren and `obrien` finds O'Brien."""
    key = name_key(text)
    if not key.isascii():
        from anyascii import anyascii

        key = anyascii(key).lower()
    return re.sub(r"['`]", "", key)


class _Entry(NamedTuple):
    name: str
    number: str
    id: str
    text: str
    public_text: str
    rights: Rights
    department: str | None
    fields: tuple[str, ...]


class Summary(NamedTuple):
    """What a report says of who someone is."""

    id: str
    name: str
    number: str | None = None
    department: str | None = None


class Found(NamedTuple):
    """One page of a search, and how many people fit in all."""

    total: int
    people: list[Person]


def _entry(record: Record) -> _Entry:
    facts, name, number = record.facts, folded(record.name), folded(record.number or "")
    public_text = " ".join([name, number, folded(facts.value("department") or "")])
    text = " ".join([public_text, *map(folded, filter(None, facts.about("field").values()))])
    return _Entry(
        name,
        number,
        record.id,
        text,
        public_text,
        record.rights,
        facts.value("department"),
        record.held("field"),
    )


class Directory:
    """Reads everybody once, and after that only whoever has changed, in any process."""

    def __init__(self, records: Records, people: People, feed: Feed) -> None:
        self._records, self._people, self._feed = records, people, feed
        self._revision: int | None = None
        self._entries: dict[str, _Entry] = {}
        self._ordered: list[_Entry] = []
        self._lock = threading.Lock()

    def search(
        self,
        query: str = "",
        offset: int = 0,
        limit: int | None = None,
        group: str | None = None,
        among: Container[str] | None = None,
        *,
        public: bool = False,
    ) -> Found:
        """Every word must be in the name, number, department or fields, in any order. A card fits
        its holder. Exact names and numbers come first, then the rest by name. `group` is an id,
        and `among` holds ids of people. A `public` search knows nothing of cards and fields."""
        entries = [e for e in self._everyone() if group is None or group in e.rights.groups]
        entries = entries if among is None else [entry for entry in entries if entry.id in among]
        if whole := folded(query):
            holders = set() if public else {one.id for one in self._people.card_holders(query)}
            fitting = entries
            for word in re.findall(r"[^\s,]+", whole)[:MAX_QUERY_WORDS]:
                fitting = [e for e in fitting if word in (e.public_text if public else e.text)]
            exact = [e for e in entries if whole in (e.name, e.number) or e.id in holders]
            entries = list({entry.id: entry for entry in (*exact, *fitting)}.values())
        page = entries[offset : None if limit is None else offset + limit]
        people = (self._people.get(entry.id) for entry in page)
        return Found(len(entries), [person for person in people if person])

    def rights(self) -> dict[str, Rights]:
        """Everyone's, by id, without reading the gallery again."""
        return {entry.id: entry.rights for entry in self._everyone()}

    def summaries(self, person_ids: Iterable[str]) -> dict[str, Summary]:
        """For those who are still here, under their own record or one that it was merged into."""
        found = {}
        for person_id in person_ids:
            with self._records.reading() as db:
                if record := self._records.successor(db, person_id):
                    department = record.facts.value("department")
                    found[person_id] = Summary(record.id, record.name, record.number, department)
        return found

    def in_use(self) -> tuple[list[str], list[str]]:
        """The names of the custom fields, and the departments, that anyone has."""
        entries = self._everyone()
        fields = {name for entry in entries for name in entry.fields}
        return sorted(fields), sorted({entry.department for entry in entries if entry.department})

    def group_sizes(self) -> Counter[str]:
        return Counter(group for entry in self._everyone() for group in entry.rights.groups)

    def _everyone(self) -> list[_Entry]:
        with self._lock:
            revision = self._feed.revision()
            if revision != self._revision:
                self._catch_up()
                self._revision = revision
            return self._ordered

    def _catch_up(self) -> None:
        changed = None
        if self._revision is not None:
            changed = self._feed.changed_since(self._revision, ears_only=False)
        if changed is None:
            self._entries, changed = {}, set(self._records.ids())
        for person_id in changed:
            with self._records.reading() as db:
                record = self._records.readable(db, person_id)
            self._entries.pop(person_id, None)
            if record:
                self._entries[person_id] = _entry(record)
        kept = [entry for entry in self._ordered if self._entries.get(entry.id) is entry]
        fresh = [self._entries[one] for one in changed if one in self._entries]
        self._ordered = sorted(kept + fresh)  # nearly in order already, so this is quick
