"""Small reads and appends on the store's tables: with no JVM in a local folder, and through Spark elsewhere."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from functools import reduce
from operator import and_
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.compute as pc

from dq.errors import DqError
from dq.store.format import GROUPING
from dq.store.location import Location

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

Where = Mapping[str, Collection[Any]]  # each column is one of its values


class Table(ABC):
    """One version of a table."""

    version: int | None = None  # if it is read from a folder
    files: list[str] | None = None  # likewise
    frame: "DataFrame | None" = None  # if it is read through the engine

    @abstractmethod
    def read(
        self, columns: list[str] | None = None, where: Where | None = None, limit: int | None = None
    ) -> pa.Table: ...


class Tables(ABC):
    @abstractmethod
    def open(self, name: str) -> Table | None: ...

    @abstractmethod
    def append(self, name: str, rows: pa.Table) -> None: ...


class _FolderTable(Table):
    def __init__(self, delta: Any, path: Path) -> None:
        from pyarrow import fs

        self.version = delta.version()
        self._dataset = delta.to_pyarrow_dataset(filesystem=fs.SubTreeFileSystem(str(path), fs.LocalFileSystem()))
        self.files = [str(path / name) for name in self._dataset.files]

    def read(self, columns: list[str] | None = None, where: Where | None = None, limit: int | None = None) -> pa.Table:
        types = self._dataset.schema
        tests = [
            pc.field(name).isin(pa.array(values, types.field(name).type)) for name, values in (where or {}).items()
        ]
        scan = self._dataset.scanner(columns, filter=reduce(and_, tests) if tests else None)
        return scan.to_table() if limit is None else scan.head(limit)


class FolderTables(Tables):
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._handles: dict[str, Any] = {}  # kept, so that an append need not read the whole log again

    def open(self, name: str) -> Table | None:
        delta = self._latest(name)
        return None if delta is None else _FolderTable(delta, self._folder / name)

    def append(self, name: str, rows: pa.Table) -> None:
        from deltalake import write_deltalake
        from deltalake.exceptions import DeltaError

        try:
            write_deltalake(self._latest(name) or (self._folder / name).as_uri(), rows, mode="append")
        except DeltaError as error:
            raise DqError(f"{self._folder / name} could not be written: {error}") from error

    def _latest(self, name: str) -> Any:
        from deltalake import DeltaTable

        if name in self._handles:
            self._handles[name].update_incremental()
        elif any((self._folder / name / "_delta_log").glob("[0-9]*.json")):
            self._handles[name] = DeltaTable((self._folder / name).as_uri())
        return self._handles.get(name)


class _EngineTable(Table):
    frame: "DataFrame"

    def __init__(self, frame: "DataFrame") -> None:
        self.frame = frame

    def read(self, columns: list[str] | None = None, where: Where | None = None, limit: int | None = None) -> pa.Table:
        from dq.engine.columns import column

        frame = self.frame
        for name, values in (where or {}).items():
            frame = frame.where(column(name).isin(pa.array(values).to_pylist()))
        frame = frame.select(*map(column, columns or frame.columns))
        return (frame if limit is None else frame.limit(limit)).toArrow()


class EngineTables(Tables):
    def __init__(self, location: Location, spark: "SparkSession") -> None:
        self._location, self._spark = location, spark
        self._found: set[str] = set()  # a table never goes away, and asking is slow

    def open(self, name: str) -> Table | None:
        if name not in self._found and not self._location.exists(self._spark, name):
            return None
        self._found.add(name)
        # Only the grouping is overwritten, and read several times as one state.
        version = self._location.version(self._spark, name) if name == GROUPING else None
        return _EngineTable(self._location.read(self._spark, name, version))

    def append(self, name: str, rows: pa.Table) -> None:
        from dq.engine.columns import spark_schema

        self._location.write(self._spark.createDataFrame(rows, spark_schema(rows.schema)).coalesce(1), name, "append")
