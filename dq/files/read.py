"""The one way in for local files, folders and globs."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.compute as pc

from dq.errors import InputError
from dq.files.columns import name_key
from dq.files.limits import FIELD_CHARACTERS, SHEET_CELLS
from dq.files.locations import files_at, format_of, is_local
from dq.files.options import DEFAULTS, ReadOptions

__all__ = ["is_local", "read_batches", "read_grid", "read_table", "sheet_names"]

# Imported when needed, so that a command on a CSV file starts at once.
_READERS = {
    "csv": ("delimited", "read"),
    "excel": ("excel", "read"),
    "json": ("json_rows", "read"),
    "jsonl": ("json_rows", "read"),
    "xml": ("xml_rows", "read"),
    "parquet": ("typed", "read_parquet"),
    "delta": ("typed", "read_delta"),
}
# These leave out a field that no row of a file fills, so their files may differ in columns.
_SELF_NAMING = {"json", "jsonl", "xml"}


def read_table(path: str | Path, options: ReadOptions = DEFAULTS) -> pa.Table:
    """Every column as text, exactly as typed. Binary columns stay binary, and an empty cell is null."""
    schema, batches = _open(path, options)
    return pa.Table.from_batches(list(batches), schema)


def read_batches(path: str | Path, options: ReadOptions = DEFAULTS) -> pa.RecordBatchReader:
    """As `read_table`, in bounded memory. A fault far into a file is raised when the reader gets there."""
    return pa.RecordBatchReader.from_batches(*_open(path, options))


def read_grid(path: str | Path, options: ReadOptions = DEFAULTS) -> list[list[str]]:
    """The raw cells of one sheet or CSV file: `grid[0]` is row 1, all rows are equally wide, and "" is empty."""
    files = files_at(path, options.input_format)
    kind = format_of(files[0], options.input_format)
    if len(files) > 1 or kind not in ("csv", "excel"):
        raise InputError(f"{path} must be one workbook or CSV file.")
    rows = import_module(f"dq.files.{_READERS[kind][0]}").grid(files[0], options)
    width = max(map(len, rows), default=0)
    if width * len(rows) > SHEET_CELLS:
        raise InputError(f"{path} spans more than {SHEET_CELLS:,} cells, which is the limit.")
    return [row + [""] * (width - len(row)) for row in rows]


def sheet_names(path: str | Path) -> list[str]:
    """The visible worksheets of a workbook, in order."""
    from dq.files import excel

    return excel.sheet_names(Path(path))


def _open(location: str | Path, options: ReadOptions) -> tuple[pa.Schema, Iterator[pa.RecordBatch]]:
    files = files_at(location, options.input_format)
    # Spark leaves a file of no bytes for a partition with no rows.
    files = [file for file in files if file.is_dir() or file.stat().st_size] or files[:1]
    folder = Path(location).expanduser()
    if len(files) == 1 and not _partition_values(files[0], folder):
        reader = _reader(files[0], options)
        return reader.schema, _within_limits(reader, files[0])
    schemas = [_with_partitions(_reader(file, options).schema, file, folder) for file in files]
    schema = common_schema(schemas, files, options)

    def batches() -> Iterator[pa.RecordBatch]:
        for file in files:
            for batch in _within_limits(_reader(file, options), file):
                yield aligned(batch, _partition_values(file, folder), schema)

    return schema, batches()


def _reader(file: Path, options: ReadOptions) -> pa.RecordBatchReader:
    module, function = _READERS[format_of(file, options.input_format)]
    return getattr(import_module(f"dq.files.{module}"), function)(file, options)


def _within_limits(batches: pa.RecordBatchReader, file: Path) -> Iterator[pa.RecordBatch]:
    rows_before = 0
    for batch in batches:
        for name, column in zip(batch.schema.names, batch.columns, strict=True):
            if column.type == pa.string() and (pc.max(pc.binary_length(column)).as_py() or 0) > FIELD_CHARACTERS:
                lengths = pc.utf8_length(column)
                if (longest := pc.max(lengths)).as_py() > FIELD_CHARACTERS:
                    row = rows_before + pc.index(lengths, longest).as_py() + 1
                    raise InputError(
                        f'{file} has {longest.as_py():,} characters in "{name}" of data row {row}, '
                        f"and the limit is {FIELD_CHARACTERS:,}."
                    )
        rows_before += len(batch)
        if len(batch):
            yield batch


def _partition_values(file: Path, folder: Path) -> dict[str, str | None]:
    """The columns that a partitioned table keeps in folder names such as `year=2024`."""
    folders = file.relative_to(folder).parts[:-1] if folder in file.parents else ()
    pairs = [part.split("=", 1) for part in folders if "=" in part]
    return {unquote(name): None if value == "__HIVE_DEFAULT_PARTITION__" else unquote(value) for name, value in pairs}


def _with_partitions(schema: pa.Schema, file: Path, folder: Path) -> pa.Schema:
    added = [name for name in _partition_values(file, folder) if name not in schema.names]
    return pa.schema([*schema, *((name, pa.string()) for name in added)])


def _keys(names: list[str]) -> list[str]:
    """How columns are matched across files: loosely, unless that would confuse two columns of one file."""
    keys = [name_key(name) for name in names]
    return [key if keys.count(key) == 1 else f" {name}" for key, name in zip(keys, names, strict=True)]


def common_schema(schemas: list[pa.Schema], files: list[Path], options: ReadOptions) -> pa.Schema:
    by_key = [dict(zip(_keys(schema.names), schema, strict=True)) for schema in schemas]
    common: dict[str, tuple[pa.Field, Path]] = {}
    for fields, file in zip(by_key, files, strict=True):
        for key, field in fields.items():
            first, first_file = common.setdefault(key, (field, file))
            if first.type != field.type:
                raise InputError(f'"{field.name}" is {first.type} in {first_file} but {field.type} in {file}.')
    for fields, file in zip(by_key, files, strict=True):
        missing = [common[key] for key in common if key not in fields]
        if missing and format_of(file, options.input_format) not in _SELF_NAMING:
            field, other = missing[0]
            raise InputError(
                f'{file} has no column "{field.name}", which {other} has. '
                "Files that are read as one table need the same columns."
            )
    return pa.schema([field for field, _ in common.values()])


def aligned(batch: pa.RecordBatch, constants: dict[str, str | None], schema: pa.Schema) -> pa.RecordBatch:
    columns = {
        name_key(name): pa.repeat(pa.scalar(value, pa.string()), len(batch)) for name, value in constants.items()
    }
    columns |= dict(zip(_keys(batch.schema.names), batch.columns, strict=True))
    ordered = [
        columns[key] if key in columns else pa.nulls(len(batch), field.type)
        for key, field in zip(_keys(schema.names), schema, strict=True)
    ]
    return pa.record_batch(ordered, schema=schema)
