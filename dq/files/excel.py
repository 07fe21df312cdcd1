"""Spreadsheets, read by calamine."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path

import pyarrow as pa
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum
from python_calamine import SheetVisibleEnum as Visibility

from dq.errors import InputError, did_you_mean
from dq.files.columns import distinct_names, name_key
from dq.files.header import SAMPLE_ROWS, header_index, is_empty, report_titles
from dq.files.limits import check_columns
from dq.files.options import ReadOptions
from dq.files.sheet_check import check_archive, check_sheet
from dq.files.text import value_text

_BATCH_ROWS = 32_768


def sheet_names(path: Path) -> list[str]:
    """The worksheets that a person sees on opening the workbook."""
    with _opened(path) as workbook:
        return _visible(workbook)


def grid(path: Path, options: ReadOptions) -> list[list[str]]:
    with _opened(path) as workbook:
        sheet, _ = _choose(workbook, path, options.sheet)
    return list(_rows(sheet))


def read(path: Path, options: ReadOptions) -> pa.RecordBatchReader:
    with _opened(path) as workbook:
        sheet, uncomputed = _choose(workbook, path, options.sheet)
    place = f'{path}, sheet "{sheet.name}",'
    if uncomputed:
        raise InputError(
            f"{place} has a formula in {uncomputed} whose value was never computed. Open and save it in a spreadsheet."
        )
    rows = _rows(sheet)
    first = list(islice(rows, SAMPLE_ROWS + (options.header_row or (sheet.start or (0, 0))[0])))
    header = header_index(first, options.header_row, place)
    report_titles(first, header, options.header_row, path)
    headers = first[header] if header >= 0 else [""] * len(first[0])
    body = _columns((row for row in chain(first[header + 1 :], rows) if not is_empty(row)), len(headers))
    # Empty margins are no columns.
    kept = [index for index, column in enumerate(body) if headers[index].strip() or column.null_count < len(column)]
    check_columns(len(kept), place)
    names = distinct_names(headers)
    return pa.table({names[index]: body[index] for index in kept}).to_reader()


@contextmanager
def _opened(path: Path) -> Iterator[CalamineWorkbook]:
    try:
        check_archive(path)
        # From a file object, calamine goes by the content, so a workbook with the wrong ending still opens.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            yield workbook
    except PasswordError as error:
        raise InputError(f"{path} is protected by a password. Save a copy without one.") from error
    except CalamineError as error:
        raise InputError(
            f"{path} is not a workbook that can be read ({error}). If it is text, name its kind with --input-format."
        ) from error
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from error


def _visible(workbook: CalamineWorkbook) -> list[str]:
    sheets = workbook.sheets_metadata
    return [one.name for one in sheets if one.typ == SheetTypeEnum.WorkSheet and one.visible == Visibility.Visible]


def _choose(workbook: CalamineWorkbook, path: Path, wanted: str | None) -> tuple[CalamineSheet, str | None]:
    """The sheet that is meant, and the first of its cells whose formula has no stored value."""
    names = _visible(workbook) if wanted is None else [_named(workbook, path, str(wanted))]
    if not names:
        raise InputError(f"{path} has no visible worksheet. Name a hidden one with --sheet.")
    used: list[tuple[CalamineSheet, str | None]] = []
    for name in names:
        uncomputed = check_sheet(path, name)
        sheet = workbook.get_sheet_by_name(name)
        used.append((sheet, uncomputed))
        if sum(sheet.height > 1 for sheet, _ in used) > 1:
            choices = ", ".join(f'"{name}"' for name in names)
            raise InputError(f"{path} has rows on several sheets. Choose one with --sheet: {choices}.")
    chosen = max(used, key=lambda one: one[0].height)
    if sum(sheet.height > 0 for sheet, _ in used) > 1:
        logging.getLogger("dq").warning('%s: read sheet "%s". --sheet names another.', path, chosen[0].name)
    return chosen


def _named(workbook: CalamineWorkbook, path: Path, wanted: str) -> str:
    names, visible = workbook.sheet_names, _visible(workbook)
    if wanted in names:
        return wanted
    if alike := [name for name in names if name_key(name) == name_key(wanted)]:
        return alike[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(visible):
        return visible[int(wanted) - 1]
    raise InputError(f'{path} has no sheet "{wanted}". {did_you_mean(wanted, names)}')


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    """Every row from the first, and every cell from column A."""
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]
    for row in sheet.iter_rows(preserve_errors=True):
        yield margin + [cell if type(cell) is str else _cell_text(cell) for cell in row]


def _cell_text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).upper() if isinstance(cell, bool) else value_text(cell)


def _columns(rows: Iterator[list[str]], width: int) -> list[pa.ChunkedArray]:
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    while batch := list(islice(rows, _BATCH_ROWS)):
        for column, cells in zip(chunks, zip(*batch, strict=True), strict=True):
            column.append(pa.array([cell or None for cell in cells], pa.string()))
    return [pa.chunked_array(column, pa.string()) for column in chunks]
