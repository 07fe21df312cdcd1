import pytest
import xlsxwriter

from dq.files.options import ReadOptions
from dq.files.read import read_table


@pytest.fixture
def rows_of():
    """A file as a list of rows, the header first."""

    def read(path, **options):
        table = read_table(path, ReadOptions(**options))
        return [table.column_names, *map(list, zip(*table.to_pydict().values(), strict=True))]

    return read


@pytest.fixture
def read(tmp_path, rows_of):
    def save_and_read(content, name="items.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return rows_of(tmp_path / name, **options)

    return save_and_read


@pytest.fixture
def workbook(tmp_path):
    def save(**sheets):
        with xlsxwriter.Workbook(tmp_path / "items.xlsx", {"default_date_format": "dd/mm/yyyy"}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for number, row in enumerate(rows):
                    sheet.write_row(number, 0, row)
        return tmp_path / "items.xlsx"

    return save
