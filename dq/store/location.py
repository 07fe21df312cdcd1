"""Where a set of Delta tables lives: a folder, a URI or a catalog's schema."""

import atexit
import re
import shutil
import tempfile
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal
from urllib.parse import quote, urlparse
from urllib.request import url2pathname

from dq.engine.faults import is_conflict, setup_explained
from dq.engine.session import is_our_sail
from dq.errors import InputError
from dq.files.locations import is_local

if TYPE_CHECKING:
    import pyarrow as pa
    from pyspark.sql import DataFrame, SparkSession

_PAUSES = (0.5, 2, 5)
_NEEDS_MAPPING = re.compile(r"[ ,;{}()\n\t=]")
_NO_TABLE = re.compile(
    "PATH_NOT_FOUND|PATH_DOES_NOT_EXIST|MISSING_DELTA_TABLE|TABLE_NOT_FOUND|No commit files|not found"
)


@dataclass(frozen=True)
class Location:
    kind: Literal["folder", "uri", "catalog"]
    address: str

    @classmethod
    def of(cls, given: str | Path) -> "Location":
        if str(given).startswith("file:"):
            given = Path(url2pathname(urlparse(str(given)).path))
        if not is_local(given):
            return cls("uri" if ":" in str(given) else "catalog", str(given).rstrip("/"))
        folder = Path(given).expanduser().resolve()
        if folder.is_file():
            raise InputError(f"{given} is a file, and a store is a folder.")
        return cls("folder", str(folder))

    def __str__(self) -> str:
        return self.address

    def table(self, name: str) -> str:
        return f"{self.address}{'.' if self.kind == 'catalog' else '/'}{name}"

    @setup_explained()
    def exists(self, spark: "SparkSession", name: str) -> bool:
        from pyspark.errors import AnalysisException

        if self.kind == "catalog":
            return spark.catalog.tableExists(self.table(name))
        try:
            return bool(self.read(spark, name).columns)
        except AnalysisException as error:
            if _NO_TABLE.search(str(error)):
                return False
            raise

    def read(self, spark: "SparkSession", name: str, version: int | None = None) -> "DataFrame":
        reader = spark.read if version is None else spark.read.option("versionAsOf", version)
        if self.kind == "catalog":
            return reader.table(self.table(name))
        return reader.format("delta").load(self._path(spark, name))

    def version(self, spark: "SparkSession", name: str) -> int | None:
        """A table's latest version, or None on Sail, which cannot tell."""
        from pyspark.errors import PySparkException

        table = self.table(name) if self.kind == "catalog" else "delta.`{}`".format(self.table(name).replace("`", "``"))
        try:
            return spark.sql(f"DESCRIBE HISTORY {table} LIMIT 1").select("version").collect()[0][0]
        except PySparkException:
            return None

    def read_files(self, spark: "SparkSession", files: list[str], schema: "pa.Schema") -> "DataFrame":
        """Some Parquet files inside a folder."""
        from dq.engine.columns import spark_schema

        paths = [self._path(spark, str(Path(file).relative_to(self.address))) for file in files]
        patterns = [re.sub(r"[][{}*?\\]", r"\\\g<0>", Path(path).as_posix()) for path in paths]
        return spark.read.schema(spark_schema(schema)).parquet(*patterns)

    def write(
        self, frame: "DataFrame", name: str, mode: Literal["append", "overwrite", "error"], any_names: bool = False
    ) -> None:
        """As `write_once`, and again if another writer's commit got in the way."""
        for seconds in _PAUSES:
            try:
                return self.write_once(frame, name, mode, any_names)
            except Exception as error:
                if not is_conflict(error):
                    raise
            time.sleep(seconds)
        return self.write_once(frame, name, mode, any_names)

    def write_once(
        self, frame: "DataFrame", name: str, mode: Literal["append", "overwrite", "error"], any_names: bool = False
    ) -> None:
        """One atomic commit; new columns are welcome. A table must allow `any_names` from its first write on."""
        writer = frame.write.format("delta").mode(mode)
        writer = writer.option("mergeSchema" if mode == "append" else "overwriteSchema", "true")
        # Statistics on every column of a wide table of text cost more than they save.
        writer = writer.option("delta.dataSkippingNumIndexedCols", "3")
        if any_names or any(_NEEDS_MAPPING.search(column) for column in frame.columns):
            writer = writer.option("delta.columnMapping.mode", "name")
        if self.kind != "catalog":
            writer.save(self._path(frame.sparkSession, name))
            return
        if not frame.sparkSession.catalog.databaseExists(self.address):
            frame.sparkSession.sql(f"CREATE SCHEMA IF NOT EXISTS {self.address}")
        writer.saveAsTable(self.table(name))

    def reached_by(self, spark: "SparkSession") -> "Location":
        """The same place, by an address that the engine gets right."""
        if self.kind == "folder" and is_our_sail(spark) and quote(self.address) != self.address:
            return Location("folder", str(_plain_alias(self.address)))
        return self

    def _path(self, spark: "SparkSession", name: str) -> str:
        return self.reached_by(spark).table(name)


@cache
def _plain_alias(folder: str) -> Path:
    """Sail 0.7 writes to the wrong place when a path has a space or any other character that a URL would escape."""
    usual = tempfile.gettempdir()
    links = Path(tempfile.mkdtemp(prefix="dq-alias-", dir=usual if quote(usual) == usual else "/tmp"))
    atexit.register(shutil.rmtree, links, ignore_errors=True)
    Path(folder).mkdir(parents=True, exist_ok=True)
    (links / "store").symlink_to(folder)
    return links / "store"
