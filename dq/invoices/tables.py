"""The user's product and contract tables, from files or DataFrames."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

from dq.errors import InputError
from dq.files.columns import find_column, name_key
from dq.files.options import ReadOptions
from dq.files.read import read_table
from dq.files.text import value_text
from dq.invoices.layout import Layout
from dq.invoices.registers import Entry, Register

# A file's name, a pandas DataFrame or an Arrow table.
Table = Any


@dataclass(frozen=True)
class References:
    """What every document of one supplier is checked against."""

    layout: Layout
    products: Register
    contracts: Register


def load_references(products: Table, contracts: Table, layout: Layout, options: ReadOptions) -> References:
    articles: list[str] = [name for name in ("article_no", "producer_article_no") if name in layout.line]
    return References(
        layout,
        _register(products, "The product table", articles, layout, options),
        _register(contracts, "The contract table", ["customer_no", "contract_no"], layout, options),
    )


def _register(source: Table, title: str, numbers: list[str], layout: Layout, options: ReadOptions) -> Register:
    place = source if isinstance(source, str | Path) else title
    table = read_table(source, ReadOptions(options.encoding)) if place is source else source
    is_arrow = isinstance(table, pa.Table)
    columns = list(table.column_names if is_arrow else map(str, table.columns))

    def texts(name: str) -> list[str]:
        column = table[find_column(name, columns, place)]
        values = column.to_pylist() if is_arrow else column.astype(object).where(column.notna(), None).tolist()
        return [value_text(value).strip() for value in values]

    keys = [[_bare(text, layout.code(name).prefix) for text in texts(name)] for name in numbers]
    if not any(keys[0]):
        raise InputError(f"{place} has no rows with {numbers[0]}, so nothing could be checked against it.")
    named = [column for column in columns if name_key(column) in ("name", "productname", "customername")]
    names = texts(named[0]) if named else [""] * len(keys[0])
    return Register(Entry(tuple(row), name) for name, *row in zip(names, *keys, strict=True) if row[0])


def _bare(number: str, prefix: str) -> str:
    """A table that has been through floats ends its numbers in .0."""
    return re.sub(r"^(\d+)[.,]00?$", r"\1", number.upper().removeprefix(prefix))
