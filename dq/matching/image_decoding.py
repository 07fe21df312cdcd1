"""From a user's file or bytes to pixels, within stated limits."""

import hashlib
import io
import re
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dq.errors import InputError, needs_extra

with needs_extra("images"):
    from PIL import ExifTags, Image, ImageOps

Pixels = NDArray[np.uint8]  # height by width by RGB

MOST_PIXELS = 50_000_000
MOST_FRAMES = 500
# Pillow's other formats include some that start outside programs.
_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "TIFF", "WEBP")
_URL = re.compile(r"[a-z][a-z0-9+.-]+://|data:", re.IGNORECASE)
_TOO_LARGE = f"The image has over {MOST_PIXELS:,} pixels or {MOST_FRAMES} frames."


class Decoded(NamedTuple):
    pixels: Pixels  # of the first frame: upright, and on white where it is transparent
    digest: bytes  # of every frame


def decode(value: bytes | str) -> Decoded:
    """Read image bytes, or the file that a text names. An InputError says why that cannot be done."""
    if isinstance(value, bytes):
        return _decode(io.BytesIO(value))
    if _URL.match(value):
        raise InputError("A URL is never fetched. Download the image, or compare the column as text.")
    try:
        # Opening a pipe or a device could wait for ever.
        if not (path := Path(value)).is_file():
            raise InputError("There is no such file.")
        with path.open("rb") as file:
            return _decode(file)
    except OSError as error:
        raise InputError(f"The file cannot be read: {error.strerror}.") from error


def _decode(file: BinaryIO) -> Decoded:
    try:
        with Image.open(file, formats=_FORMATS) as image:
            return _read_frames(image)
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise InputError(_TOO_LARGE) from error
    except Image.UnidentifiedImageError as error:
        raise InputError(f"This is not an image in a format that dq reads ({', '.join(_FORMATS)}).") from error
    except Exception as error:  # Pillow's decoders raise many kinds.
        raise InputError("The image is damaged or cut short.") from error


def _read_frames(image: Image.Image) -> Decoded:
    digest, pixel_count = hashlib.sha256(), 0
    for frame in count():
        pixel_count += image.width * image.height
        if pixel_count > MOST_PIXELS or frame >= MOST_FRAMES:
            raise InputError(_TOO_LARGE)
        values = _values(image)
        digest.update(repr(values.shape).encode())
        digest.update(values.data)
        if frame == 0:
            pixels = _visible(values)
        if not _next_frame(image):
            break
    return Decoded(pixels, digest.digest()[:16])


def _next_frame(image: Image.Image) -> bool:
    # A camera's MPO file is a JPEG followed by previews of it.
    if image.format == "MPO":
        return False
    try:
        image.seek(image.tell() + 1)
    except EOFError:
        return False
    return True


def _values(image: Image.Image) -> np.ndarray:
    """Upright RGB, or RGBA if anything is transparent. Grey of more than 8 bits stays as it is, unclipped."""
    image.load()
    if image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
        image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):
        return np.ascontiguousarray(image, np.float32)
    if image.has_transparency_data and (image := image.convert("RGBA")).getchannel("A").getextrema() != (255, 255):
        return np.asarray(image)
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def _visible(values: np.ndarray) -> Pixels:
    if values.ndim == 2:
        grey = np.nan_to_num(values, posinf=0, neginf=0).clip(0)
        grey *= 255 / (grey.max() or 1)
        return np.repeat(grey.astype(np.uint8)[:, :, None], 3, axis=2)
    if values.shape[2] == 3:
        return values
    image = Image.fromarray(values)
    white = Image.new("RGB", image.size, "white")
    white.paste(image, mask=image)
    return np.asarray(white)
