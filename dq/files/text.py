"""Typed values as the text that a person would have typed."""

import base64
import json
from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc


def as_text(table: pa.Table | pa.RecordBatch) -> Any:
    """The same table or batch with every column as text, but for binary ones. Empty text and NaN become null."""
    return type(table).from_arrays([column_text(column) for column in table.columns], schema=text_schema(table.schema))


def text_schema(schema: pa.Schema) -> pa.Schema:
    """The schema that `as_text` gives."""
    return pa.schema([(field.name, pa.binary() if _is_binary(field.type) else pa.string()) for field in schema])


def column_text(values: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    kind = values.type
    if isinstance(values, pa.ChunkedArray):
        text_type = pa.binary() if _is_binary(kind) else pa.string()
        return pa.chunked_array([column_text(chunk) for chunk in values.chunks], text_type)
    if pa.types.is_dictionary(kind):
        return column_text(values.dictionary_decode())
    if _is_binary(kind):
        return values.cast(pa.binary())
    if pa.types.is_nested(kind) or pa.types.is_duration(kind) or isinstance(kind, pa.BaseExtensionType):
        return pa.array([None if value is None else value_text(value) for value in _python(values)], pa.string())
    texts = values.cast(pa.string())
    if pa.types.is_floating(kind):
        texts = _without_exponents(pc.replace_substring_regex(texts, "^-?nan$", ""))
    elif pa.types.is_decimal(kind):
        texts = _without_exponents(texts)
    elif pa.types.is_timestamp(kind) or pa.types.is_time(kind):
        texts = pc.replace_substring_regex(texts, r"(?:(\.\d*[1-9])0*|\.0+)(Z|[+-]\d+)?$", r"\1\2")
        texts = pc.replace_substring_regex(texts, " 00:00:00$", "")
    return pc.if_else(pc.binary_length(texts).cast(pa.bool_()), texts, pa.nulls(len(texts), pa.string()))


def value_text(value: object) -> str:
    """One Python value as text. A float keeps the 15 digits that a spreadsheet shows."""
    match value:
        case str():
            return value
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case float():
            return str(int(value)) if value.is_integer() and abs(value) < 2**53 else _plain(f"{value:.15g}")
        case datetime():
            return str(value.date()) if value.time() == time() and not value.tzinfo else str(value)
        case timedelta():
            minutes, seconds = divmod(abs(value.total_seconds()), 60)
            clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}".rstrip("0").rstrip(".")
            return "-" + clock if value < timedelta() else clock
        case bytes():
            return base64.b64encode(value).decode()
        case dict() | list() | tuple():
            return json.dumps(value, ensure_ascii=False, default=value_text)
    return str(value)


def _is_binary(kind: pa.DataType) -> bool:
    if pa.types.is_dictionary(kind):
        return _is_binary(kind.value_type)
    return kind in (pa.binary(), pa.large_binary(), pa.binary_view()) or pa.types.is_fixed_size_binary(kind)


def _python(values: pa.Array) -> list[Any]:
    if pa.types.is_map(values.type):
        maps = values.to_pylist()
        return [None if pairs is None else {value_text(key): item for key, item in pairs} for pairs in maps]
    return values.to_pylist()


def _without_exponents(texts: pa.Array) -> pa.Array:
    """Arrow writes 12345678901.0 as 1.2345678901e+10, which would spoil an id."""
    scientific = pc.match_substring(texts, "e", ignore_case=True)
    if not scientific.true_count:
        return texts
    plain = [_plain(text) for text in texts.filter(scientific).to_pylist()]
    return pc.replace_with_mask(texts, scientific, pa.array(plain, pa.string()))


def _plain(number: str) -> str:
    exact = Decimal(number)
    return format(exact, "f") if abs(exact.adjusted()) <= 38 else number
