"""The options of every command that reads a table."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

import click

from dq.files.options import ReadOptions

_OPTIONS: dict[str, dict[str, Any]] = {
    "encoding": {
        "metavar": "NAME",
        "default": "utf-8",
        "help": "Of text files: utf-8 (default), windows-1252, utf-16.",
    },
    "separator": {"metavar": "CHAR", "help": 'Of CSV files, such as ";" or tab. Found from the first lines.'},
    "sheet": {"metavar": "NAME", "help": "The sheet of a workbook, by name or number."},
    "header_row": {"metavar": "N", "type": int, "help": "The row that holds the column names; 0 for none."},
    "record": {"metavar": "NAME", "help": "The XML element or JSON key that holds the rows."},
    "input_format": {
        "metavar": "KIND",
        "help": "csv, excel, json, jsonl, xml or parquet, if the file's name does not say.",
    },
}


def read_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the reading options to a click command, which receives them as `options: ReadOptions`."""

    @wraps(command)
    def with_options(*arguments: Any, **named: Any) -> Any:
        options = ReadOptions(**{field.name: named.pop(f"read_{field.name}") for field in fields(ReadOptions)})
        return command(*arguments, options=options, **named)

    for name, settings in reversed(_OPTIONS.items()):
        with_options = click.option(f"--{name.replace('_', '-')}", f"read_{name}", **settings)(with_options)
    return with_options
