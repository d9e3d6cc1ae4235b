"""Searching people. Names are encrypted, so SQLite can neither sort nor search them."""

import re
import threading
from collections import Counter
from collections.abc import Callable, Collection, Container
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

from edge_ear.gallery.feed import Feed
from edge_ear.gallery.people import People
from edge_ear.gallery.record import Record
from edge_ear.gallery.records import Records
from edge_ear.people import Person, Rights, name_key

MAX_QUERY_WORDS = 12
T = TypeVar("T")


def folded(text: str) -> str:
    """In plain lower-case letters, so that `soren` finds Søren and `obrien` finds O'Brien."""
    key = name_key(text)
    if not key.isascii():
        from anyascii import anyascii

        key = anyascii(key).lower()
    return key.replace("'", "").replace("`", "")


class _Entry(NamedTuple):
    name: str
    number: str
    id: str
    text: str
    public_text: str
    groups: tuple[str, ...]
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
    name, number = folded(record.name), folded(record.number or "")
    department, fields = record.facts.value("department"), record.facts.about("field")
    text = public_text = f"{name} {number} {folded(department or '')}"
    if fields:
        text = " ".join([public_text, *map(folded, filter(None, fields.values()))])
    groups, named = record.held("group"), record.held("field")
    return _Entry(name, number, record.id, text, public_text, groups, department, named)


def _summary(record: Record) -> Summary:
    return Summary(record.id, record.name, record.number, record.facts.value("department"))


class _Extracts(Generic[T]):
    """One value from everyone's record. It reads everybody when it is first asked, and after that
    only whoever has changed, in any process."""

    def __init__(self, records: Records, feed: Feed, extract: Callable[[Record], T]) -> None:
        self._records, self._feed, self._extract = records, feed, extract
        self._revision: int | None = None
        self._by_id: dict[str, T] = {}
        self._lock = threading.Lock()

    def by_id(self) -> dict[str, T]:
        """The same object until somebody changes. It is never altered."""
        with self._lock:
            revision = self._feed.revision()
            if revision != self._revision:
                self._by_id, self._revision = self._caught_up(), revision
            return self._by_id

    def _caught_up(self) -> dict[str, T]:
        changed: Collection[str] | None = None
        if self._revision is not None:
            changed = self._feed.changed_since(self._revision, ears_only=False)
        if changed is None:
            kept, changed = {}, self._records.ids()
        else:
            kept = self._by_id.copy()
            for person_id in changed:
                kept.pop(person_id, None)
        for record in self._records.among(changed, skip_damaged=True):
            kept[record.id] = self._extract(record)
        return kept


class Directory:
    """Everyone's names and rights, kept apart since most jobs need only one of the two."""

    def __init__(self, records: Records, people: People, feed: Feed) -> None:
        self._records, self._people = records, people
        self._entries = _Extracts(records, feed, _entry)
        self._rights: _Extracts[Rights] = _Extracts(records, feed, attrgetter("rights"))
        self._sorted_from: dict[str, _Entry] = {}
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
        entries = [e for e in self._everyone() if group is None or group in e.groups]
        entries = entries if among is None else [entry for entry in entries if entry.id in among]
        if whole := folded(query):
            holders = set() if public else {one.id for one in self._people.card_holders(query)}
            fitting = entries
            for word in re.findall(r"[^\s,]+", whole)[:MAX_QUERY_WORDS]:
                fitting = [e for e in fitting if word in (e.public_text if public else e.text)]
            exact = [e for e in entries if whole in (e.name, e.number) or e.id in holders]
            entries = list({entry.id: entry for entry in (*exact, *fitting)}.values())
        page = entries[offset : None if limit is None else offset + limit]
        return Found(len(entries), self._people.among(entry.id for entry in page))

    def rights(self) -> dict[str, Rights]:
        """Everyone's, by id, without reading the gallery again."""
        return self._rights.by_id().copy()

    def summaries(self, person_ids: Collection[str]) -> dict[str, Summary]:
        """For those who are still here, under their own record or one that it was merged into."""
        records = self._records.among(person_ids, skip_damaged=True)
        found = {record.id: _summary(record) for record in records}
        for person_id in set(person_ids).difference(found):
            with self._records.reading() as db:
                if record := self._records.successor(db, person_id):
                    found[person_id] = _summary(record)
        return found

    def in_use(self) -> tuple[list[str], list[str]]:
        """The names of the custom fields, and the departments, that anyone has."""
        entries = self._everyone()
        fields = {name for entry in entries for name in entry.fields}
        return sorted(fields), sorted({entry.department for entry in entries if entry.department})

    def group_sizes(self) -> Counter[str]:
        return Counter(group for entry in self._everyone() for group in entry.groups)

    def _everyone(self) -> list[_Entry]:
        with self._lock:
            entries, before = self._entries.by_id(), self._sorted_from
            if entries is not before:
                kept = [entry for entry in self._ordered if entries.get(entry.id) is entry]
                fresh = [entry for entry in entries.values() if before.get(entry.id) is not entry]
                self._ordered = sorted(kept + fresh)  # nearly in order already, so this is quick
                self._sorted_from = entries
            return self._ordered
