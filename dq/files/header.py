"""Finding the header among the first rows of a sheet or CSV file, below any title."""

import re
from collections import Counter
from collections.abc import Sequence

from dq.errors import InputError
from dq.files.notes import note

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
    """Tell the user of a header that was not plain to see."""
    if header_row is not None:
        return
    if not all(is_empty(row) for row in rows[:header]):
        doubt = "and what is above it as a title"
    elif len(rows[header]) == 1 and header + 2 < len(rows) and is_empty(rows[header + 1]):
        doubt = "though it may be a title"
    else:
        return
    note(f"{place}: took row {header + 1} as the header, {doubt}. --header-row names another.")


def _below_titles(rows: Sequence[Row], filled: list[int]) -> int:
    """The first row is the header, unless it is much narrower than the table and a row of names follows."""
    uses = Counter(column for index in filled for column, cell in enumerate(rows[index]) if cell.strip())
    width = sum(count * 2 >= len(filled) or (count > 1 and len(filled) < 10) for count in uses.values())
    if width == 1 and len(filled) > 2 and filled[1] > filled[0] + 1 and not _is_one_word(rows[filled[0]]):
        return filled[1] if _unlike_rows_below(rows, filled[1]) else filled[0]
    for index in filled[: _MOST_TITLE_ROWS + 1]:
        cells = [cell for cell in rows[index] if cell.strip()]
        if len(cells) * 2 <= width or _is_preamble(rows, index, width):
            continue
        if index == filled[0] + 1 and _is_one_word(rows[index - 1]) and not _unlike_rows_below(rows, index):
            break  # `name,` or `,name` over text is a header with a blank in it
        set_apart = index > 0 and is_empty(rows[index - 1])
        mostly_names = sum(bool(_NUMBER_OR_DATE.fullmatch(cell)) for cell in cells) * 2 < len(cells)
        return index if _reads_as_names(cells) or (set_apart and mostly_names) else filled[0]
    return filled[0]


def _is_preamble(rows: Sequence[Row], index: int, width: int) -> bool:
    """Whether this is a line such as `Supplier:,Acme` or `# Source: ERP`, or a narrow one above a gap."""
    cells = [cell.strip() for cell in rows[index] if cell.strip()]
    if len(cells) > 2:
        return False
    if cells[0].endswith(":") and not cells[-1].endswith(":"):
        return True
    if len(cells) == 1 and cells[0].startswith("# ") and ":" in cells[0]:
        return True
    sizes = [sum(bool(cell.strip()) for cell in row) for row in rows[index : index + _MOST_TITLE_ROWS]]
    return 0 in sizes and max(sizes[: sizes.index(0)]) < width <= max(sizes)


def _is_one_word(row: Row) -> bool:
    return " ".join(row).strip().isidentifier()


def _unlike_rows_below(rows: Sequence[Row], index: int) -> bool:
    """Whether some cell lacks the digits, or the capitals, that every value below it has."""
    for column, name in enumerate(rows[index]):
        values = [row[column] for row in rows[index + 1 :] if column < len(row) and row[column].strip()]
        for test in (str.isdigit, str.isupper):
            if values and name and not any(map(test, name)) and all(any(map(test, value)) for value in values):
                return True
    return False


def _reads_as_names(cells: Row) -> bool:
    values = [cell for cell in cells if _NUMBER_OR_DATE.fullmatch(cell)]
    return not values or (1 < len(values) < len(cells) and all(_YEAR.fullmatch(cell) for cell in values))
