"""Any kind of invoice file as numbered rows of text cells."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from dq.errors import InputError
from dq.files.limits import MEGABYTE
from dq.files.locations import FORMAT_BY_ENDING, ending, format_of
from dq.files.options import ReadOptions
from dq.files.read import read_grid, sheet_names
from dq.invoices.limits import MAX_MEGABYTES, MAX_PAGES, MAX_ROW_CHARACTERS, MAX_ROWS, MAX_WORKBOOK_MEGABYTES
from dq.invoices.rows import Row

_IMAGE_ENDINGS = ("png", "jpg", "jpeg", "tif", "tiff", "bmp", "webp")
_GRID_ENDINGS = tuple(name for name, kind in FORMAT_BY_ENDING.items() if kind in ("csv", "excel"))
# Reading a scan is slow, so one that shows no amount on this many first pages is not read to its end.
_PAGES_OF_PATIENCE = 5


def read_rows(path: Path, options: ReadOptions) -> list[Row]:
    if not path.is_file():
        cause = "is a folder. `dq invoices` loads a folder" if path.is_dir() else "does not exist"
        raise InputError(f"{path} {cause}.")
    kind = (options.input_format or ending(path)).lower()
    if kind not in ("pdf", *_IMAGE_ENDINGS, *_GRID_ENDINGS):
        raise InputError(f"{path} is not a kind of file that holds an invoice: a PDF, an image, a workbook or CSV.")
    check_size(path, path.stat().st_size, MAX_WORKBOOK_MEGABYTES if kind in _GRID_ENDINGS else MAX_MEGABYTES)
    rows = []
    for row in _grid_rows(path, options) if kind in _GRID_ENDINGS else _page_rows(path, kind):
        if sum(map(len, row.cells)) > MAX_ROW_CHARACTERS:
            raise InputError(f"{path} has more than {MAX_ROW_CHARACTERS:,} characters in {row.place}, the limit.")
        rows.append(row)
        if len(rows) > MAX_ROWS:
            raise InputError(f"{path} has more than {MAX_ROWS:,} rows, which is the limit for one invoice.")
    return rows


def check_size(place: object, size: int, megabytes: int = MAX_MEGABYTES) -> None:
    if size > megabytes * MEGABYTE:
        raise InputError(f"{place} is {size / MEGABYTE:,.1f} MB, and the limit for such an invoice is {megabytes} MB.")


def _grid_rows(path: Path, options: ReadOptions) -> Iterator[Row]:
    """Some OCR programs give each page a sheet. Their rows are numbered on from one sheet to the next."""
    is_workbook = options.sheet is None and format_of(path, options.input_format) == "excel"
    sheets = sheet_names(path) if is_workbook else []
    if len(sheets) > MAX_PAGES:
        raise InputError(f"{path} has {len(sheets):,} sheets, and the limit is {MAX_PAGES}.")
    number = 0
    for sheet in sheets if len(sheets) > 1 else [None]:
        for line, cells in enumerate(read_grid(path, replace(options, sheet=sheet or options.sheet)), 1):
            number += 1
            if any(cells):
                yield Row(number, list(filter(None, cells)), line_on_page=line, sheet=sheet)


def _page_rows(path: Path, kind: str) -> Iterator[Row]:
    if kind == "pdf":
        from dq.invoices.pdf import pdf_pages

        pages = pdf_pages(path)
    else:
        from dq.invoices.images import image_pages

        pages = image_pages(path)
    number, seen_amount = 0, False
    for file_page, lines in enumerate(pages, 1):
        for line_on_page, cells in enumerate(lines, 1):
            number += 1
            row = Row(number, cells, file_page, line_on_page)
            seen_amount = seen_amount or row.holds_amount
            yield row
        if file_page == _PAGES_OF_PATIENCE and not seen_amount:
            raise InputError(f"{path} does not look like an invoice: its first {file_page} pages show no amount.")
