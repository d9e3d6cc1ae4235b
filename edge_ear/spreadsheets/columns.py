"""What each column of a sheet means. One that is not known may be a limit, so it is never passed
over unless someone has said so."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from edge_ear.errors import BadInput
from edge_ear.people import name_key

if TYPE_CHECKING:
    from edge_ear.gallery import Gallery

IGNORE, FIELD = "ignore", "field"
_HEADINGS = {
    "name": "name fullname person personname employeename staffname",
    "first_name": "firstname firstnames givenname givennames forename forenames",
    "last_name": "lastname surname familyname",
    "number": "number",
    "department": "department dept",
    "groups": "group groups accessgroup accessgroups",
    "cards": "card cards cardno cardnumber cardid badge badgeno badgenumber badgeid fob",
    "pin": "pin pincode",
    "valid_from": "validfrom from start startdate",
    "valid_until": "validuntil validto until to end enddate expires expiry expirydate expiration",
    "visit_from": "visitfrom",
    "visit_until": "visituntil",
    "schedule": "schedule hours",
    "suspended": "suspended",
    "active": "",
    "longer_unlock": "longerunlock",
    "card_and_pin": "cardandpin cardandpinonly",
    "consent": "consent",
}
COLUMNS = (*_HEADINGS, FIELD, IGNORE)
"""What a heading can be mapped to. `field` keeps it as a custom field, under its own heading."""

_KNOWN = {word: column for column, words in _HEADINGS.items() for word in words.split()}
_NUMBER = re.compile(
    "(employee|emp|staff|personnel|payroll|person|patient|member)(id|no|nr|number)"
)
_NUMBERED_CARD = re.compile(r"(card|badge)\d")
_HARMLESS = re.compile(
    "(work|home|office|business|personal|private|company|contact)?"
    "(e?mail|(mobile|cell)?(phone|telephone|tel)|mobile|cell|fax|extension|ext)"
    "(address|no|number)?[0-9]?|jobtitle|job|title|position|occupation|salutation|gender|sex"
    "|(line)?manager|supervisor|dateofbirth|birthdate|dob|address|postcode|zipcode"
)
_CUSTOM = re.compile(r"field ?: ?(.+)", re.IGNORECASE)
_STORED = "sheets/mapping"


def word_of(heading: str) -> str:
    return re.sub(r"[\W_]", "", name_key(heading).replace("#", "no"))


class NeedsMapping(BadInput):
    """`columns` says what each heading was taken for, which is None where that is not known.

    `examples` holds a few cells of each, and `values` the cells whose meaning is not known.
    """

    def __init__(
        self,
        message: str,
        columns: Mapping[str, str | None],
        examples: Mapping[str, list[str]],
        values: Mapping[str, list[str]] | None = None,
    ) -> None:
        super().__init__(message)
        self.columns, self.examples, self.values = dict(columns), dict(examples), dict(values or {})


@dataclass(frozen=True)
class SheetMapping:
    """How a site's sheets are read, which is said once and then kept.

    `columns` maps a heading to one of `COLUMNS`. `values` maps a heading's cells to what they
    mean: `{"Status": {"Leaver": "suspended"}}`.
    """

    columns: Mapping[str, str] = field(default_factory=dict)
    values: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def updated(
        self, columns: Mapping[str, str], values: Mapping[str, Mapping[str, str]]
    ) -> "SheetMapping":
        merged = dict(self.columns)
        for heading, column in columns.items():
            target = next((c for c in COLUMNS if word_of(c) == word_of(column)), None)
            if not (target := target or _KNOWN.get(word_of(column))):
                raise BadInput(f"{column!r} is not one of the columns {', '.join(COLUMNS)}")
            merged[word_of(heading)] = target
        meanings = {heading: dict(cells) for heading, cells in self.values.items()}
        for heading, cells in values.items():
            given = {name_key(cell): meaning for cell, meaning in cells.items()}
            meanings[word_of(heading)] = meanings.get(word_of(heading), {}) | given
        return SheetMapping(merged, meanings)

    def column_of(self, heading: str) -> str | None:
        word = word_of(heading)
        if column := self.columns.get(word) or _KNOWN.get(word):
            return column
        if _NUMBER.fullmatch(word):
            return "number"
        if _NUMBERED_CARD.fullmatch(word):
            return "cards"
        if _CUSTOM.fullmatch(heading.strip()):
            return FIELD
        return IGNORE if _HARMLESS.fullmatch(word) else None

    def meanings(self, heading: str) -> Mapping[str, str]:
        """By the `name_key` of a cell."""
        return self.values.get(word_of(heading), {})

    def known_headings(self, cells: list[str]) -> int:
        """How many of a row's cells are headings, or 0 if none of them says who a person is."""
        known = {self.column_of(cell.strip('" \n')) for cell in cells if cell} - {None}
        says_who = known & {"name", "number"} or {"first_name", "last_name"} <= known
        return len(known) if says_who else 0

    def store(self, gallery: "Gallery") -> None:
        if self != stored_mapping(gallery):
            gallery.state.put(_STORED, asdict(self))


def field_name(heading: str) -> str:
    custom = _CUSTOM.fullmatch(heading.strip())
    return custom[1] if custom else heading


def stored_mapping(gallery: "Gallery") -> SheetMapping:
    stored: dict[str, Any] = gallery.state.get(_STORED, {})
    return SheetMapping(**stored)
