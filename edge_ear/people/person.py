"""A person and their rights, and the canonical forms of names, cards and PINs."""

import re
import unicodedata
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from edge_ear.errors import BadInput
from edge_ear.gallery.values import iso_time
from edge_ear.people.schedule import Window, format_schedule

MAX_NAME_LENGTH = 100
MAX_NOTE_LENGTH = 500
MAX_CARDS = 16
FLAGS = ("suspended", "longer_unlock", "card_and_pin")

# Controls, lone surrogates, and what can hide or reorder text. Joiners stay: Persian needs them.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u2028-\u202e\u2060\u2066-\u2069\ufeff]"
)


def clean_text(text: str, what: str, limit: int = MAX_NOTE_LENGTH) -> str:
    """One line in NFC, with single spaces."""
    if not isinstance(text, str):
        raise BadInput(f"{what} must be text, not {type(text).__name__}")
    text = unicodedata.normalize("NFC", text.strip())
    if len(text) > limit:
        raise BadInput(f"{what} has at most {limit} characters")
    if _UNPRINTABLE.search(text):
        raise BadInput(f"{what} cannot hold control characters, as {text!r} does")
    return " ".join(text.split())


def clean_name(text: str) -> str:
    name = clean_text(text, "a name", MAX_NAME_LENGTH)
    if not name:
        raise BadInput("a name cannot be empty")
    return name


def name_key(text: str) -> str:
    """Equal for names that differ only in case, spacing or the encoding of their accents."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", clean_name(text)).casefold())


def clean_card(text: str) -> str:
    """Decimal or hex digits, in upper case and with no leading zeros.

    `facility:number`, as printed on Wiegand cards, becomes the one number that the reader sends.
    """
    card = text.strip().upper()
    if re.fullmatch(r"[0-9A-F]{2}([-: ][0-9A-F]{2}){3,}", card):
        card = re.sub(r"[-: ]", "", card)  # a UID written byte by byte
    pair = re.fullmatch(r"([0-9]{1,5}) ?[-:/] ?([0-9]{1,5})", card)
    if pair and max(int(pair[1]), int(pair[2])) <= 0xFFFF:
        return str(int(pair[1]) << 16 | int(pair[2]))
    if not re.fullmatch(r"[0-9A-F]{1,64}", card):
        raise BadInput(
            f"{text[:70]!r} is not a card number: give up to 64 decimal or hex digits, "
            "or facility:number with each up to 65535"
        )
    return card.lstrip("0") or "0"


def clean_pin(text: str) -> str:
    if not re.fullmatch(r"[0-9]{4,12}", text.strip()):
        raise BadInput("a PIN is 4 to 12 digits")
    return text.strip()


@dataclass(frozen=True)
class Rights:
    """When and how someone may enter. Both dates are local and inclusive.

    An empty `schedule` means any time. `card_and_pin` lets them in on those two, with no ear.
    """

    cards: tuple[str, ...] = ()
    valid_from: date | None = None
    valid_until: date | None = None
    schedule: tuple[Window, ...] = ()
    suspended: bool = False
    longer_unlock: bool = False
    card_and_pin: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.cards, str):
            raise BadInput("cards must be a list of card numbers")
        object.__setattr__(self, "cards", tuple(dict.fromkeys(map(clean_card, self.cards))))
        object.__setattr__(self, "schedule", tuple(sorted(set(self.schedule))))
        if len(self.cards) > MAX_CARDS:
            raise BadInput(f"a person has at most {MAX_CARDS} cards")
        if any(day and type(day) is not date for day in (self.valid_from, self.valid_until)):
            raise BadInput("valid_from and valid_until must be dates, with no time of day")
        if any(type(getattr(self, flag)) is not bool for flag in FLAGS):
            raise BadInput(f"{', '.join(FLAGS)} must each be true or false")
        if self.valid_from and self.valid_until and self.valid_until < self.valid_from:
            raise BadInput(
                f"the last valid day, {self.valid_until}, is before the first, {self.valid_from}"
            )

    def stored(self) -> dict[str, Any]:
        return {
            "cards": list(self.cards),
            "valid_from": self.valid_from and self.valid_from.isoformat(),
            "valid_until": self.valid_until and self.valid_until.isoformat(),
            "schedule": [[window.day, window.start, window.end] for window in self.schedule],
            **{flag: getattr(self, flag) for flag in FLAGS},
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Rights":
        return cls(
            stored["cards"],
            stored["valid_from"] and date.fromisoformat(stored["valid_from"]),
            stored["valid_until"] and date.fromisoformat(stored["valid_until"]),
            tuple(Window(*window) for window in stored["schedule"]),
            *(stored[flag] for flag in FLAGS),
        )


@dataclass(frozen=True)
class Person:
    """`id` is opaque, never changes, and is the same on every terminal that knows them."""

    id: str
    name: str
    rights: Rights = field(default_factory=Rights)
    has_pin: bool = False
    samples: int = 0
    enrolled: float = 0.0
    operator: str | None = None
    consent: str | None = None

    def as_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "id": self.id,
            "samples": self.samples,
            **self.rights.stored(),
            "schedule": format_schedule(self.rights.schedule),
            "has_pin": self.has_pin,
            "enrolled": iso_time(self.enrolled),
            "operator": self.operator,
            "consent": self.consent,
        }
