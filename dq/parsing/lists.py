"""Hints, synonyms and values kept in CSV files or workbooks. The columns say which a list holds."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from dq.errors import InputError, did_you_mean
from dq.files.columns import name_key
from dq.files.locations import format_of
from dq.files.options import ReadOptions
from dq.files.read import read_table, sheet_names
from dq.parsing.schema import Pack
from dq.settings import validate

_KINDS = (("phrase", "category"), ("phrase", "replacement"), ("phrase", "attribute", "value"))
_OPTIONAL = ("scope", "active", "note")
_COLUMNS = (*dict.fromkeys(name for kind in _KINDS for name in kind), *_OPTIONAL)
_IS_ACTIVE = dict.fromkeys(["", "yes", "y", "true", "1", "active"], True)
_IS_ACTIVE |= dict.fromkeys(["no", "n", "false", "0", "inactive"], False)

Row = dict[str, str]


def read_list(file: Path, scope: tuple[str, ...] = ()) -> Iterator[Pack]:
    """A pack for each sheet and scope."""
    sheets: list[str | None] = [*sheet_names(file)] if format_of(file) == "excel" and file.exists() else [None]
    for sheet in sheets:
        place = f'{file}, sheet "{sheet}"' if len(sheets) > 1 else str(file)
        rows = sorted(_active_rows(file, sheet, place), key=lambda row: row.get("scope", ""))
        for own_scope, group in groupby(rows, lambda row: row.get("scope", "")):
            names = [name.strip() for name in own_scope.split(",") if name.strip()] or list(scope)
            label = " ".join(filter(None, [file.name, sheet, *names]))
            yield validate(Pack, {"scope": names} | _content(list(group), label), place)


def _active_rows(file: Path, sheet: str | None, place: str) -> Iterator[Row]:
    try:
        table = read_table(file, ReadOptions(sheet=sheet))
    except InputError as error:
        # The reading options belong to the input, not to lists.
        raise InputError(re.sub("Name the file's encoding.*", "Save it as UTF-8.", str(error))) from error
    names = [name_key(name) for name in table.column_names]
    for name, written in zip(names, table.column_names, strict=True):
        if name not in _COLUMNS:
            raise InputError(f'{place}: a list has no column "{written}". {did_you_mean(name, _COLUMNS)}')
    needed = next((kind for kind in _KINDS if set(kind) == set(names) - set(_OPTIONAL)), None)
    if needed is None:
        raise InputError(f"{place} needs the columns " + ", or ".join(" + ".join(kind) for kind in _KINDS) + ".")
    for number, cells in enumerate(table.rename_columns(names).to_pylist(), 1):
        row = {name: (cell or "").strip() for name, cell in cells.items()}
        active = _IS_ACTIVE.get(row.get("active", "").lower())
        if active is None:
            raise InputError(f'{place}, data row {number}: active is "{row["active"]}". Write yes or no.')
        if not active or not any(row.values()):
            continue
        if missing := [name for name in needed if not row[name]]:
            raise InputError(f"{place}, data row {number}: the {missing[0]} is empty.")
        yield row


def _content(rows: list[Row], label: str) -> dict[str, Any]:
    if "category" in rows[0]:
        return {"categories": {name: {"names": phrases} for name, phrases in _phrases_by(rows, "category").items()}}
    if "replacement" in rows[0]:
        return {"replacements": _phrases_by(rows, "replacement")}
    by_attribute: dict[str, list[Row]] = {}
    for row in rows:
        by_attribute.setdefault("_".join(row["attribute"].lower().split()), []).append(row)
    return {
        "rules": [
            {"name": f"{name} from {label}", "attribute": name, "words": _phrases_by(group, "value")}
            for name, group in by_attribute.items()
        ]
    }


def _phrases_by(rows: list[Row], column: str) -> dict[str, list[str]]:
    phrases: dict[str, list[str]] = {}
    for row in rows:
        phrases.setdefault(row[column].upper(), []).append(row["phrase"])
    return phrases
