"""Where a set of Delta tables lives: a folder, a URI or a catalog's schema."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal
from urllib.parse import urlparse
from urllib.request import url2pathname

from dq.errors import InputError
from dq.files.locations import is_local

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

_NEEDS_MAPPING = re.compile(r"[ ,;{}()\n\t=]")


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

    def exists(self, spark: "SparkSession", name: str) -> bool:
        from pyspark.errors import AnalysisException

        if self.kind == "catalog":
            return spark.catalog.tableExists(self.table(name))
        try:
            return bool(self.read(spark, name).columns)
        except AnalysisException as error:
            if re.search(
                r"PATH_NOT_FOUND|PATH_DOES_NOT_EXIST|MISSING_DELTA_TABLE|TABLE_NOT_FOUND|NOT_A_DELTA_TABLE|No commit files|not found",
                str(error),
            ):
                return False
            raise

    def read(self, spark: "SparkSession", name: str, version: int | None = None) -> "DataFrame":
        reader = spark.read if version is None else spark.read.option("versionAsOf", version)
        return (
            reader.table(self.table(name)) if self.kind == "catalog" else reader.format("delta").load(self.table(name))
        )

    def write(self, frame: "DataFrame", name: str, mode: Literal["append", "overwrite"]) -> None:
        """One atomic commit. New columns are welcome."""
        writer = frame.write.format("delta").mode(mode)
        writer = writer.option("mergeSchema" if mode == "append" else "overwriteSchema", "true")
        if any(_NEEDS_MAPPING.search(column) for column in frame.columns):
            writer = writer.option("delta.columnMapping.mode", "name")
        if self.kind == "catalog":
            frame.sparkSession.sql(f"CREATE SCHEMA IF NOT EXISTS {self.address}")
            writer.saveAsTable(self.table(name))
        else:
            writer.save(self.table(name))
