"""Spreadsheets, read by calamine."""

from collections.abc import Iterator, Sequence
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
from dq.files.notes import note
from dq.files.options import ReadOptions
from dq.files.text import value_text
from dq.files.xlsx_survey import Survey, check_archive, survey_sheet

_BATCH_ROWS = 8_192
_NOTE_ROWS = 30


def sheet_names(path: Path) -> list[str]:
    """The worksheets that a person sees on opening the workbook."""
    with _opened(path) as workbook:
        return _visible(workbook)


def grid(path: Path, options: ReadOptions) -> list[list[str]]:
    with _opened(path) as workbook:
        sheet, survey = _choose(workbook, path, options.sheet)
    return list(_rows(sheet, survey))


def read(path: Path, options: ReadOptions) -> pa.RecordBatchReader:
    with _opened(path) as workbook:
        sheet, survey = _choose(workbook, path, options.sheet)
    place = f'{path}, sheet "{sheet.name}",'
    if survey.uncomputed:
        raise InputError(
            f"{place} has a formula in {survey.uncomputed} whose value was never computed. "
            "Open and save it in a spreadsheet."
        )
    rows = _rows(sheet, survey)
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
        if not path.stat().st_size:
            raise InputError(f"{path} is empty: it has no header and no rows.")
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


def _choose(workbook: CalamineWorkbook, path: Path, wanted: str | None) -> tuple[CalamineSheet, Survey]:
    """The sheet that the user named, or else the only one that holds a table."""
    names = _visible(workbook) if wanted is None else [_named(workbook, path, str(wanted))]
    if not names:
        raise InputError(f"{path} has no visible worksheet. Name a hidden one with --sheet.")
    seen: list[tuple[CalamineSheet, Survey]] = []
    for name in names:
        survey = survey_sheet(path, name)
        seen.append((workbook.get_sheet_by_name(name, load_merged_cells=False), survey))
        if sum(sheet.height > _NOTE_ROWS for sheet, _ in seen) > 1:
            break
    seen.sort(key=lambda one: (one[0].height > 1, one[0].width > 1, one[0].height), reverse=True)
    table, others = seen[0][0], [sheet for sheet, _ in seen[1:] if sheet.height]
    if not all(_is_notes(sheet, table) for sheet in others):
        choices = ", ".join(f'"{name}"' for name in names)
        raise InputError(f"{path} has rows on several sheets. Choose one with --sheet: {choices}.")
    if others:
        note(f'{path}: read sheet "{table.name}". --sheet names another.')
    return seen[0]


def _is_notes(sheet: CalamineSheet, table: CalamineSheet) -> bool:
    return sheet.height == 1 or (sheet.width == 1 < table.width and sheet.height <= min(_NOTE_ROWS, table.height))


def _named(workbook: CalamineWorkbook, path: Path, wanted: str) -> str:
    names, visible = workbook.sheet_names, _visible(workbook)
    if wanted in names:
        return wanted
    if alike := [name for name in names if name_key(name) == name_key(wanted)]:
        return alike[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(visible):
        return visible[int(wanted) - 1]
    raise InputError(f'{path} has no sheet "{wanted}". {did_you_mean(wanted, names)}')


def _rows(sheet: CalamineSheet, survey: Survey) -> Iterator[list[str]]:
    """Every row from the first, and every cell from column A."""
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, row in enumerate(rows):
        texts = margin + [cell if type(cell) is str else _cell_text(cell) for cell in row]
        for column, digits in survey.digits.get(number, {}).items():
            if 0 <= column - len(margin) < len(row) and isinstance(row[column - len(margin)], float | int):
                texts[column] = texts[column].zfill(digits)
        yield texts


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
