import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from edge_ear.capture import scans
from edge_ear.errors import BadInput
from edge_ear.evaluation.folders import protocol_of_folder
from edge_ear.evaluation.protocol import read_protocol

CLEAN = "file,person,role\na/1.jpg,Zoë,enroll\nb/1.jpg,bo,enroll\na/2.jpg,Zoë,probe\n"


def make(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return folder


def read(folder, content):
    path = make(folder, ["a/1.jpg", "a/2.jpg", "b/1.jpg"]) / "protocol.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_protocol(path)


def files(entries):
    return [entry.file for entry in entries]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "Our trial, March\n\n" + CLEAN.replace("\n", ",,\n,,,\n"),
        CLEAN.replace("file,person,role", " File , PERSON,Role").replace("enroll", "Enrol"),
        CLEAN.replace("/", "\\").replace("Zoë,probe", '" zoe\u0308",probe'),
    ],
)
def test_a_protocol_as_people_save_it(tmp_path, text):
    protocol = read(tmp_path, text)
    assert [(entry.path, entry.person) for entry in protocol.entries] == [
        (tmp_path / "a/1.jpg", "Zoë"),
        (tmp_path / "b/1.jpg", "bo"),
        (tmp_path / "a/2.jpg", "Zoë"),
    ]
    assert len(protocol.probes) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no header"),
        (CLEAN.replace("probe", "porbe"), "line 4: the role must be"),
        (CLEAN.replace("bo", ""), "line 3: the person is missing"),
        (CLEAN.replace("b/1", "b/9"), "line 3: there is no file"),
        (CLEAN.replace("a/2", "b/../a/1"), "line 4: .* already on line 2"),
        (CLEAN.replace("bo", "Zoë"), "at least two people"),
        (CLEAN.replace("probe", "enroll"), "to be the probe"),
        (CLEAN.encode("cp1252"), "not UTF-8"),
    ],
)
def test_a_wrong_protocol_names_its_fault(tmp_path, content, message):
    with pytest.raises(BadInput, match=message):
        read(tmp_path, content)


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.integers(0, len(CLEAN)), st.text('",;\n\r\0/. a', max_size=6))
def test_a_damaged_protocol_is_read_whole_or_refused(tmp_path, place, damage):
    try:
        protocol = read(tmp_path, CLEAN[:place] + damage + CLEAN[place:])
    except BadInput:
        return
    assert len(protocol.entries) == 3


def test_a_sub_folder_a_person_enrols_the_first_half_in_counting_order(tmp_path):
    names = ["ada/2.jpg", "ada/9.JPG", "ada/10.png", "bo/1.ply", "bo/2.ply"]
    make(tmp_path, [*names, "ada/.hidden.jpg", "ada/notes.txt", ".git/x/1.jpg"])
    assert files(protocol_of_folder(tmp_path).probes) == ["ada/10.png", "bo/2.ply"]
    assert files(protocol_of_folder(tmp_path, 1).enrolment) == ["ada/2.jpg", "bo/1.ply"]


def test_iit_delhi_names(tmp_path):
    make(tmp_path, [f"raw/{person:03}_{n}.bmp" for person in range(1, 13) for n in (1, 2, 3)])
    protocol = protocol_of_folder(tmp_path / "raw")
    assert len(protocol.people) == 12
    assert files(protocol.probes)[:2] == ["001_3.bmp", "002_3.bmp"]
    with pytest.raises(BadInput, match="evaluate it by itself"):
        protocol_of_folder(tmp_path)


def test_ami_names_where_left_and_right_are_views_of_one_ear(tmp_path):
    views = ["back", "down", "front", "left", "right", "up", "zoom"]
    make(tmp_path, [f"subset-1/{person}_{v}_ear.jpg" for person in ("000", "001") for v in views])
    protocol = protocol_of_folder(tmp_path)
    assert protocol.people == ["000", "001"]
    assert [name.split("_")[1] for name in files(protocol.probes)] == ["down", "right", "zoom"] * 2
    assert len(protocol.enrolment) == 6


def test_ubear_names_are_split_by_ear_and_masks_are_skipped(tmp_path):
    names = [f"00{n}_{side}_S{visit}_01.tiff" for n in "12" for side in "LR" for visit in "12"]
    make(tmp_path, [*names, *(f"Masks/{name}" for name in names)])
    assert files(protocol_of_folder(tmp_path).probes) == [name for name in names if "S2" in name]


def test_awe_takes_sides_from_its_annotations(tmp_path):
    for person in ("001", "002"):
        make(tmp_path, [f"{person}/0{n}.png" for n in range(4)])
        data = {f"0{n}": {"file": f"0{n}.png", "d": side} for n, side in enumerate("llrr")}
        (tmp_path / person / "annotations.json").write_text(json.dumps({"data": data}))
    assert files(protocol_of_folder(tmp_path).probes)[:2] == ["001/01.png", "001/03.png"]


def test_loose_photos_with_no_owner_are_refused(tmp_path):
    with pytest.raises(BadInput, match="whose ear"):
        protocol_of_folder(make(tmp_path, ["IMG_1.jpg", "IMG_2.jpg"]))


def test_a_folder_is_listed_once_for_all_its_scans(tmp_path, monkeypatch):
    listed, real = [], scans.photos_by_stem
    monkeypatch.setattr(scans, "photos_by_stem", lambda path: listed.append(path) or real(path))
    make(tmp_path, [f"{p}_{n}.{kind}" for p in (1, 2) for n in (1, 2) for kind in ("abs", "ppm")])

    assert files(protocol_of_folder(tmp_path).probes) == ["1_2.abs", "2_2.abs"]
    assert listed == [tmp_path]


def test_a_file_with_no_usable_ear_goes_with_the_one_before_it(tmp_path):
    make(tmp_path, [f"{person}/{n}.jpg" for person in "ab" for n in range(4)])
    seen = {"a/0.jpg": "left", "a/2.jpg": "right", "b/1.jpg": "left", "b/2.jpg": "right"}
    probes = protocol_of_folder(tmp_path).knowing(seen).probes
    assert files(probes) == ["a/1.jpg", "a/3.jpg", "b/1.jpg", "b/3.jpg"]


def test_a_scan_named_right_is_read_as_a_right_ear(tmp_path):
    make(tmp_path, [f"{person}/right_{n}.ply" for person in "ab" for n in range(2)])
    assert {entry.side for entry in protocol_of_folder(tmp_path).entries} == {"right"}
