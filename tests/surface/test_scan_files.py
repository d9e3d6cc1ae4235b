import gzip
import json
import struct
import tracemalloc
from contextlib import suppress

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edge_ear.capture import files
from edge_ear.capture.depth_replay import depth_frames, is_depth_folder
from edge_ear.capture.scans import is_scan, limits, read_scan
from edge_ear.capture.scans.ear_cloud import as_ear_cloud
from edge_ear.capture.scans.ply import parse_numbers, parse_ply
from edge_ear.capture.scans.und import parse_abs
from edge_ear.errors import BadInput
from edge_ear.vision.depth_image import range_image

ROWS, COLUMNS = 24, 20
LENS = {"fx": 80, "fy": 80, "cx": 10, "cy": 12}
_V, _U = np.indices((ROWS, COLUMNS))
DEPTH = np.rint(200 + 6 * np.sin(_U / 3) * np.cos(_V / 4))
GRID = np.dstack([(_U - 10) / 80 * DEPTH, (_V - 12) / 80 * DEPTH, DEPTH]).astype(np.float32)
POINTS = GRID.reshape(-1, 3)
CORNERS = (_V * COLUMNS + _U)[:-1, :-1].ravel()
QUADS = [[i, i + COLUMNS, i + COLUMNS + 1, i + 1] for i in CORNERS.tolist()]  # face the sensor
PHOTO = np.full((ROWS, COLUMNS, 3), (10, 20, 30), np.uint8)


def ply(points=POINTS, faces=(), form="ascii", newline="\n"):
    """With a colour before the coordinates, as doubles."""
    lines = ["ply", f"format {form} 1.0", "comment café", f"element vertex {len(points)}"]
    lines += ["property uchar red", *(f"property double {axis}" for axis in "xyz")]
    lines += [f"element face {len(faces)}", "property list uchar int vertex_indices", "end_header"]
    rows = [("Bddd", (7, *point)) for point in points.tolist()]
    rows += [(f"B{len(face)}i", (len(face), *face)) for face in faces]
    if form == "ascii":
        return newline.join([*lines, *(" ".join(map(str, row)) for _, row in rows), ""]).encode()
    order = ">" if "big" in form else "<"
    body = b"".join(struct.pack(order + layout, *row) for layout, row in rows)
    return newline.join([*lines, ""]).encode() + body


def und(grid=GRID):
    planes = [
        np.isfinite(grid[..., 2]),
        *np.moveaxis(np.nan_to_num(grid * (1, -1, -1), nan=-999999), 2, 0),
    ]
    header = f"{len(grid)} rows\r\n{grid.shape[1]} columns\r\npixels (flag X Y Z):\r\n"
    return (
        header + "\r\n".join(" ".join(f"{v:f}" for v in p.ravel() * 1.0) for p in planes)
    ).encode()


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        if isinstance(content, np.ndarray):
            content = cv2.imencode(path.suffix.lower(), content)[1].tobytes()
        path.write_bytes(json.dumps(content).encode() if isinstance(content, dict) else content)
        return path

    return write


