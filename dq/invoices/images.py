"""The lines of a scanned image. A TIFF may hold many pages."""

import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from dq.errors import InputError, needs_extra
from dq.invoices.limits import MAX_PAGES, MAX_PIXELS
from dq.invoices.ocr import read_scan

with needs_extra("ocr"):
    from PIL import Image, ImageOps

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP")
_LONGEST_SIDE = 3600


def image_pages(path: Path) -> Iterator[list[list[str]]]:
    """For each page, the cells of each line."""
    for picture in _pictures(path):
        yield read_scan(np.array(picture))


def _pictures(path: Path) -> Iterator[Image.Image]:
    too_large = f"{path} has more than {MAX_PIXELS:,} pixels a page, which is the limit. Scan at 300 dpi."
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(path, formats=_FORMATS)
        with image:
            # A camera's JPEG may hold a second picture, which is a preview and no page.
            count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
            if count > MAX_PAGES:
                raise InputError(f"{path} has {count:,} pages, and the limit is {MAX_PAGES}.")
            for index in range(count):
                image.seek(index)
                if image.width * image.height > MAX_PIXELS:
                    raise InputError(too_large)
                yield _grey(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError as error:
        raise InputError(too_large) from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise InputError(f"{path} is not an image, or is damaged. Scan it again.") from error


def _grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    grey = image.convert("L")
    grey.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return grey
