"""Power BI's compressed rows. The format is undocumented; docs/powerbi.md says what recordings confirm."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import pyarrow as pa

from dq.errors import DqError
from dq.files.columns import distinct_names
from dq.files.text import value_text

_DATE = 7
_TYPES = {3: pa.float64(), 4: pa.int64(), _DATE: pa.timestamp("us")}
_EPOCH = datetime(1970, 1, 1)

Row = list[str | None]


class BadReply(DqError):
    """A reply that reports a failed query, or that cannot be decoded."""


@dataclass(frozen=True)
class Page:
    columns: list[str]
    types: list[int | None]
    rows: list[Row]
    repeats_last_row: bool
    complete: bool
    restart_tokens: Any


def decode_page(reply: Any) -> Page:
    """One page of rows as text, from a whole reply or from just its `DS` array."""
    try:
        data_set, selected = _unwrap(reply)
        packed = _packed_rows(data_set)
        schema: list[dict[str, Any]] = packed[0]["S"] if packed else [{"N": key} for key in dict(selected)]
        rows = list(_unpack(packed, schema, data_set.get("ValueDicts", {})))
        # Groups come before measures in a row; the descriptor has the order that was asked for.
        position = {column["N"]: index for index, column in enumerate(schema)}
        named = [(key, name) for key, name in selected if key in position]
        named += [(key, key) for key in position if key not in dict(named)]
        order = [position[key] for key, _ in named]
        return Page(
            columns=distinct_names([name for _, name in named]),
            types=[schema[index].get("T") for index in order],
            rows=[[row[index] for index in order] for row in rows],
            repeats_last_row=bool(packed) and "RF" in packed[0],
            complete=data_set.get("IC") is True or not (packed or data_set.get("RT")),
            restart_tokens=data_set.get("RT"),
        )
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise BadReply(f"This is not a Power BI query's reply that dq can decode ({error!r}).") from error


def join_pages(pages: Iterable[Page], typed: bool) -> pa.Table:
    """One table, without the row that each later page repeats. If not `typed`, values stay exactly as sent."""
    tables: list[pa.Table] = []
    types: Sequence[int | None] = ()
    last_row = None
    for page in pages:
        if tables and not page.rows:
            continue
        if tables and page.columns != tables[0].column_names:
            raise BadReply(f"Page {len(tables) + 1} has other columns than the first, so it is another table.")
        rows = page.rows[1:] if page.repeats_last_row and page.rows[0] == last_row else page.rows
        last_row = page.rows[-1] if page.rows else None
        columns = [pa.array([row[index] for row in rows], pa.string()) for index in range(len(page.columns))]
        tables.append(pa.table(columns, names=page.columns))
        types = page.types
    table = pa.concat_tables(tables)
    for index, kind in enumerate(types):
        if typed and kind in _TYPES:
            # A measure may give text in some rows, and then the column stays text.
            with suppress(pa.ArrowInvalid):
                table = table.set_column(index, table.column_names[index], table[index].cast(_TYPES[kind]))
    return table


def _unwrap(reply: Any) -> tuple[dict[str, Any], list[tuple[str, str]]]:
    if isinstance(reply, list):
        data: dict[str, Any] = {"dsr": {"DS": reply}}
    else:
        _raise_failure(reply)
        if len(reply["results"]) != 1:
            raise BadReply(f"The reply answers {len(reply['results'])} queries, and dq decodes one at a time.")
        _raise_failure(reply["results"][0]["result"])
        data = reply["results"][0]["result"]["data"]
    for shape in data["dsr"].get("DataShapes", []):
        _raise_failure(shape)
    if len(data["dsr"]["DS"]) != 1:
        raise BadReply(f"The reply holds {len(data['dsr']['DS'])} data sets, and dq decodes one at a time.")
    selects = data.get("descriptor", {}).get("Select", [])
    return data["dsr"]["DS"][0], [(one["Value"], one.get("Name") or one["Value"]) for one in selects if one]


def _raise_failure(part: dict[str, Any]) -> None:
    if failure := part.get("odata.error") or part.get("error"):
        message = failure.get("message") or failure.get("code") or failure
        text = message.get("value", message) if isinstance(message, dict) else message
        raise BadReply(f"The query failed. Power BI says: {json.dumps(text, ensure_ascii=False)[:500]}")


def _packed_rows(data_set: dict[str, Any]) -> list[dict[str, Any]]:
    members = [rows for hierarchy in data_set["PH"] for key, rows in hierarchy.items() if key.startswith("DM")]
    # A table that shows a total sends it as a member of its own, whose columns are A0, A1 and so on.
    members = [rows for rows in members if rows and not all(column["N"][0] == "A" for column in rows[0]["S"])]
    if "SH" in data_set or len(members) > 1 or any("X" in row or "M" in row for rows in members for row in rows):
        raise BadReply("The reply is a matrix, not rows. Give dq the report's link, and it asks for the rows.")
    return members[0] if members else []


def _unpack(packed: list[dict[str, Any]], schema: list[dict[str, Any]], dictionaries: dict[str, Any]) -> Iterator[Row]:
    previous: Row = []
    for number, row in enumerate(packed, 1):
        repeated, null = int(row.get("R", 0)), int(row.get("Ø", 0))
        sent = [index for index in range(len(schema)) if not (repeated | null) >> index & 1]
        cells = row["C"] if "C" in row else [row.get(schema[index]["N"]) for index in sent]
        if len(cells) != len(sent) or (repeated and not previous):
            raise BadReply(f"Row {number} of the reply is damaged: its values do not fit its {len(schema)} columns.")
        values: Row = [previous[index] if repeated >> index & 1 else None for index in range(len(schema))]
        for index, cell in zip(sent, cells, strict=True):
            values[index] = _value(cell, schema[index], dictionaries)
        yield values
        previous = values


def _value(cell: Any, column: dict[str, Any], dictionaries: dict[str, Any]) -> str | None:
    if "DN" in column and type(cell) is int:
        if not 0 <= cell < len(dictionaries[column["DN"]]):
            raise BadReply(f"The reply is damaged: dictionary {column['DN']} has no entry {cell}.")
        cell = dictionaries[column["DN"]][cell]
    if cell is None:
        return None
    if column.get("T") == _DATE and type(cell) in (int, float):
        return value_text(_EPOCH + timedelta(milliseconds=cell))
    return repr(cell) if isinstance(cell, float) else value_text(cell)
