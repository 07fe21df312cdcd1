"""Cutting a scanned page into lines and cells of text.

A neural text detector costs more than reading does, and overlooks lone digits such as a quantity of 1. Print on a
flat scan is regular enough for connected components, which also tell dust from letters by size and position.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]
Boxes = NDArray[np.int32]  # left, top, right, bottom

MAX_SKEW_DEGREES = 6
# No page of text has this many separate marks; a photograph or noise does.
MAX_MARKS = 30_000
_SMALLEST_LETTER = 7

# In letter heights.
_CELL_GAP = 1.6
_SIGN_REACH = 0.9
_MARGIN = 0.35


def cut_into_cells(page: Image) -> list[list[Image]]:
    """Pictures of each line's cells, top to bottom and left to right. They may be upside down."""
    page = _on_white(page)
    marks = _marks(_ink(page))
    if len(marks) > MAX_MARKS or not (height := _letter_height(marks)):
        return []
    if _runs_downwards(marks[(marks[:, 2:] - marks[:, :2]).max(axis=1) >= 0.6 * height], height):
        page = np.ascontiguousarray(np.rot90(page))
        marks = _marks(_ink(page))
    page = _without_rules(_turned(page, _skew(marks[_is_letter(marks, height)], height)), height)
    marks = _marks(_ink(page))
    if not (height := _letter_height(marks)):
        return []
    is_letter = _is_letter(marks, height)
    signs = marks[~is_letter]
    return [_cells(page, line, signs, height) for line in _lines(marks[is_letter], height)]


def _on_white(page: Image) -> Image:
    """Divide out the paper's own shade, so that shadows and tinted bands do not count as ink."""
    small = cv2.resize(page, (max(page.shape[1] // 8, 1), max(page.shape[0] // 8, 1)), interpolation=cv2.INTER_AREA)
    paper = cv2.resize(cv2.dilate(small, np.ones((7, 7), np.uint8)), page.shape[::-1])
    return np.asarray(cv2.divide(page, paper, scale=255), np.uint8)


def _ink(page: Image) -> Image:
    return np.asarray(cv2.threshold(page, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1], np.uint8)


def _marks(ink: Image) -> Boxes:
    boxes = np.asarray(cv2.connectedComponentsWithStats(ink)[2][1:, :4], np.int32)
    boxes[:, 2:] += boxes[:, :2]
    return boxes[(boxes[:, 2:] - boxes[:, :2]).max(axis=1, initial=0) > 2]


def _letter_height(marks: Boxes) -> float:
    sizes = (marks[:, 2:] - marks[:, :2]).max(axis=1, initial=0)
    sizes = np.sort(sizes[sizes >= _SMALLEST_LETTER])
    if not len(sizes):
        return 0
    # Weighted by size, so that a crowd of specks does not outvote the letters.
    weights = np.cumsum(np.minimum(sizes, 60))
    return float(sizes[np.searchsorted(weights, weights[-1] / 2)])


def _is_letter(marks: Boxes, height: float) -> NDArray[np.bool_]:
    heights = marks[:, 3] - marks[:, 1]
    return (heights >= 0.6 * height) & (heights <= 2.5 * height)


def _centres(marks: Boxes) -> NDArray[np.float64]:
    return (marks[:, :2] + marks[:, 2:]) / 2


def _runs_downwards(letters: Boxes, height: float) -> bool:
    """A letter's nearest neighbour is in its own word, so the way to it is the way that the text runs."""
    centres = _centres(letters)
    steps = np.abs(centres[:: len(centres) // 200 + 1, None] - centres[None])
    distances = steps.sum(axis=2)
    distances[distances < 0.3 * height] = np.inf
    nearest = steps[np.arange(len(steps)), distances.argmin(axis=1)] if len(steps) else np.zeros((0, 2))
    return bool((nearest[:, 1] > nearest[:, 0]).sum() > len(nearest) / 2)


def _skew(letters: Boxes, height: float) -> float:
    """The angle in degrees at which the letters' centres pile up most sharply into lines."""
    if not len(letters):
        return 0
    across, down = _centres(letters).T

    def sharpness(degrees: float) -> float:
        levels = (down - across * np.tan(np.radians(degrees))) / (height / 8)
        piles = np.convolve(np.bincount((levels - levels.min()).astype(np.int64)), [1, 2, 1])
        return float(piles @ piles)

    return float(max(sorted(np.arange(-MAX_SKEW_DEGREES, MAX_SKEW_DEGREES, 0.05), key=abs), key=sharpness))


def _turned(page: Image, degrees: float) -> Image:
    rim = int(max(page.shape) * abs(np.sin(np.radians(degrees))) / 2) + 1
    rows, columns = page.shape
    turn = cv2.getRotationMatrix2D((columns / 2, rows / 2), degrees, 1)
    turn[:, 2] += rim
    return np.asarray(cv2.warpAffine(page, turn, (columns + 2 * rim, rows + 2 * rim), borderValue=(255,)), np.uint8)


def _without_rules(page: Image, height: float) -> Image:
    """Whiten a table's ruled lines, which would join the letters that touch them."""
    ink, length = _ink(page), int(4 * height) | 1
    for shape in ((1, length), (length, 1)):
        rules = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        page[cv2.dilate(rules, np.ones((3, 3), np.uint8)) > 0] = 255
    return page


def _lines(letters: Boxes, height: float) -> list[Boxes]:
    """Lines are the peaks of the letters' heights on the page; a blot between two lines joins neither."""
    if not len(letters):
        return []
    levels = _centres(letters)[:, 1]
    reach = max(int(height / 3), 1)
    density = np.convolve(np.bincount(levels.astype(np.int64)), np.bartlett(2 * reach + 3))[reach + 1 :]
    peaks = []
    while density[peak := int(density.argmax())] > 1.2:
        peaks.append(peak)
        density[max(peak - int(height), 0) : peak + int(height) + 1] = 0
    lines = [letters[np.abs(levels - peak) <= 0.5 * height] for peak in sorted(peaks)]
    return [line[line[:, 0].argsort()] for line in lines if len(line)]


def _cells(page: Image, line: Boxes, signs: Boxes, height: float) -> list[Image]:
    gaps = line[1:, 0] - np.maximum.accumulate(line[:-1, 2])
    return [_cell(page, cell, signs, height) for cell in np.split(line, np.flatnonzero(gaps > _CELL_GAP * height) + 1)]


def _cell(page: Image, letters: Boxes, signs: Boxes, height: float) -> Image:
    left, right = letters[:, 0].min(), letters[:, 2].max()
    base = float(np.median(letters[:, 3]))
    size = max(height, float(np.median(letters[:, 3] - letters[:, 1])))
    # Of the small marks beside a cell only a dash can belong to it: flat, and at half height. Dust is round.
    widths, heights = signs[:, 2] - signs[:, 0], signs[:, 3] - signs[:, 1]
    is_dash = (widths >= 1.4 * heights) & (np.abs(_centres(signs)[:, 1] - (base - 0.42 * size)) < 0.22 * size)
    beside = (signs[:, 2] > left - _SIGN_REACH * size) & (signs[:, 0] < right + _SIGN_REACH * size)
    dashes = signs[is_dash & beside & (widths < 1.5 * size)]
    left, right = dashes[:, 0].min(initial=left), dashes[:, 2].max(initial=right)
    margin = int(_MARGIN * size)
    picture = page[max(int(base - size) - margin, 0) : int(base) + margin, max(left - 1, 0) : right + 1]
    return np.pad(picture, ((0, 0), (margin, margin)), constant_values=255)
