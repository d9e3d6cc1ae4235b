import io
import struct
import sys
import zlib

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

from edge_ear import BadInput
from edge_ear.capture import images
from edge_ear.capture.files import MemoryFile
from edge_ear.capture.images import as_grey, image_size, read_colour, read_grey

# pytest undoes the reader's own filter.
pytestmark = pytest.mark.filterwarnings("ignore")

_KNOTS = np.random.default_rng(0).integers(0, 256, (4, 6, 3), np.uint8)
BGR = cv2.resize(_KNOTS, (90, 60))
BGR[0, 0] = 255
GREY = cv2.cvtColor(BGR, cv2.COLOR_BGR2GRAY)
PICTURE = Image.fromarray(BGR[..., ::-1])
FORMATS = {
    "jpeg": ("JPEG", {"quality": 95}),
    "progressive": ("JPEG", {"quality": 95, "progressive": True}),
    "png": ("PNG", {}),
    "bmp": ("BMP", {}),
    "tiff": ("TIFF", {}),
    "lzw": ("TIFF", {"compression": "tiff_lzw"}),
    "webp": ("WEBP", {"quality": 95}),
    "ppm": ("PPM", {}),
}


def saved(image, kind, **extra):
    name, options = FORMATS[kind]
    file = io.BytesIO()
    image.save(file, name, **options, **extra)
    return file.getvalue()


def assert_alike(found, wanted):
    assert found.dtype == np.uint8
    assert found.shape == wanted.shape
    assert np.abs(found.astype(int) - wanted).mean() < 3


@pytest.mark.parametrize("kind", FORMATS)
def test_formats_are_known_by_content_whatever_the_name(kind, tmp_path):
    path = tmp_path / "Zoë's ear 1.JPG"
    path.write_bytes(saved(PICTURE, kind))
    assert_alike(read_grey(path), GREY)
    assert_alike(read_colour(str(path)), BGR)
    assert image_size(path) == (90, 60)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["jpeg", "png", "tiff", "lzw", "webp"])
def test_exif_rotation(kind, orientation):
    turned = PICTURE.copy()
    turned.getexif()[0x0112] = orientation
    data = saved(PICTURE, kind, exif=turned.getexif())
    upright = ImageOps.exif_transpose(turned).convert("L")
    assert_alike(read_grey(data), np.asarray(upright))
    assert_alike(read_grey(data, 2), np.asarray(upright.reduce(2)))
    assert image_size(data) == upright.size


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("L", "jpeg"), ("CMYK", "jpeg"), ("CMYK", "tiff"), ("RGBA", "png"), ("LA", "png")],
)
def test_colour_modes(mode, kind):
    assert_alike(read_grey(saved(PICTURE.convert(mode), kind)), GREY)


def test_palette():
    assert_alike(read_grey(saved(PICTURE.convert("L").convert("P"), "png")), GREY)


@pytest.mark.parametrize("kind", ["png", "tiff", "webp"])
def test_what_is_under_transparent_pixels_is_not_seen(kind):
    image = PICTURE.convert("RGBA")
    image.putalpha(Image.fromarray(np.where(np.indices((60, 90))[1] < 40, 0, 255).astype("uint8")))
    wanted = GREY.copy()
    wanted[:, :40] = 255
    assert_alike(read_grey(saved(image, kind, exact=True)), wanted)


@pytest.mark.parametrize("bits", [8, 10, 12, 14, 16])
@pytest.mark.parametrize("suffix", [".png", ".tiff"])
@pytest.mark.parametrize("pixels", [GREY, BGR, cv2.cvtColor(BGR, cv2.COLOR_BGR2BGRA)], ids=np.shape)
def test_16_bit_files_however_many_bits_they_use(pixels, suffix, bits):
    deep = np.rint(pixels * ((2**bits - 1) / 255)).astype(np.uint16)
    if pixels.shape[2:] == (4,):
        deep[..., 3] = 65535
    assert_alike(read_grey(cv2.imencode(suffix, deep)[1].tobytes()), GREY)


def test_16_bit_colour_tiff_is_turned_once():
    data = bytearray(cv2.imencode(".tiff", BGR.astype(np.uint16) * 4)[1].tobytes())
    (directory,) = struct.unpack_from("<I", data, 4)
    (count,) = struct.unpack_from("<H", data, directory)
    entries = [data[directory + 2 + 12 * n :][:12] for n in range(count)]
    entries.append(struct.pack("<HHII", 0x0112, 3, 1, 6))
    entries.sort(key=lambda entry: struct.unpack_from("<H", entry))
    struct.pack_into("<I", data, 4, len(data))
    data += struct.pack("<H", count + 1) + b"".join(entries) + bytes(4)
    assert_alike(read_grey(bytes(data)), np.rot90(GREY, -1))


def test_float_tiff():
    assert_alike(read_grey(saved(Image.fromarray(GREY / np.float32(255)), "tiff")), GREY)


