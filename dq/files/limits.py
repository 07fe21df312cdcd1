"""How much input dq takes. Past a limit it refuses at once; docs/inputs.md lists them."""

from dq.errors import InputError

MEGABYTE = 1 << 20

COLUMNS = 2_000
FIELD_CHARACTERS = 1_000_000
ROW_BYTES = 16 * MEGABYTE
WORKBOOK_BYTES = 1024 * MEGABYTE  # unpacked
SHEET_CELLS = 30_000_000  # up to the last row and column in use, since the reader holds that whole rectangle
JSON_DOCUMENT_BYTES = 256 * MEGABYTE
NESTING = 50


def check_columns(count: int, place: object) -> None:
    if count > COLUMNS:
        raise InputError(f"{place} has more than {COLUMNS:,} columns, which is the limit.")
