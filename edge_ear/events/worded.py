"""Codes that carry their own wording."""

from enum import StrEnum
from typing import Self


class Worded(StrEnum):
    """A member is its code for programs. `words` is what people read instead."""

    words: str
    meaning: str

    def __new__(cls, code: str, words: str = "", meaning: str = "") -> Self:
        member = str.__new__(cls, code)
        member._value_, member.words, member.meaning = code, words, meaning
        return member

    def __repr__(self) -> str:
        return repr(self.value)

    @classmethod
    def in_words(cls, code: str) -> str:
        """Also for a code that another version logged."""
        try:
            return cls(code).words
        except ValueError:
            return code.replace("_", " ").capitalize()
