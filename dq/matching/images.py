"""Image fields of a declared key: what is kept of each image, its sort keys, and the three comparisons.

The modules that need OpenCV and Pillow are imported on use.
"""

import io
from collections.abc import Callable
from functools import lru_cache
from math import log
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.errors import InputError, needs_extra
from dq.matching.comparisons import sort_key
from dq.matching.matcher import Positions, Scores
from dq.text.hashing import Hashes, combine, hash_texts

Mode = Literal["exact", "similar", "contains"]

DEFAULT_RANGE = 0.5
PREPARED_SCHEMA = pa.schema(
    [
        ("digest", pa.binary()),  # of the pixels; null for a blank
        ("perceptual_hash", pa.uint64()),
        ("width", pa.int32()),
        ("height", pa.int32()),
        ("thumbnail", pa.binary()),  # raw RGB, for `similar`
        ("preview", pa.binary()),  # JPEG, for `contains`
        ("landmarks", pa.binary()),  # for `contains`
        ("problem", pa.string()),
    ]
)

_BLANK = {"perceptual_hash": 0, "width": 0, "height": 0}
_THUMBNAIL_SIDE = 32
_PREVIEW_SIDE = 160
_BAND_BITS = 16
_LANDMARK_BITS = 28


def prepare_images(values: pa.Array | pa.ChunkedArray, mode: Mode = "contains") -> pa.Table:
    """A row of PREPARED_SCHEMA for each image's bytes or file path. One that cannot be read is blank, with a `problem`.

    Rows prepared for `contains` serve every mode. The other two leave out what they do not need.
    """
    prepare = lru_cache(maxsize=64)(lambda value: _prepare(value, mode))
    return pa.Table.from_pylist([prepare(value.as_py()) for value in values], PREPARED_SCHEMA)


def image_sort_keys(prepared: pa.Table, mode: Mode) -> list[Hashes]:
    """Arrays of keys, with 0 for none. All belong in ONE sorted order: a landmark may be in any array."""
    digests = hash_texts(prepared["digest"])
    present = np.flatnonzero(digests)
    keys = [digests]
    if mode != "exact":
        keys += [_scattered(key, present, len(digests)) for key in _whole_image_keys(prepared.take(present))]
    if mode == "contains":
        keys += _landmark_keys(prepared)
    return keys


def image_terms(prepared: pa.Table, mode: Mode) -> pa.LargeListArray:
    """The blocks that each image is in, as hashes. The more of them two images share, the likelier they match."""
    blocks = np.array(image_sort_keys(prepared, mode)).T >> np.uint64(32)
    offsets = np.concatenate([[0], np.cumsum((blocks != 0).sum(axis=1))])
    return pa.LargeListArray.from_arrays(offsets, blocks[blocks != 0])


def compare_images(
    prepared: pa.Table, left: Positions, right: Positions, mode: Mode, range: float | None = None
) -> Scores:
    """1 for equal pixels and NaN if either is blank. Otherwise the score falls to 0 at a distance of `range`."""
    digests = hash_texts(prepared["digest"])
    scores = (digests[left] == digests[right]).astype(np.float32)
    scores[(digests[left] == 0) | (digests[right] == 0)] = np.nan
    reach = DEFAULT_RANGE if range is None else range
    if mode != "exact" and reach > 0:
        distance = _whole_distance(prepared) if mode == "similar" else _part_distance(prepared)
        unequal = np.flatnonzero(scores == 0)
        distances = np.fromiter(map(distance, left[unequal].tolist(), right[unequal].tolist()), np.float64)
        scores[unequal] = np.maximum(1 - distances / reach, 0)
    return scores


def _prepare(value: bytes | str | None, mode: Mode) -> dict[str, Any]:
    from dq.matching.image_decoding import decode
    from dq.matching.image_hashes import landmarks, perceptual_hash, resized, shrunk

    if isinstance(value, str):
        value = value.strip()
    if not value:
        return _BLANK
    try:
        pixels, digest = decode(value)
    except InputError as error:
        return _BLANK | {"problem": str(error)}
    thumbnail = resized(pixels, _THUMBNAIL_SIDE, _THUMBNAIL_SIDE)
    height, width = pixels.shape[:2]
    row = {"digest": digest, "perceptual_hash": perceptual_hash(thumbnail), "width": width, "height": height}
    if mode == "exact":
        return row
    parts = {"thumbnail": thumbnail.tobytes()}
    if mode == "contains":
        parts |= {"preview": _jpeg(shrunk(pixels, _PREVIEW_SIDE)), "landmarks": landmarks(pixels).tobytes()}
    return row | parts


