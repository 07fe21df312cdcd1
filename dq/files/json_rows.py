"""JSON and JSON Lines. Numbers keep their spelling, and nested objects become columns such as `size.width`."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa

from dq.errors import InputError, did_you_mean
from dq.files.decoding import utf8_pieces
from dq.files.limits import JSON_DOCUMENT_BYTES, MEGABYTE, NESTING, ROW_BYTES
from dq.files.locations import format_of
from dq.files.notes import note
from dq.files.options import ReadOptions
from dq.files.records import Record, gather


class _Number(str):
    """A number as it was written: `1.10` is not `1.1` in a part number."""


class _RepeatedKey(ValueError):
    pass


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(members := dict(pairs)) < len(pairs):
        raise _RepeatedKey(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return members


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object,
    parse_float=_Number,
    parse_int=_Number,
    parse_constant=lambda name: None if name == "NaN" else _Number(name),
    strict=False,
)


def _read_lines(path: Path, options: ReadOptions) -> pa.RecordBatchReader:
    def records() -> Iterator[Record]:
        for number, line in enumerate(_lines(path, options), 1):
            if line.strip():
                yield _record(_decode(line, path, number), path, f"line {number}")

    return gather(records, path)


def read(path: Path, options: ReadOptions) -> pa.RecordBatchReader:
    if _is_json_lines(path, options):
        return _read_lines(path, options)
    text = document_bytes(path, options.encoding)
    rows = _rows(_decode(text, path, 1), path, options.record) if text.strip() else []
    return gather(lambda: (_record(row, path, f"row {number}") for number, row in enumerate(rows, 1)), path)


def document_bytes(path: Path, encoding: str) -> bytearray:
    text = bytearray()
    for piece in utf8_pieces(path, encoding):
        text += piece
        if len(text) > JSON_DOCUMENT_BYTES:
            raise InputError(
                f"{path} is over {JSON_DOCUMENT_BYTES // MEGABYTE} MB, the limit for one JSON document. "
                "Save it as JSON Lines, which has none."
            )
    return text


def _is_json_lines(path: Path, options: ReadOptions) -> bool:
    """The ending alone does not tell: Spark, among others, calls JSON Lines .json."""
    head = next(utf8_pieces(path, options.encoding), b"").lstrip()
    if format_of(path, options.input_format) == "jsonl":
        return not head.startswith(b"[")
    return re.match(rb"{[^\r\n]*}[ \t]*[\r\n]\s*{", head) is not None


def _lines(path: Path, options: ReadOptions) -> Iterator[bytes]:
    pending = b""
    for piece in chain(utf8_pieces(path, options.encoding), [b"\n"]):
        lines = (pending + piece).splitlines(keepends=True)
        pending = b"" if not lines or lines[-1].endswith(b"\n") else lines.pop()
        yield from lines
        if len(pending) > ROW_BYTES:
            raise InputError(f"{path} has a line longer than {ROW_BYTES // MEGABYTE} MB, which is the limit.")


def _decode(text: bytes | bytearray, path: Path, line: int) -> Any:
    try:
        return _DECODER.decode(text.decode().rstrip())
    except json.JSONDecodeError as error:
        where = f"line {line + error.lineno - 1}, column {error.colno}"
        raise InputError(f"{path}, {where}, is not valid JSON: {error.msg}.") from error
    except _RepeatedKey as error:
        raise InputError(f'{path}, from line {line}, has an object with the key "{error}" twice.') from error
    except RecursionError as error:
        raise _too_deep(path) from error


def _rows(document: Any, path: Path, record: str | None) -> list[Any]:
    """The document itself, or the list of objects that it wraps, as in {"data": [...]}."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    lists = dict(_lists_of_objects(document, "", path))
    if record is not None:
        if record not in lists:
            raise InputError(f'{path} has no list of objects under "{record}". {did_you_mean(record, lists)}')
        return lists[record]
    filled = [key for key, rows in lists.items() if rows]
    if len(filled) > 1:
        raise InputError(f"{path} holds several lists of rows. Choose one with --record: {', '.join(filled)}.")
    if not filled:
        if len(document) > 1 and all(isinstance(value, dict | list) for value in document.values()):
            raise InputError(f'{path} has no list of rows. Save it as one, such as [{{"id": 1}}, {{"id": 2}}].')
        return [] if len(lists) == len(document) else [document]
    if len(document) > 1:
        note(f'{path}: read the rows under "{filled[0]}", and nothing beside them.')
    return lists[filled[0]]


def _lists_of_objects(members: dict[str, Any], prefix: str, path: Path, depth: int = 0) -> Iterator[tuple[str, Any]]:
    if depth > NESTING:
        raise _too_deep(path)
    for key, value in members.items():
        if isinstance(value, dict):
            yield from _lists_of_objects(value, f"{prefix}{key}.", path, depth + 1)
        elif isinstance(value, list) and (not value or isinstance(value[0], dict)):
            yield prefix + key, value


def _record(row: Any, path: Path, where: str) -> Record:
    if not isinstance(row, dict):
        raise InputError(f'{path}, {where}, is not an object such as {{"id": 1, "description": "BOLT"}}.')
    if all(isinstance(value, str) for value in row.values()):
        return row
    fields = list(_fields(row, "", path, 0))
    if len(record := dict(fields)) < len(fields):
        raise InputError(f"{path}, {where}, has a key with a dot that names the same column as a nested key.")
    return record


def _fields(members: dict[str, Any], prefix: str, path: Path, depth: int) -> Iterator[tuple[str, str | None]]:
    if depth > NESTING:
        raise _too_deep(path)
    for key, value in members.items():
        if isinstance(value, dict) and value:
            yield from _fields(value, f"{prefix}{key}.", path, depth + 1)
        else:
            yield prefix + key, value if value is None or isinstance(value, str) else _json(value, path, depth)


def _json(value: Any, path: Path, depth: int) -> str:
    if depth > NESTING:
        raise _too_deep(path)
    if isinstance(value, list):
        return "[" + ", ".join(_json(item, path, depth + 1) for item in value) + "]"
    if isinstance(value, dict):
        members = (f"{_json(key, path, depth)}: {_json(item, path, depth + 1)}" for key, item in value.items())
        return "{" + ", ".join(members) + "}"
    return value if isinstance(value, _Number) else json.dumps(value, ensure_ascii=False)


def _too_deep(path: Path) -> InputError:
    return InputError(f"{path} is nested more than {NESTING} levels deep, which is the limit.")
