import io
import shutil
import wave

import pytest
from babel.messages.pofile import write_po

from edge_ear.errors import HINTS, BadInput
from edge_ear.settings.web import WebSettings
from edge_ear.web.speech import spoken
from edge_ear.web.template import template
from edge_ear.web.wording import STATIC, Wording, kiosk_english


def kiosk(**settings):
    wording = Wording(WebSettings(**settings))
    return wording.kiosk(wording.site_language)


def test_every_hint_has_words():
    assert set(HINTS) <= set(kiosk_english())


def test_the_shipped_catalogues_hold_every_message_and_no_other():
    messages = {entry.id for entry in template() if entry.id}
    languages = Wording(WebSettings()).languages
    for code in ("es", "fr", "ar"):
        assert set(languages[code].messages) ^ messages == set(), code
        assert languages[code].model_translated
    assert [one.code for one in languages.values() if one.direction == "rtl"] == ["ar"]


def test_the_template_misses_no_message_of_a_script():
    messages = {entry.id for entry in template()}
    for script in STATIC.rglob("*.js"):
        for rest in script.read_text("utf-8").split('_("')[1:]:
            assert rest.partition('"')[0] in messages, script.name


def test_a_site_adds_a_language_from_the_template(tmp_path):
    catalogue = template()
    catalogue["Welcome"].string = "Willkommen"
    catalogue["Closed"].string = "Zu?"
    catalogue["Closed"].flags.add("fuzzy")
    with (tmp_path / "de.po").open("wb") as file:
        write_po(file, catalogue)
    words = kiosk(translations=tmp_path, language="de")
    assert (words["language"], words["granted"], words["lockdown"]) == (
        "de",
        "Willkommen",
        "Closed",
    )


@pytest.mark.parametrize(
    ("name", "saved", "complaint"),
    [
        ("german.po", b"", "name it after its language"),
        ("de.po", b'msgid "Saved {name}."\nmsgstr "{Name} gespeichert."', "line 1: keep the words"),
        ("de.po", b'msgid "Saved {name}."\nmsgstr "{name gespeichert."', "line 1: keep the words"),
        ("de.po", b'msgid "Save"\nSpeichern', "line 2"),
        ("de.po", 'msgid "Back"\nmsgstr "Zurück"'.encode("cp1252"), "save it as UTF-8"),
    ],
)
def test_a_bad_catalogue_says_what_is_wrong(tmp_path, name, saved, complaint):
    (tmp_path / name).write_bytes(saved)
    with pytest.raises(BadInput, match=complaint):
        kiosk(translations=tmp_path)


def test_the_language_is_the_first_that_there_is():
    wording = Wording(WebSettings(language="es"))
    assert [wording.choose(w).code for w in ("de,fr-CA,en", "de", "")] == ["fr", "es", "es"]
    with pytest.raises(BadInput, match="must be one of en, ar, es, fr"):
        kiosk(language="de")


def test_own_words_saved_by_notepad_lie_over_the_sites_language(tmp_path):
    path = tmp_path / "own.toml"
    path.write_bytes('\ufeffgranted = "Grüß Gott"\r\n'.encode())
    for language in ("en", "fr"):
        expected = kiosk(language=language) | {"granted": "Grüß Gott"}
        assert kiosk(kiosk_wording=path, language=language) == expected


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        (b'grantd = "x"', "no words called grantd"),
        (b"granted = 1", "must be text"),
        (b'granted = " "', "must be text"),
        (b'direction = "up"', "ltr"),
        (b"\ngranted = Hallo", "line 2"),
        ('granted = "Grüß"'.encode("cp1252"), "save it as UTF-8"),
    ],
)
def test_bad_words_for_the_kiosk_say_what_is_wrong(tmp_path, saved, complaint):
    (tmp_path / "de.toml").write_bytes(saved)
    with pytest.raises(BadInput, match=complaint):
        kiosk(kiosk_wording=tmp_path / "de.toml")


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng on PATH")
@pytest.mark.parametrize("language", ["en", "es", "fr", "ar"])
def test_guidance_is_spoken_in_each_language(language):
    with wave.open(io.BytesIO(spoken(kiosk(language=language)["other_ear"], language))) as sound:
        seconds = len(sound.readframes(10**6)) / sound.getsampwidth() / sound.getframerate()
    assert 1 < seconds < 4