def _jpeg(pixels: np.ndarray) -> bytes:
    with needs_extra("images"):
        from PIL import Image

    Image.fromarray(pixels).save(file := io.BytesIO(), "JPEG", quality=90, subsampling=0, optimize=True)
    return file.getvalue()


def _thumbnails(prepared: pa.Table) -> np.ndarray:
    shape = (len(prepared), _THUMBNAIL_SIDE, _THUMBNAIL_SIDE, 3)
    black = bytes(3 * _THUMBNAIL_SIDE**2)
    return np.frombuffer(b"".join(each or black for each in prepared["thumbnail"].to_pylist()), np.uint8).reshape(shape)


def _whole_image_keys(prepared: pa.Table) -> list[Hashes]:
    """A copy flips few bits of a hash, so it shares at least one band of it (Norouzi, Punjani and Fleet 2012)."""
    from dq.matching.image_hashes import sketch

    # pHash is blind to colour, and unsteady on a plain or symmetric image. The sketch is neither.
    coarse = _thumbnails(prepared).reshape(len(prepared), 8, 4, 8, 4, 3).mean(axis=(2, 4)).astype(np.uint8)
    bits, order = sketch(coarse)
    return [
        _key((hashes >> np.uint64(shift)) & np.uint64((1 << _BAND_BITS) - 1), salt + shift, order)
        for salt, hashes in enumerate((prepared["perceptual_hash"].to_numpy(), bits))
        for shift in range(0, 64, _BAND_BITS)
    ]


def _landmark_keys(prepared: pa.Table) -> list[Hashes]:
    from dq.matching.image_hashes import LANDMARK, MOST_LANDMARKS

    packed = prepared["landmarks"].fill_null(b"")
    marks = np.frombuffer(b"".join(packed.to_pylist()), LANDMARK)
    counts = pc.binary_length(packed).to_numpy() // LANDMARK.itemsize
    keys = np.zeros((len(prepared), MOST_LANDMARKS), np.uint64)
    words = marks["hash"] >> np.uint64(64 - _LANDMARK_BITS)
    keys[np.arange(MOST_LANDMARKS) < counts[:, None]] = _key(words, 64, marks["order"])
    # A row takes one place in a block, or a repeating pattern would fill the window with itself.
    keys.sort(axis=1)
    keys[:, 1:][keys[:, 1:] >> np.uint64(32) == keys[:, :-1] >> np.uint64(32)] = 0
    return list(keys.T.copy())


def _key(block: Hashes, salt: int, order: np.ndarray) -> Hashes:
    return sort_key(combine(block, salt), order.astype(np.uint64))


def _scattered(keys: Hashes, rows: Positions, length: int) -> Hashes:
    every_row = np.zeros(length, np.uint64)
    every_row[rows] = keys
    return every_row


def _whole_distance(prepared: pa.Table) -> Callable[[int, int], float]:
    from dq.matching.image_distances import relative_distance

    thumbnails = _thumbnails(prepared)
    widths, heights = prepared["width"].to_pylist(), prepared["height"].to_pylist()

    def distance(left: int, right: int) -> float:
        # Thumbnails are square, which would hide the difference between a long bolt and a short one.
        stretch = abs(log(widths[left] * heights[right]) - log(widths[right] * heights[left]))
        return max(relative_distance(thumbnails[left], thumbnails[right]), stretch)

    return distance


def _part_distance(prepared: pa.Table) -> Callable[[int, int], float]:
    from dq.matching.image_decoding import decode
    from dq.matching.image_distances import View, containment_distance
    from dq.matching.image_hashes import LANDMARK

    @lru_cache(maxsize=1_000)
    def view(row: int) -> View:
        preview, marks, width, height = (
            prepared[name][row].as_py() for name in ("preview", "landmarks", "width", "height")
        )
        return View(decode(preview).pixels, max(width, height), np.frombuffer(marks, LANDMARK))

    return lambda left, right: containment_distance(view(left), view(right))
