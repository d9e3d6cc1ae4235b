"""The pages' words in each language: gettext catalogues, under a site's own words for its kiosk."""

import io
import tomllib
from dataclasses import dataclass
from pathlib import Path
from string import Formatter
from typing import Literal

from babel import Locale, UnknownLocaleError
from babel.messages.pofile import PoFileError, read_po

from edge_ear.errors import BadInput
from edge_ear.settings.web import WebSettings

STATIC = Path(__file__).with_name("static")
KIOSK = STATIC / "kiosk.toml"
SHIPPED = Path(__file__).with_name("locales")
ENGLISH = "en"
BY_A_MODEL = "model-translated"
NOT_WORDS = ("language", "direction")


@dataclass(frozen=True)
class Language:
    """One catalogue. `messages` leads from the English to its translation."""

    code: str
    name: str
    direction: Literal["ltr", "rtl"]
    model_translated: bool
    messages: dict[str, str]

    def translated(self, table: dict[str, str]) -> dict[str, str]:
        return {key: self.messages.get(english, english) for key, english in table.items()}


class Wording:
    """Every language that the pages can be shown in. Raises BadInput for a broken translation."""

    def __init__(self, settings: WebSettings) -> None:
        self.languages = {ENGLISH: Language(ENGLISH, "English", "ltr", False, {})}
        if settings.translations and not settings.translations.is_dir():
            raise BadInput(f"web.translations: {settings.translations} is not a folder")
        for folder in filter(None, (SHIPPED, settings.translations)):
            found = map(read_catalogue, sorted(folder.glob("*.po")))
            self.languages |= {language.code: language for language in found}
        if settings.language not in self.languages:
            known = ", ".join(self.languages)
            raise BadInput(f"web.language must be one of {known}, not {settings.language!r}")
        self.site_language = self.languages[settings.language]
        self._english = kiosk_english()
        self._own = _own_words(settings.kiosk_wording) if settings.kiosk_wording else {}

    def choose(self, wanted: str) -> Language:
        """The first that we have of a list like `fr-CA,en`, or else the site's language."""
        for tag in wanted.split(","):
            if found := self.languages.get(tag) or self.languages.get(tag.partition("-")[0]):
                return found
        return self.site_language

    def kiosk(self, language: Language) -> dict[str, str]:
        """By the keys of kiosk.toml. The site's own words count only in the site's language."""
        words = language.translated(self._english)
        words |= {"language": language.code, "direction": language.direction}
        return words | self._own if language is self.site_language else words


def kiosk_english() -> dict[str, str]:
    return {key: text for key, text in _toml(KIOSK).items() if key not in NOT_WORDS}


def placeholders(message: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


def read_catalogue(path: Path) -> Language:
    """Its file's name gives the language. What is empty or marked fuzzy stays English."""
    try:
        locale = Locale.parse(path.stem.replace("-", "_"))
    except (ValueError, UnknownLocaleError) as error:
        raise BadInput(f"{path}: name it after its language, like de.po or pt_BR.po") from error
    try:
        catalogue = read_po(io.StringIO(_text(path)), abort_invalid=True)
    except PoFileError as error:
        raise BadInput(f"{path}, line {error.lineno + 1}: {error}") from error
    messages = {}
    for entry in catalogue:
        if entry.id and entry.string and not entry.fuzzy:
            english, text = str(entry.id), str(entry.string)
            if not _keeps_placeholders(english, text):
                raise BadInput(f"{path}, line {entry.lineno}: keep the words in braces as they are")
            messages[english] = text
    name = locale.display_name or path.stem
    return Language(
        code=path.stem.replace("_", "-"),
        name=name[0].upper() + name[1:],
        direction="rtl" if locale.text_direction == "rtl" else "ltr",
        model_translated=BY_A_MODEL in catalogue.last_translator,
        messages=messages,
    )


def _keeps_placeholders(english: str, text: str) -> bool:
    try:
        return placeholders(english) == placeholders(text)
    except ValueError:  # a brace with no partner
        return False


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise BadInput(f"{path}: not UTF-8 text; save it as UTF-8") from error


def _toml(path: Path) -> dict[str, str]:
    try:
        return tomllib.loads(_text(path))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path}: {error}") from error


def _own_words(path: Path) -> dict[str, str]:
    known, own = _toml(KIOSK), _toml(path)
    for key, text in own.items():
        if key not in known:
            raise BadInput(f"{path}: the kiosk has no words called {key}")
        if not isinstance(text, str) or not text.strip():
            raise BadInput(f"{path}: {key} must be text in quotes")
    if own.get("direction", "ltr") not in ("ltr", "rtl"):
        raise BadInput(f'{path}: direction must be "ltr" or "rtl"')
    return own
