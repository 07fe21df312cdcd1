"""Tables on the terminal, in which users' text is never markup or an escape sequence."""

import math
import re
from collections.abc import Iterable, Sequence


def inert(text: object) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(text))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    """Whole numbers are set to the right, and None is blank."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    body = list(rows)
    table = Table(title=title and Text(inert(title), "bold"), title_justify="left", box=box.SIMPLE_HEAD)
    for index, column in enumerate(columns):
        numbers = any(isinstance(row[index], int) for row in body)
        table.add_column(Text(inert(column)), justify="right" if numbers else "left", no_wrap=numbers, overflow="fold")
    for row in body:
        table.add_row(*(Text(_shown(cell)) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = 200
    console.print(table)


def _shown(cell: object) -> str:
    if isinstance(cell, float):
        return "" if math.isnan(cell) else f"{cell:.4f}".rstrip("0").rstrip(".")
    return f"{cell:,}" if isinstance(cell, int) else inert("" if cell is None else cell)
