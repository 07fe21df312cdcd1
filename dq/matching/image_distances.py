"""How far apart two images are: as wholes, or where one fits best inside the other."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

import numpy as np

from dq.errors import needs_extra
from dq.matching.image_decoding import Pixels
from dq.matching.image_hashes import cut_out, grey, resized

with needs_extra("images"):
    import cv2

_LEAST_CONTRAST = 8  # grey levels
_SMALLEST_PART = 12  # pixels of the outer preview
_MOST_FLIPPED_BITS = 10
_WORTH_ALIGNING = 0.7
_OVERHANG = 0.03


@dataclass(frozen=True)
class View:
    """What is kept of an image for finding parts in it."""

    preview: Pixels
    longer_side: int  # of the original
    landmarks: np.ndarray


def relative_distance(first: np.ndarray, second: np.ndarray) -> float:
    """The L2 norm of the difference, as a share of the images' own contrast.

    The plain norm would call any two small parts on a white ground alike.
    """
    contrast = max(_contrast(first), _contrast(second), _LEAST_CONTRAST)
    return cv2.norm(first, second, cv2.NORM_L2) / first.size**0.5 / contrast


def containment_distance(first: View, second: View) -> float:
    """`relative_distance` between one image and the part of the other that it shows; infinite if there is none."""
    return min(
        (
            _distance_at(outer.preview, inner.preview, scale, corner)
            for outer, inner in ((first, second), (second, first))
            # A plain patch lies in nearly any image, and says nothing.
            if _contrast(inner.preview) >= _LEAST_CONTRAST
            for scale, corner in _likely_places(outer, inner)
        ),
        default=inf,
    )


def _contrast(pixels: np.ndarray) -> float:
    return float(np.sqrt(np.mean(cv2.meanStdDev(pixels)[1] ** 2)))


def _likely_places(outer: View, inner: View) -> Iterator[tuple[float, np.ndarray | None]]:
    """Guesses at the inner image's longer side as a share of the outer's, and at its corner if that is known."""
    outer_shape, inner_shape = (
        np.array(view.preview.shape[:2]) / max(view.preview.shape[:2]) for view in (outer, inner)
    )
    largest = float((outer_shape / inner_shape).min())
    yield largest, None
    if (unscaled := inner.longer_side / outer.longer_side) < largest:
        yield unscaled, None
    if (place := _place_by_landmarks(outer.landmarks, inner.landmarks)) and place[0] < largest:
        yield place


def _place_by_landmarks(outer: np.ndarray, inner: np.ndarray) -> tuple[float, np.ndarray] | None:
    """The scale and corner that most pairs of like landmarks agree on."""
    differing = (outer["hash"][:, None] ^ inner["hash"]).view(np.uint8).reshape(len(outer), len(inner), 8)
    flipped = np.unpackbits(differing, axis=2).sum(axis=2)
    likest = np.argsort(flipped, axis=None, kind="stable")[: min((flipped <= _MOST_FLIPPED_BITS).sum(), 100)]
    if not len(likest):
        return None
    outer, inner = outer[likest // len(inner)], inner[likest % len(inner)]
    there, here = (np.column_stack([marks["x"], marks["y"]]) for marks in (outer, inner))
    scales = outer["size"] / inner["size"]
    corners = there - scales[:, None] * here
    misses = np.linalg.norm(corners[:, None] + scales[:, None, None] * here - there, axis=2)
    agrees = (misses < 0.04 * scales[:, None]) & (np.abs(np.log(scales[:, None] / scales)) < 0.2)
    chosen = agrees[agrees.sum(axis=1).argmax()]
    there, here = there[chosen], here[chosen]
    # Distances between landmarks give the scale more exactly than their sizes do.
    spread = here.var(axis=0).sum()
    scale = np.sqrt(there.var(axis=0).sum() / spread) if spread > 0.01 else np.median(scales[chosen])
    return float(scale), (there - scale * here).mean(axis=0)


def _distance_at(outer: Pixels, inner: Pixels, scale: float, corner: np.ndarray | None) -> float:
    # Work at the resolution of whichever shows the shared part less finely.
    zoom = scale * max(outer.shape[:2]) / max(inner.shape[:2])
    outer, inner = _zoomed(outer, min(1 / zoom, 1)), _zoomed(inner, min(zoom, 1))
    inner = inner[: outer.shape[0], : outer.shape[1]]
    height, width = inner.shape[:2]
    if min(height, width) < _SMALLEST_PART:
        return inf
    outer_grey, inner_grey = grey(outer), grey(inner)
    if corner is None:
        x, y = cv2.minMaxLoc(cv2.matchTemplate(outer_grey, inner_grey, cv2.TM_SQDIFF))[2]
    else:
        x, y = corner * max(outer.shape[:2])
    placement = np.array([[1, 0, x], [0, 1, y]], np.float32)
    distance = _distance_placed(outer, inner, placement)
    if distance < _WORTH_ALIGNING and (aligned := _aligned(outer_grey, inner_grey, placement)) is not None:
        return min(distance, _distance_placed(outer, inner, aligned))
    return distance


def _aligned(outer: np.ndarray, inner: np.ndarray, placement: np.ndarray) -> np.ndarray | None:
    """The placement to a fraction of a pixel (Evangelidis and Psarakis 2008), unless that takes bending the image."""
    stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 1e-4)
    try:
        _, aligned = cv2.findTransformECC(inner, outer, placement.copy(), cv2.MOTION_AFFINE, stop)
    except cv2.error:
        return None
    (across, shear_x), (shear_y, down) = aligned[:, :2]
    bending = max(abs(across - down), abs(shear_x), abs(shear_y))
    return aligned if bending <= 0.01 + 1 / min(inner.shape) and abs(across - 1) < 0.2 else None


def _distance_placed(outer: Pixels, inner: Pixels, placement: np.ndarray) -> float:
    height, width = inner.shape[:2]
    start, end = placement[:, 2], placement @ (width, height, 1)
    if max(-start.min(), (end - outer.shape[1::-1]).max()) > 1 + _OVERHANG * max(height, width):
        return inf
    # The two went through different resampling, which shows only in the finest detail and at the rim.
    part, whole = (
        cv2.GaussianBlur(image, (0, 0), 1.2)[1:-1, 1:-1] for image in (cut_out(outer, placement, width, height), inner)
    )
    return relative_distance(part, whole) if _contrast(whole) >= _LEAST_CONTRAST else inf


def _zoomed(pixels: Pixels, zoom: float) -> Pixels:
    return resized(pixels, *(max(round(side * zoom), 1) for side in pixels.shape[1::-1]))