@pytest.mark.parametrize("form", ["ascii", "binary_little_endian", "binary_big_endian"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("scale", [1, 0.001, (0.001, -0.001, -0.001)])
def test_every_form_of_a_cloud_reads_the_same(save, form, newline, scale):
    path = save("EAR.PLY", ply(POINTS * scale, form=form, newline=newline))
    assert is_scan(path)
    np.testing.assert_allclose(read_scan(path), POINTS, atol=1e-3)


def test_points_that_were_not_measured_are_left_out(write_ply):
    junk = [[np.nan] * 3, [0, 0, 0], [np.inf, 1, 1], [-999999] * 3]
    np.testing.assert_array_equal(read_scan(write_ply(np.vstack([junk, POINTS]))), POINTS)


@pytest.mark.parametrize("form", ["ascii", "binary_big_endian"])
def test_triangles_and_quads_may_be_mixed(form):
    faces = [[0, 1, 2], [3, 4, 5, 6], [7, 8, 9], [1, 2, 3]]
    triangles = parse_ply(ply(faces=faces, form=form))[1]
    assert sorted(triangles.tolist()) == [[0, 1, 2], [1, 2, 3], [3, 4, 5], [3, 5, 6], [7, 8, 9]]


def test_a_mesh_is_filled_in_and_seen_from_its_outside(save):
    centred = POINTS - np.median(POINTS, axis=0)
    images = [
        range_image(read_scan(save("a.ply", ply(points, QUADS)))).depth
        for points in (centred, centred * (1, -1, -1) + (0, 0, 70))
    ]
    assert np.isfinite(images[0]).mean() > 0.8
    assert np.nanmean(np.abs(images[0] - images[1])) < 0.02


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (ply(POINTS[:0]), "empty"),
        (ply()[:40], "cut off"),
        (ply()[:-200], "cut off"),
        (ply(form="binary_little_endian")[:-1], "cut off"),
        (ply(faces=QUADS)[:-30], "cut off"),
        (ply(POINTS * np.nan), "NaN"),
        (ply(POINTS[:50]), "only 50"),
        (ply(np.c_[POINTS[:, :2], 200 + POINTS[:, 0] / 2]), "flat"),
        (ply(POINTS * 10), "too large"),
        (ply(POINTS / 10), "too small"),
        (ply().replace(b"vertex 480", b"vertex 9000000000"), "too large"),
        (ply().replace(b"double z", b"double w"), "no x, y and z"),
        (ply().replace(b"200.0", b"200,0"), "no number"),
        (ply(faces=[[0, 1, 480]]), "not there"),
        (b"solid ear", "not a PLY"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_cloud_is_explained(save, content, message):
    with pytest.raises(BadInput, match=rf"x\.ply: .*{message}"):
        read_scan(save("x.ply", content))


def test_many_sided_faces_are_refused_before_they_are_cut_into_triangles():
    header = ply(form="binary_little_endian").replace(b"face 0", b"face 40000")
    data = header.replace(b"uchar int", b"uchar uchar") + bytes([255, *range(255)]) * 40_000
    tracemalloc.start()
    with pytest.raises(BadInput, match="over 2,000,000 triangles"):
        parse_ply(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * len(data)


@pytest.mark.parametrize("limit", ["MAX_SHAPE_CHANGES", "MAX_NUMBERS"])
def test_other_costly_files_are_refused(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(BadInput, match="too large"):
        parse_ply(ply(faces=[[0, 1, 2], [0, 1, 2, 3]] * 60))


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.PLY", ply()), ("a.abs", und()), ("a.abs.gz", gzip.compress(und()))],
    ids=range(3),
)
def test_a_scan_is_read_from_memory(name, data):
    file = files.MemoryFile(name, data)
    assert is_scan(file)
    np.testing.assert_allclose(read_scan(file), POINTS, atol=1e-3)
    with pytest.raises(BadInput, match=f"{name}: .*cut off"):
        read_scan(files.MemoryFile(name, data[:-300]))


def test_a_missing_file_is_bad_input(tmp_path):
    with pytest.raises(BadInput, match="No such file"):
        read_scan(tmp_path / "x.abs.gz")


def test_a_number_that_straddles_two_blocks_stays_whole():
    assert set(parse_numbers(b"123456 " * 200_000)) == {123456}


@pytest.mark.parametrize(
    ("name", "photo"), [("ear.abs", "EAR.png"), ("02463d099.ABS.GZ", "02463d100.ppm")]
)
def test_a_und_scan_with_its_photo(save, name, photo):
    grid = GRID.copy()
    grid[0] = np.nan
    save(photo, PHOTO)
    frame = read_scan(save(name, gzip.compress(und(grid)) if name.endswith("GZ") else und(grid)))
    np.testing.assert_allclose(frame.points, grid, atol=1e-4)
    np.testing.assert_array_equal(frame.image, PHOTO)


def test_a_range_image_with_no_photo_is_the_ear_region(save):
    np.testing.assert_allclose(read_scan(save("ear.abs", und())), POINTS, atol=1e-4)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("x.abs", und()[:-500], "cut off"),
        ("x.abs.gz", gzip.compress(und())[:-50], "cut off"),
        ("x.abs.gz", und(), "damaged"),
        ("x.abs", und(GRID * np.nan), "NaN"),
        ("x.abs", und().replace(b"24 rows", b"9999999 rows"), "too large"),
        ("x.abs", und(GRID[:20]), "photo is 20x24 but its depth is 20x20"),
    ],
    ids=range(6),
)
def test_a_bad_und_scan_is_explained(save, name, content, message):
    save("x.png", PHOTO)
    with pytest.raises(BadInput, match=message):
        read_scan(save(name, content))


def test_a_small_file_cannot_unpack_to_a_huge_one(save, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 10**6)
    with pytest.raises(BadInput, match="too large"):
        read_scan(save("x.abs.gz", gzip.compress(und() + b" " * 10**6)))


@pytest.mark.parametrize(
    ("depth", "photo"),
    [
        ("1.depth.png", "1.png"),
        ("1_Depth.PNG", "1_Color.png"),
        ("depth-1.png", "rgb-1.png"),
        ("depth/1.png", "color/1.png"),
    ],
)
@pytest.mark.parametrize(
    ("lens", "steps"),
    [
        (LENS, 1),
        ({"fx": 80, "fy": 80, "ppx": 10, "ppy": 12, "depth_scale": 0.0001}, 10),
        ({"intrinsic_matrix": [80, 0, 0, 0, 80, 0, 10, 12, 1], "depth_scale": 5000}, 5),
    ],
)
def test_a_depth_png_with_its_photo(save, tmp_path, depth, photo, lens, steps):
    save("intrinsics.json", lens)
    save(photo, PHOTO)
    path = save(depth, (DEPTH * steps).astype(np.uint16))
    assert is_scan(path) and is_depth_folder(tmp_path)
    for frame in (read_scan(path), *depth_frames(tmp_path, 10)):
        np.testing.assert_allclose(frame.points, GRID, atol=1e-3)
        np.testing.assert_array_equal(frame.image, PHOTO)


def test_photos_are_not_taken_for_depth(save):
    assert not is_scan(save("ear.png", DEPTH.astype(np.uint16)))
    assert not is_scan(save("in-depth.png", PHOTO))


@pytest.mark.parametrize(
    ("lens", "message"),
    [
        (None, "needs intrinsics.json"),
        (b"{", "not JSON"),
        (b"[1]", "fx, fy, cx and cy"),
        ({"fx": 80}, "fx, fy, cx and cy"),
        (LENS | {"fx": 0}, "in pixels"),
        (LENS | {"depth_scale": 1}, "metres a step"),
        (LENS | {"width": 640, "height": 480}, "for 640x480"),
    ],
)
def test_bad_intrinsics_are_explained(save, lens, message):
    if lens:
        save("intrinsics.json", lens)
    with pytest.raises(BadInput, match=message):
        read_scan(save("a.depth.png", DEPTH.astype(np.uint16)))


def test_half_a_depth_png(save):
    path = save("a.depth.png", DEPTH.astype(np.uint16))
    with pytest.raises(BadInput, match="cut off"):
        read_scan(save(path.name, path.read_bytes()[:-60]))


def test_a_folder_plays_in_counting_order_and_never_borrows_depth(save, tmp_path):
    save("intrinsics.json", LENS)
    for number in (10, 9, 2):
        save(f"f{number}.png", PHOTO + number)
    for number in (10, 2):
        save(f"f{number}.depth.png", DEPTH.astype(np.uint16))
    seen = [
        (f.image[0, 0, 0] - 10, f.time, f.points is not None) for f in depth_frames(tmp_path, 4)
    ]
    assert seen == [(2, 0, True), (9, 0.25, False), (10, 0.5, True)]
    save("f3.depth.png", DEPTH.astype(np.uint16))
    with pytest.raises(BadInput, match=r"f3\.depth\.png: no photo"):
        list(depth_frames(tmp_path, 4))


def damaged(*originals):
    words = st.sampled_from([b"-1", b"0", b"nan", b"1e308", b"list ", b"\n", b"face", b"\xff\x7f"])
    place = st.integers(0, 260) | st.integers(-300, -1) | st.integers(0, 20_000)
    edit = st.tuples(place, st.integers(0, 8), words | st.binary(max_size=8))

    def apply(data, edits):
        for start, length, text in edits:
            data = data[:start] + text + data[start:][length:]
        return data

    files = st.sampled_from(range(len(originals))).map(originals.__getitem__)
    return st.builds(apply, files, st.lists(edit, min_size=1, max_size=3))


@pytest.mark.filterwarnings("error")
@settings(max_examples=300)
@given(damaged(ply(), ply(faces=QUADS[:9]), ply(faces=QUADS[:9], form="binary_little_endian")))
def test_any_ply_gives_finite_points_or_bad_input(data):
    with suppress(BadInput):
        cloud = as_ear_cloud(*parse_ply(data))
        assert cloud.shape[1] == 3 and np.isfinite(cloud).all()


@pytest.mark.filterwarnings("error")
@settings(max_examples=200)
@given(damaged(und()))
def test_any_abs_gives_a_grid_or_bad_input(data):
    with suppress(BadInput):
        points = parse_abs(data)
        assert points.shape[2] == 3 and not np.isinf(points).any()


def test_a_depth_name_that_cannot_be_looked_up_is_left_to_the_reader(tmp_path):
    assert not is_scan(tmp_path / f"depth_{'x' * 300}.png")
