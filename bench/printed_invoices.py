"""Invented invoices as files: an OCR workbook, a PDF with text, and a dusty scan."""

import csv
import random
from pathlib import Path

import pypdfium2 as pdfium
import xlsxwriter
from PIL import Image, ImageDraw

from bench.invented_invoices import Cells, Pages

_WIDTH, _HEIGHT = 595, 842
_POINTS = 8.5
_ADVANCE = 0.6 * _POINTS  # Courier's
_RIGHT_EDGES = {2: [560], 4: [300, 400, 470], 5: [150, 330, 470, 560], 7: [190, 310, 355, 420, 485, 560]}


def write_records(records: list[dict[str, str]], path: Path) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(records[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(records)
    return path


def write_workbook(pages: Pages, path: Path) -> Path:
    """Whole numbers go in number cells, as OCR programs put them."""
    with xlsxwriter.Workbook(path) as workbook:
        sheet = workbook.add_worksheet()
        for row, cells in enumerate(cells for page in pages for cells in page):
            for column, cell in enumerate(cells):
                if cell.isdecimal():
                    sheet.write_number(row, column, int(cell))
                elif cell:
                    sheet.write_string(row, column, cell)
    return path


def pdf_bytes(pages: Pages, trailer: bytes = b"", font: bytes = b"Courier") -> bytes:
    kids = b" ".join(b"%d 0 R" % (4 + 2 * index) for index in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [%s] /Count %d /MediaBox [0 0 %d %d] >>" % (kids, len(pages), _WIDTH, _HEIGHT),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /%s /Encoding /WinAnsiEncoding >>" % font,
    ]
    for page in pages:
        text = b"\n".join(_shown(cells, _HEIGHT - 50 - 15 * line) for line, cells in enumerate(page))
        resources = b"/Resources << /Font << /F 3 0 R >> >>"
        objects.append(b"<< /Type /Page /Parent 2 0 R %s /Contents %d 0 R >>" % (resources, len(objects) + 2))
        objects.append(b"<< /Length %d >>\nstream\n%s\nendstream" % (len(text), text))
    content, offsets = b"%PDF-1.4\n", b""
    for number, body in enumerate(objects, 1):
        offsets += b"%010d 00000 n \n" % len(content)
        content += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    table = b"xref\n0 %d\n0000000000 65535 f \n%s" % (size, offsets)
    end = b"trailer\n<< /Size %d /Root 1 0 R %s >>\nstartxref\n%d\n%%%%EOF\n" % (size, trailer, len(content))
    return content + table + end


def _shown(cells: Cells, level: int) -> bytes:
    edges = _RIGHT_EDGES.get(len(cells), [360, 560])
    lefts = [30, *(edge - _ADVANCE * len(cell) for edge, cell in zip(edges, cells[1:], strict=False))]
    return b" ".join(
        b"BT /F %.1f Tf %.1f %d Td <%s> Tj ET" % (_POINTS, left, level, cell.encode("cp1252").hex().encode())
        for left, cell in zip(lefts, cells, strict=True)
    )


def scan(
    pages: Pages, seed: int, specks: int = 150, dpi: int = 200, font: bytes = b"Courier-Bold"
) -> list[Image.Image]:
    """Each page a little askew, dusty, and in black and white."""
    chance = random.Random(seed)
    document = pdfium.PdfDocument(pdf_bytes(pages, font=font))
    scans = []
    for page in document:
        picture = page.render(scale=dpi / 72, grayscale=True).to_pil()
        picture = picture.rotate(chance.uniform(-2, 2), Image.Resampling.BICUBIC, fillcolor=255)
        pen = ImageDraw.Draw(picture)
        for _ in range(specks):
            centre = (chance.uniform(0, picture.width), chance.uniform(0, picture.height))
            pen.circle(centre, chance.uniform(1, 3) * dpi / 200, fill=0)
        scans.append(picture.point(lambda shade: 255 * (shade > 150)).convert("1"))
    document.close()
    return scans


def write_scan(scans: list[Image.Image], path: Path, dpi: int = 200) -> Path:
    scans[0].save(path, save_all=len(scans) > 1, append_images=scans[1:], resolution=dpi)
    return path
