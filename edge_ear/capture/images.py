"""Photos in, upright and 8-bit. Pillow decodes: it reads headers first and refuses half a file."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

import cv2
import numpy as np

from edge_ear.capture.files import File, FileLike, as_file, naming, open_file
from edge_ear.errors import BadInput

if TYPE_CHECKING:
    from PIL.Image import Image

IMAGE_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".bmp", ".tif", ".tiff", ".webp"}
    | {".gif", ".pgm", ".ppm", ".heic", ".heif"}
)
MAX_PIXELS = 100_000_000

# Pillow has the first five loaded, and imports every other plugin only if it gets past them.
_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "PPM", "TIFF", "WEBP")
_TOO_LARGE = f"over the limit of {MAX_PIXELS // 10**6} megapixels: scale it down"
_ORIENTATION, _QUARTER_TURNS = 0x0112, (5, 6, 7, 8)

# Pillow warns of odd metadata, which we do not use, and of sizes that we check ourselves.
warnings.filterwarnings("ignore", module=r"PIL\.")


@cache
def _formats() -> tuple[str, ...]:
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        return _FORMATS
    register_heif_opener()
    return (*_FORMATS, "HEIF")


@contextmanager
def opened_image(file: File) -> Iterator["Image"]:
    """With only its header read. Any failure inside becomes a BadInput of one line."""
    from PIL import Image, UnidentifiedImageError

    with open_file(file) as stream:
        if not stream.seekable():
            raise BadInput("a pipe cannot be read: save the image to a file")
        if not stream.read(1):
            raise BadInput("the file is empty")
        try:
            with Image.open(stream, formats=_formats()) as image:
                if image.width * image.height > MAX_PIXELS:
                    raise BadInput(f"{image.width}x{image.height} is {_TOO_LARGE}")
                yield image
        except (BadInput, MemoryError):
            raise
        except Image.DecompressionBombError as error:
            raise BadInput(_TOO_LARGE) from error
        except UnidentifiedImageError as error:
            heic = "" if "HEIF" in _formats() else "; HEIC needs `pip install 'edge-ear[heic]'`"
            raise BadInput(
                f"not a JPEG, PNG, BMP, TIFF or WebP image, or a damaged one{heic}"
            ) from error
        except Exception as error:  # decoders raise all sorts on a damaged file
            raise BadInput("the file is cut off or damaged") from error


def _to_8_bits(pixels: np.ndarray) -> np.ndarray:
    """Cameras put 10, 12 or 14 bits in a 16-bit file, so scale by the bits that are in use."""
    if pixels.dtype != np.uint16:
        pixels = np.nan_to_num(pixels.astype(np.float32), posinf=0).clip(0)
    top = float(pixels.max())
    white = next((w for w in (1, 255, 1023, 4095, 16383, 65535) if top <= w), top)
    return cv2.convertScaleAbs(pixels, alpha=255 / white)


def _with_8_bits(image: "Image", file: File) -> "Image":
    from PIL import Image

    if image.mode.startswith(("I", "F")):
        return Image.fromarray(_to_8_bits(np.asarray(image)))
    if image.format in ("PNG", "TIFF") and image.mode in ("RGB", "RGBA") and _is_dark(image):
        # Pillow keeps only the high byte of 16-bit colour, where a 12-bit camera puts little.
        with open_file(file) as stream:
            data = np.frombuffer(stream.read(), np.uint8)
        pixels = cv2.imdecode(data, cv2.IMREAD_ANYDEPTH | cv2.IMREAD_COLOR)
        if pixels is not None and pixels.dtype == np.uint16:
            return Image.fromarray(_to_8_bits(cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB)))
    return image


def _is_dark(image: "Image") -> bool:
    return bool(np.max(image.getextrema()[:3]) < 64)


def _on_white(image: "Image") -> "Image":
    """What is under a transparent pixel is not part of the picture that the user sees."""
    from PIL import Image

    if not image.has_transparency_data:
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))


def _read(source: FileLike, mode: str, reduce: int) -> np.ndarray:
    from PIL import ImageOps

    file = as_file(source)
    with naming(file), opened_image(file) as image:
        width = image.width
        step = min(reduce & -reduce, 8)  # JPEG decodes straight to a half, quarter or eighth
        if image.format in ("JPEG", "MPO") and min(image.size) >= step:
            image.draft(mode, (width // step, image.height // step))
            reduce //= step if image.width < width else 1
        image.getexif()
        image.info.pop("exif", None)  # or Pillow writes it anew, and fails on cameras' odd tags
        ImageOps.exif_transpose(image, in_place=True)
        image = _on_white(_with_8_bits(image, file))
        image = image if image.mode == mode else image.convert(mode)
        return np.array(image.reduce(reduce) if reduce > 1 else image)


def read_grey(source: FileLike, reduce: int = 1) -> np.ndarray:
    """Each side is divided by `reduce`, rounding up. For a JPEG, 2, 4 and 8 save decoding time."""
    return _read(source, "L", reduce)


def read_colour(source: FileLike, reduce: int = 1) -> np.ndarray:
    """Blue, green, red."""
    return cv2.cvtColor(_read(source, "RGB", reduce), cv2.COLOR_RGB2BGR)


def image_size(source: FileLike) -> tuple[int, int]:
    """The width and height when upright."""
    file = as_file(source)
    with naming(file), opened_image(file) as image:
        # Pillow gives a TIFF's size as upright already.
        turned = image.format != "TIFF" and image.getexif().get(_ORIENTATION) in _QUARTER_TURNS
        return (image.height, image.width) if turned else image.size


def as_grey(array: np.ndarray) -> np.ndarray:
    """Check a caller's grey, BGR or BGRA array, and give it as contiguous grey."""
    if array.dtype != np.uint8:
        raise BadInput(f"an image array must be uint8, not {array.dtype}")
    if array.ndim < 2 or array.shape[2:] not in ((), (1,), (3,), (4,)) or not array.size:
        raise BadInput(f"an image array must be H x W (grey) or H x W x 3 (BGR), not {array.shape}")
    if array.shape[0] * array.shape[1] > MAX_PIXELS:
        raise BadInput(f"the image is {_TOO_LARGE}")
    array = np.ascontiguousarray(array)
    if array.shape[2:] == (4,):
        from PIL import Image

        array = np.asarray(_on_white(Image.fromarray(array)))
    if array.shape[2:] in ((), (1,)):
        return array.reshape(array.shape[:2])
    return cv2.cvtColor(array, cv2.COLOR_BGR2GRAY)
