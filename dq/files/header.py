"""Finding the header among the first rows of a sheet or CSV file, below any title."""

import logging
import re
from collections import Counter
from collections.abc import Sequence

from dq.errors import InputError

Row = Sequence[str]

SAMPLE_ROWS = 200
_MOST_TITLE_ROWS = 20
_NUMBER_OR_DATE = re.compile(r"[\s\d.,:/%$€£+-]*\d[\s\d.,:/%$€£+-]*")
_YEAR = re.compile(r"(19|20)\d\d")


def is_empty(row: Row) -> bool:
    return not "".join(row).strip()


def header_index(rows: Sequence[Row], header_row: int | None, place: object) -> int:
    """Where the header is in `rows`: as the user said, or else as found. -1 when there is none."""
    filled = [index for index, row in enumerate(rows) if not is_empty(row)]
    if not filled:
        raise InputError(f"{place} is empty: it has no header and no rows.")
    if header_row is None:
        return _below_titles(rows, filled)
    if header_row and header_row - 1 not in filled:
        raise InputError(f"{place} has nothing in row {header_row}, which --header-row names.")
    return header_row - 1


def report_titles(rows: Sequence[Row], header: int, header_row: int | None, place: object) -> None:
    if header_row is None and not all(is_empty(row) for row in rows[:header]):
        logging.getLogger("dq").warning(
            "%s: took row %d as the header, and what is above it as a title. --header-row names another.",
            place,
            header + 1,
        )


def _below_titles(rows: Sequence[Row], filled: list[int]) -> int:
    """The first row is the header, unless it is much narrower than the table and a row of names follows."""
    uses = Counter(column for index in filled for column, cell in enumerate(rows[index]) if cell.strip())
    width = sum(count * 2 >= len(filled) or (count > 1 and len(filled) < 10) for count in uses.values())
    for index in filled[: _MOST_TITLE_ROWS + 1]:
        cells = [cell for cell in rows[index] if cell.strip()]
        if len(cells) * 2 <= width or _is_preamble(rows, index, filled, width):
            continue
        set_apart = index > 0 and is_empty(rows[index - 1])
        under_title = set_apart or all(_starts_left(rows[above], rows[index]) for above in filled if above < index)
        return index if under_title and _reads_as_names(cells) else filled[0]
    return filled[0]


def _is_preamble(rows: Sequence[Row], index: int, filled: list[int], width: int) -> bool:
    """Whether this is a line such as `Exported:,2024-05-01`, narrower than the table and above a gap."""
    cells = [cell for cell in rows[index] if cell.strip()]
    gap_follows = any(is_empty(row) for row in rows[index : min(filled[-1], index + _MOST_TITLE_ROWS)])
    labelled = cells[0].rstrip().endswith(":") and not _reads_as_names(cells)
    return len(cells) <= 2 and (labelled or (gap_follows and len(cells) < width and not _reads_as_names(cells)))


def _starts_left(title: Row, header: Row) -> bool:
    """Unlike a title, the header `,name` that pandas writes leaves the table's first column blank."""
    first = next(column for column, cell in enumerate(header) if cell.strip())
    return len(header) - first > 2 or not is_empty(title[: first + 1])


def _reads_as_names(cells: Row) -> bool:
    values = [cell for cell in cells if _NUMBER_OR_DATE.fullmatch(cell)]
    return not values or (1 < len(values) < len(cells) and all(_YEAR.fullmatch(cell) for cell in values))
