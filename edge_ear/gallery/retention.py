"""Erases what has been kept long enough, and nothing on the word of a doubtful clock."""

from datetime import date, datetime
from typing import NamedTuple

from edge_ear.audit import AuditLog
from edge_ear.audit.gaps import DAY, witnessed_before
from edge_ear.events import Kind, Reason
from edge_ear.gallery.changes import Changes
from edge_ear.gallery.record import Record
from edge_ear.gallery.records import Records
from edge_ear.gallery.writer import Writer
from edge_ear.settings.storage import StorageSettings


class Purged(NamedTuple):
    """What retention erased. `skipped` is `clock_untrusted` or `clock_jump` if it held back."""

    people: int = 0
    events: int = 0
    skipped: str | None = None


class _Cutoffs(NamedTuple):
    """What ended before these times is due. None is no limit."""

    events: float | None
    expired: float | None
    unused: float | None


def _reason(record: Record, cutoffs: _Cutoffs) -> Reason | None:
    rights = record.rights
    ends = [rights.valid_until, rights.visit_until and rights.visit_until.date()]
    if cutoffs.expired and any(end and end < _day(cutoffs.expired) for end in ends):
        return Reason.EXPIRED
    starts = [rights.valid_from, rights.visit_from and rights.visit_from.date()]
    if cutoffs.unused is None or any(start and start >= _day(cutoffs.unused) for start in starts):
        return None
    return Reason.UNUSED if record.active < cutoffs.unused else None


def _day(seconds: float) -> date:
    return datetime.fromtimestamp(max(seconds, DAY)).date()


class Retention:
    """Applies the `storage.keep_...` settings."""

    def __init__(
        self,
        limits: StorageSettings,
        writer: Writer,
        records: Records,
        changes: Changes,
        audit: AuditLog,
    ) -> None:
        self._limits, self._writer, self._records = limits, writer, records
        self._changes, self._audit = changes, audit

    def purge(self, now: float, *, clock_trusted: bool, force: bool) -> Purged:
        """Unless forced, a period counts only the time that this device saw pass."""
        limits = self._limits
        if not limits.limits_retention:
            return Purged()
        if not (clock_trusted or force):
            return Purged(skipped="clock_untrusted")
        gaps = [] if force else self._audit.clock_gaps(now)
        periods = (limits.keep_events_days, limits.keep_expired_days, limits.keep_unused_days)
        cutoffs = _Cutoffs(*(witnessed_before(now, d, gaps) if d else None for d in periods))
        people, events = self._purge_people(cutoffs), 0
        if cutoffs.events is not None:
            cutoff = cutoffs.events
            misdated = max((g.seq for g in gaps if g.size < 0 and g.end < cutoff), default=0)
            events = self._audit.purge(cutoff, force=force, misdated_before=misdated)
        if people or events:
            self._writer.log(Kind.PURGED, people=people, events=events, forced=force)
        held = any(
            c is not None and c < now - d * DAY for c, d in zip(cutoffs, periods, strict=True)
        )
        return Purged(people, events, "clock_jump" if held else None)

    def _purge_people(self, cutoffs: _Cutoffs) -> int:
        if cutoffs.expired is None and cutoffs.unused is None:
            return 0
        erased = 0
        for due in [record.id for record in self._records if _reason(record, cutoffs)]:
            with self._writer.transaction() as db:
                record = self._records.by_id(db, due)  # they may have been renewed meanwhile
                if record and (reason := _reason(record, cutoffs)):
                    erased += self._changes.remove(due, reason=reason)
        return erased
