import dataclasses
import re
import tomllib
from pathlib import Path
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from edge_ear import BadInput, Settings
from edge_ear.settings import sample_file
from edge_ear.settings.schema import build, setting

SAMPLE = Path(__file__).parents[2] / "config" / "edge-ear.toml"


@pytest.fixture
def load(tmp_path):
    def load_text(text, encoding="utf-8"):
        (tmp_path / "door.toml").write_bytes(text.encode(encoding))
        return Settings.load(tmp_path / "door.toml")

    return load_text


def leaves(section, path=()):
    for field in dataclasses.fields(section):
        if dataclasses.is_dataclass(field.type):
            yield from leaves(field.type, (*path, field.name))
        else:
            yield (*path, field.name), field


LEAVES = dict(leaves(Settings))


def nested(path, value):
    return {path[0]: nested(path[1:], value)} if path else value


def test_the_shipped_file_is_up_to_date():
    assert SAMPLE.read_text() == sample_file(), "python -m edge_ear.settings > config/edge-ear.toml"


def test_no_file_an_empty_one_and_the_sample_all_give_the_defaults(load):
    assert Settings.load(None) == load("") == load(sample_file()) == Settings()


@pytest.mark.parametrize("path", LEAVES, ids=".".join)
def test_the_sample_shows_each_setting_at_its_default(path):
    shown = tomllib.loads(re.sub(r"(?m)^#(?=\w+ = )", "", sample_file()))
    for name in path:
        shown = shown[name]
    if LEAVES[path].default is not None:
        assert build(Settings, nested(path, shown), Path()) == Settings()


@pytest.mark.parametrize(
    "line",
    [
        'storage.key_file = "~nobodyx/k"',
        'storage.key_file = ""',
        'storage.key_file = "a\\u0000b"',
        f'storage.key_file = "{"k" * 300}"',
        'camera.source = "a\\u0000b"',
        "camera.rotate = false",
        "camera.rotate = 90.0",
        f"camera.folder_fps = {'9' * 400}",
        'camera.source = ["rtsp://admin:Secret99@localhost/"]',
    ],
    ids=lambda line: line[:32],
)
def test_a_value_that_cannot_be_used_names_its_key(load, line):
    with pytest.raises(BadInput, match=line.split()[0]) as error:
        load(line)
    assert "Secret99" not in str(error.value)


def test_a_file_saved_by_notepad(load):
    settings = load("[recognition]\r\nfalse_accept_rate = 1e-4\r\n", "utf-8-sig")
    assert settings.recognition.false_accept_rate == 0.0001
    with pytest.raises(BadInput, match="save it as UTF-8"):
        load("[recognition]", "utf-16")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[recognition]\nmacher = 'sift'", r"recognition\.macher .*mean recognition\.matcher"),
        ("[recogniton]", "recogniton .*mean recognition"),
        ("[Recognition]", "Recognition .*mean recognition"),
        ("false_accept_rate = 0.01", r"mean recognition\.false_accept_rate"),
        ("recognition = 3", "recognition must be a table"),
        ("[recognition]\nmatcher = 'best'", "matcher must be one of auto"),
        ("[recognition]\nfalse_accept_rate = '0.1%'", "must be a number"),
        ("[recognition]\nfalse_accept_rate = true", "must be a number"),
        ("[recognition]\nfalse_accept_rate = nan", "must be a number"),
        ("[recognition]\nfalse_accept_rate = 0", "must be from"),
        ("[recognition]\nfalse_accept_rate = 1", "must be from"),
        ("[recognition]\nfalse_accept_rate = 0,001", "line 2"),
    ],
)
def test_a_mistake_is_named_with_its_file(load, text, message):
    with pytest.raises(BadInput, match=rf"door\.toml: .*{message}"):
        load(text)


def test_a_missing_file_is_an_error_not_the_defaults(tmp_path):
    with pytest.raises(BadInput, match="No such file"):
        Settings.load(tmp_path / "absent.toml")


@dataclasses.dataclass(frozen=True)
class Kinds:
    switch: bool = setting(False, "")
    count: int = setting(1, "")
    seconds: float = setting(1.0, "")
    file: Path | None = None
    names: tuple[str, ...] = setting((), "")
    source: int | str = setting(0, "")
    bits: Literal[1, 26] = setting(26, "")


def test_each_kind_of_value():
    table = {"seconds": 2, "file": "key", "names": ["a"], "source": "picamera"}
    found = build(Kinds, table, Path("/etc/door"))
    assert found == Kinds(seconds=2.0, file=Path("/etc/door/key"), names=("a",), source="picamera")
    assert build(Kinds, {"file": "~/key"}, Path("/etc")).file == Path.home() / "key"


@pytest.mark.parametrize(
    "table",
    [
        {"switch": "false"},
        {"switch": 0},
        {"count": True},
        {"count": 1.5},
        {"names": "a"},
        {"names": [1]},
        {"bits": 2},
    ],
    ids=str,
)
def test_no_value_is_bent_to_fit(table):
    with pytest.raises(BadInput, match=f"{next(iter(table))} must be"):
        build(Kinds, table, Path())


SCALARS = st.booleans() | st.integers() | st.floats() | st.text() | st.dates()


@given(SCALARS | st.lists(SCALARS, max_size=2) | st.dictionaries(st.text(), SCALARS, max_size=1))
def test_any_value_for_any_setting_loads_or_is_bad_input(value):
    for path in LEAVES:
        try:
            assert isinstance(build(Settings, nested(path, value), Path()), Settings)
        except BadInput as error:
            assert str(error)