@pytest.mark.parametrize("kind", ["jpeg", "png"])
@pytest.mark.parametrize("reduce", [2, 3, 4, 6, 8, 16, 200])
def test_reduce_divides_each_side_rounding_up(kind, reduce):
    small = read_grey(saved(PICTURE, kind), reduce)
    assert small.shape == (-(-60 // reduce), -(-90 // reduce))
    assert_alike(small, np.asarray(PICTURE.convert("L").reduce(reduce)))


@pytest.mark.parametrize("share", [0.02, 0.5, 0.9])
@pytest.mark.parametrize("kind", FORMATS)
def test_a_cut_off_file_is_refused_in_silence(kind, share, tmp_path, capfd):
    data, path = saved(PICTURE, kind), tmp_path / "half.jpg"
    path.write_bytes(data[: int(len(data) * share)])
    for reduce in (1, 8):
        with pytest.raises(BadInput, match=r"half\.jpg: .*damaged"):
            read_grey(path, reduce)
    assert capfd.readouterr() == ("", "")


def test_bytes_and_file_objects_are_read_like_paths(tmp_path):
    data, path = saved(PICTURE, "png"), tmp_path / "ear.png"
    for source in (data, io.BytesIO(data), MemoryFile("upload", data)):
        assert_alike(read_grey(source), GREY)
    path.write_bytes(data[:200])
    with path.open("rb") as file, pytest.raises(BadInput, match=r"ear\.png: .*cut off"):
        read_grey(file)
    with path.open() as file, pytest.raises(BadInput, match="binary mode"):
        read_grey(file)


def test_a_turned_photo_with_a_tag_of_the_wrong_type_is_read():
    entries = struct.pack("<HHIIHHI4s", 0x0112, 3, 1, 6, 0x011A, 2, 3, b"72")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + entries + bytes(4)
    assert_alike(read_grey(saved(PICTURE, "jpeg", exif=exif)), np.rot90(GREY, -1))


def test_jpegs_with_the_flaws_of_ordinary_cameras_are_read():
    """A decoder that is strict enough to notice a cut and closed file refuses these too."""
    data = saved(PICTURE, "jpeg")
    scan = data.index(b"\xff\xda") + 14
    for flawed in (data[:-2] + bytes(20) + data[-2:], data[: scan - 3] + bytes(3) + data[scan:]):
        assert_alike(read_grey(flawed), GREY)


@pytest.mark.parametrize(
    ("content", "problem"), [(b"", "empty"), (b"<html>", "not a JPEG"), (None, "No such file")]
)
def test_what_is_not_an_image(content, problem, tmp_path):
    path = tmp_path / "ear.png"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(BadInput, match=rf"ear\.png: .*{problem}"):
        read_grey(path)


def test_a_folder_is_not_an_image(tmp_path):
    with pytest.raises(BadInput, match="directory"):
        read_grey(tmp_path)


@pytest.mark.parametrize("side", [10_001, 60_000])
def test_the_size_limit_is_checked_from_the_header(side):
    data = bytearray(saved(PICTURE, "png"))
    struct.pack_into(">II", data, 16, side, side)
    struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    with pytest.raises(BadInput, match="100 megapixels"):
        read_grey(bytes(data))


def test_heic_is_read_upright_with_its_extra():
    pytest.importorskip("pillow_heif").register_heif_opener()
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    PICTURE.save(file, "HEIF", quality=95, exif=exif.tobytes())
    assert_alike(read_grey(file.getvalue()), np.rot90(GREY, -1))
    assert image_size(file.getvalue()) == (60, 90)
    with pytest.raises(BadInput, match="damaged"):
        read_grey(file.getvalue()[:-200])


def test_heic_without_its_extra_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    monkeypatch.setattr(images, "_formats", images._formats.__wrapped__)
    with pytest.raises(BadInput, match=r"edge-ear\[heic\]"):
        read_grey(b"\0\0\0\x18ftypheic" + bytes(64))


@given(st.sampled_from(list(FORMATS)), st.integers(0, 300), st.binary(min_size=1, max_size=4))
def test_a_damaged_file_is_a_picture_or_bad_input(kind, place, junk):
    data = saved(PICTURE, kind)
    try:
        grey = read_grey(data[:place] + junk + data[place + len(junk) :])
    except BadInput as error:
        assert "\n" not in str(error)
    else:
        assert (grey.ndim, grey.dtype) == (2, np.uint8)


@pytest.mark.parametrize(
    "array", [GREY, GREY[..., None], BGR, np.asfortranarray(BGR), cv2.cvtColor(BGR, 0)]
)
def test_arrays(array):
    assert np.array_equal(as_grey(array), GREY)
    assert as_grey(array).flags.c_contiguous


@pytest.mark.parametrize("array", [GREY / 255, GREY[0], GREY[:0], BGR[..., :2], BGR[None]])
def test_unusable_arrays(array):
    with pytest.raises(BadInput, match="image array"):
        as_grey(array)
