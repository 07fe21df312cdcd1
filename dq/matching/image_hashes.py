"""Perceptual hashes, of whole images and of their landmarks. Stores keep them, so they must never change."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from dq.errors import needs_extra
from dq.matching.image_decoding import Pixels
from dq.text.hashing import Hashes, combine

with needs_extra("images"):
    import cv2

# A blob or corner that survives cropping and rescaling. Its place and size are shares of the image's longer side.
LANDMARK = np.dtype([("x", "<f4"), ("y", "<f4"), ("size", "<f4"), ("order", "<u4"), ("hash", "<u8")])

MOST_LANDMARKS = 64
_SEARCH_SIDE = 256
_PATCH_SIDE = 6
_PATCH_REACH = 2.0


def shrunk(pixels: Pixels, longer_side: int) -> Pixels:
    scale = min(longer_side / max(pixels.shape[:2]), 1)
    return resized(pixels, *(max(round(side * scale), 1) for side in pixels.shape[1::-1]))


def resized(pixels: np.ndarray, width: int, height: int) -> np.ndarray:
    shrinking = width <= pixels.shape[1] and height <= pixels.shape[0]
    return cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_LINEAR)


def grey(pixels: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def perceptual_hash(thumbnail: Pixels) -> int:
    """pHash (Zauner 2010): which of the 64 lowest frequencies are above their median."""
    lowest = cv2.dct(grey(thumbnail).astype(np.float32))[:8, :8].ravel()
    return int.from_bytes(np.packbits(lowest > np.median(lowest)).tobytes())


def sketch(pictures: Pixels) -> tuple[Hashes, NDArray[np.uint32]]:
    """For each of some equally large pictures, 64 bits that a small change seldom flips, and a number that it seldom
    moves far. The bits are signs of random projections (Charikar 2002), in integers so that every machine agrees."""
    values = pictures.reshape(len(pictures), int(np.prod(pictures.shape[1:]))).astype(np.float64)
    centred = values - np.round(values.mean(axis=1, keepdims=True))
    signs = np.packbits(centred @ _planes(values.shape[1]) > 0, axis=1)
    return signs.view(">u8").ravel().astype(np.uint64), (values.mean(axis=1) * (1 << 24)).astype(np.uint32)


@cache
def _planes(length: int) -> NDArray[np.float64]:
    random = combine(np.arange(length * 64, dtype=np.uint64), 0) >> np.uint64(56)
    return random.reshape(length, 64) - 127.5


def landmarks(pixels: Pixels) -> np.ndarray:
    """The strongest SIFT keypoints (Lowe 2004), each with a hash of the colours around it."""
    small = shrunk(pixels, _SEARCH_SIDE)
    height, width = small.shape[:2]
    detector = cv2.SIFT.create(0, 3, 0.02, 10, 1.6, True)
    found = detector.detect(grey(small), None) if min(height, width) >= 8 else ()
    # One place is found once for each of its orientations. Fine detail is the first thing that a copy loses.
    places = sorted({(-point.response * point.size**0.5, *point.pt, point.size) for point in found})
    inside = [
        (x, y, size)
        for _, x, y, size in places
        if min(x, y, width - 1 - x, height - 1 - y) >= size * _PATCH_REACH * 0.8
    ][:MOST_LANDMARKS]
    marks = np.zeros(len(inside), LANDMARK)
    if inside:
        marks["x"], marks["y"], marks["size"] = (np.array(inside) + np.array([0.5, 0.5, 0])).T / max(height, width)
        marks["hash"], marks["order"] = sketch(np.stack([_patch(small, *place) for place in inside]))
    return marks


def _patch(pixels: Pixels, x: float, y: float, size: float) -> Pixels:
    side = _PATCH_SIDE * 6
    step = 2 * _PATCH_REACH * size / side
    placement = np.array([[step, 0, x - step * (side - 1) / 2], [0, step, y - step * (side - 1) / 2]])
    return resized(cut_out(pixels, placement, side, side), _PATCH_SIDE, _PATCH_SIDE)


def cut_out(pixels: np.ndarray, placement: np.ndarray, width: int, height: int) -> np.ndarray:
    """The part of an image that an affine `placement` maps a width by height picture onto."""
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(pixels, placement, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)
