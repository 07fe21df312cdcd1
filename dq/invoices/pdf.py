"""The lines of a PDF, from its own text where it has some, and otherwise from a picture of the page."""

import math
import threading
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from dq.errors import InputError, needs_extra
from dq.invoices.limits import MAX_PAGE_CHARACTERS, MAX_PAGES, MAX_PIXELS

with needs_extra("pdf"):
    import pypdfium2 as pdfium
    from pypdfium2 import raw

_DPI = 200
_LONGEST_SIDE = 3400  # A3 at 200 dpi. Some scanners declare one point a pixel, which makes a page of a metre.
# A scan may carry a stamp of real text, such as the scanner's name and the date.
_STAMP_CHARACTERS = 200
# PDFium is not thread-safe, and Sail runs tasks in threads.
_PDFIUM = threading.Lock()


class _Character(NamedTuple):
    left: float
    right: float
    level: float
    height: float
    text: str


def pdf_pages(path: Path) -> Iterator[list[list[str]]]:
    """For each page, the cells of each line."""
    with _PDFIUM:
        document = _open(path)
        count = len(document)
    try:
        if count > MAX_PAGES:
            raise InputError(f"{path} has {count:,} pages, and the limit is {MAX_PAGES}. Split it into its invoices.")
        for index in range(count):
            with _PDFIUM:
                content = _content(document, index, f"Page {index + 1} of {path}")
            if isinstance(content, list):
                yield content
            else:
                from dq.invoices.ocr import read_scan

                yield read_scan(content)
    except pdfium.PdfiumError as error:
        raise InputError(f"{path} is a damaged PDF: {error}") from error
    finally:
        with _PDFIUM:
            document.close()


def _open(path: Path) -> Any:
    try:
        return pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        if getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(f"{path} is encrypted. Open it with its password and save a copy without one.") from error
        raise InputError(f"{path} is not a PDF, or is damaged. Scan or export it again.") from error


def _content(document: Any, index: int, place: str) -> Any:
    """The page's lines, or a grey picture of it."""
    page = document[index]
    try:
        width, height = page.get_size()
        images = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        if (pixels := max((math.prod(image.get_px_size()) for image in images), default=0)) > MAX_PIXELS:
            raise InputError(f"{place} has an image of {pixels:,} pixels, and the limit is {MAX_PIXELS:,}.")
        characters = _characters(page.get_textpage(), place)
        is_scan = sum(map(_area, images)) > width * height / 2 and len(characters) < _STAMP_CHARACTERS
        if not is_scan and (characters or not raw.FPDFPage_CountObjects(page)):
            return [_cells(line) for line in _lines(characters)]
        bitmap = page.render(scale=min(_DPI / 72, _LONGEST_SIDE / max(width, height)), grayscale=True)
        picture = bitmap.to_numpy().reshape(bitmap.height, bitmap.width).copy()
        bitmap.close()
        return picture
    finally:
        page.close()


def _area(image: Any) -> float:
    left, bottom, right, top = image.get_bounds()
    return float((right - left) * (top - bottom))


def _characters(text: Any, place: str) -> list[_Character]:
    """Visible characters, placed as if the text ran from left to right. A space that was printed leads the next."""
    if (count := text.count_chars()) > MAX_PAGE_CHARACTERS:
        raise InputError(f"{place} has {count:,} characters, and the limit is {MAX_PAGE_CHARACTERS:,}.")
    codes = [raw.FPDFText_GetUnicode(text, index) for index in range(count)]
    # Scanners lay their own, unchecked OCR over the picture as invisible text.
    shown = [
        index
        for index, code in enumerate(codes)
        if code < 0xD800 and not chr(code).isspace() and (code == 2 or chr(code).isprintable())
        if raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text, index))
        != raw.FPDF_TEXTRENDERMODE_INVISIBLE
    ]
    if not shown:
        return []
    quarter_turns = round(median(raw.FPDFText_GetCharAngle(text, index) for index in shown) / (math.pi / 2)) % 4
    characters = []
    for index in shown:
        left, bottom, right, top = text.get_charbox(index, loose=True)
        for _ in range(quarter_turns):
            left, bottom, right, top = -top, left, -bottom, right
        # PDFium gives a hyphen at the end of a line as U+0002.
        letter = "-" if codes[index] == 2 else chr(codes[index])
        spaced = index and codes[index - 1] in (0x20, 0xA0, 0x202F)
        characters.append(_Character(left, right, (top + bottom) / 2, top - bottom, " " * bool(spaced) + letter))
    return characters


def _lines(characters: list[_Character]) -> list[list[_Character]]:
    lines: list[list[_Character]] = []
    for character in sorted(characters, key=lambda one: -one.level):
        if not lines or lines[-1][0].level - character.level > character.height / 2:
            lines.append([])
        lines[-1].append(character)
    return [sorted(line) for line in lines]


def _cells(line: list[_Character]) -> list[str]:
    cells, edge = [], -math.inf
    for character in line:
        gap = character.left - edge
        if gap > 0.8 * character.height:
            cells.append("")
        cells[-1] += " " * (gap > 0.2 * character.height) + character.text
        edge = max(edge, character.right)
    return [" ".join(cell.split()) for cell in cells]
