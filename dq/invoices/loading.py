"""A folder of invoices on Spark, one document a task, into Delta tables."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import fields
from datetime import UTC, datetime
from decimal import Decimal
from hashlib import sha256
from pathlib import Path

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from dq.engine.columns import spark_schema
from dq.engine.session import shares_our_disk
from dq.errors import InputError
from dq.files.limits import MEGABYTE
from dq.files.options import DEFAULTS, ReadOptions
from dq.invoices.corrections import Corrections, read_corrections
from dq.invoices.layout import DEFAULT_LAYOUT, Layout, load_layout
from dq.invoices.ledger import Ledger, latest_readings, ledger_of
from dq.invoices.limits import MAX_MEGABYTES
from dq.invoices.readings import READING_SCHEMA, DocumentReader
from dq.invoices.tables import References, Table, load_references
from dq.store.location import Location

_READINGS = "invoice_readings"
_FORMAT_VERSION = 1

Batches = Iterator[pa.RecordBatch]


def load_invoices(
    spark: SparkSession,
    folder: str | Path,
    products: Table,
    contracts: Table,
    store: str | Path,
    *,
    layout: str | Path | Layout = DEFAULT_LAYOUT,
    corrections: Sequence[str | Path] = (),
    tolerance_pct: Decimal | float | None = None,
    options: ReadOptions = DEFAULTS,
) -> Ledger:
    """Add a folder's invoices to `store`, and return its tables invoice_documents, invoice_lines and invoice_issues.

    Readings are only ever appended, in one commit. The three tables are derived from them, so a load that is cut
    short is completed by the next.
    """
    source, location = folder_address(folder), Location.of(store)
    tables = [table.toArrow() if hasattr(table, "sparkSession") else table for table in (products, contracts)]
    references = load_references(tables[0], tables[1], load_layout(layout, tolerance_pct), options)
    edits = [read_corrections(path, options) for path in corrections]
    settings = _settings_digest(references, options)
    reader = DocumentReader(references, options, edits, _already_read(spark, location, settings, edits))
    if ":" not in source and shares_our_disk(spark):
        not_documents = [location.address, products, contracts, layout, *corrections]
        readings = _read_local(spark, _files_below(Path(source), not_documents), reader)
    else:
        readings = _read_through_spark(spark, source, reader)
    stamps = {"folder": source, "settings": settings, "loaded_at": datetime.now(UTC), "format_version": _FORMAT_VERSION}
    location.write(readings.withColumns({name: F.lit(value) for name, value in stamps.items()}), _READINGS, "append")

    ledger, names = ledger_of(location.read(spark, _READINGS)), [field.name for field in fields(Ledger)]
    for name in names:
        location.write(getattr(ledger, name), f"invoice_{name}", "overwrite")
    return Ledger(*(location.read(spark, f"invoice_{name}") for name in names))


def folder_address(folder: str | Path) -> str:
    return str(folder).rstrip("/") if ":/" in str(folder) else str(Path(folder).expanduser().resolve())


def _settings_digest(references: References, options: ReadOptions) -> str:
    settings = (references.layout.model_dump_json(), references.products.entries, references.contracts.entries, options)
    return sha256(repr(settings).encode()).hexdigest()


def _already_read(spark: SparkSession, location: Location, settings: str, edits: list[Corrections]) -> frozenset[str]:
    """Files that would read as before. A corrected one is read again only with corrections, or they would be lost."""
    if not location.exists(spark, _READINGS):
        return frozenset()
    known = latest_readings(location.read(spark, _READINGS)).select("sha256", "fingerprint", "settings", "corrected")
    edited = {document for workbook in edits for document in workbook.documents}
    return frozenset(
        row.sha256
        for row in known.collect()
        if row.fingerprint not in edited and (row.corrected or row.settings == settings)
    )


def _files_below(folder: Path, not_documents: list[object]) -> list[Path]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. `dq invoice` checks a single file.")
    skipped = {Path(path).expanduser().resolve() for path in not_documents if isinstance(path, str | Path)}
    files = []
    for parent, folders, names in os.walk(folder):
        paths = {name: Path(parent, name) for name in [*folders, *names] if not name.startswith((".", "~$"))}
        wanted = {name for name, path in paths.items() if path not in skipped and not (path / "_delta_log").is_dir()}
        folders[:] = wanted.intersection(folders)
        files += [paths[name] for name in wanted.intersection(names) if paths[name].is_file()]
    if not files:
        raise InputError(f"{folder} holds no documents.")
    return sorted(files)


def _read_local(spark: SparkSession, files: list[Path], reader: DocumentReader) -> DataFrame:
    sizes = [file.stat().st_size for file in files]

    def task(batches: Batches) -> Batches:
        for batch in batches:
            for index in batch["id"].to_pylist():
                yield reader.read(str(files[index]), files[index], sizes[index])

    return spark.range(len(files), numPartitions=len(files)).mapInArrow(task, spark_schema(READING_SCHEMA))


def _read_through_spark(spark: SparkSession, folder: str, reader: DocumentReader) -> DataFrame:
    """For a URI or a cluster, where only Spark can reach the files."""
    files = spark.read.format("binaryFile").option("recursiveFileLookup", "true").load(folder)
    if not (count := files.select("path").count()):
        raise InputError(f"{folder} holds no documents.")
    fits = F.col("length") <= MAX_MEGABYTES * MEGABYTE
    too_large = files.where(~fits).select("path", "length", F.lit(b"").alias("content"))
    documents = files.where(fits).select("path", "length", "content").union(too_large)

    def task(batches: Batches) -> Batches:
        for batch in batches:
            for name, size, content in zip(*batch.columns, strict=True):
                with tempfile.TemporaryDirectory(prefix="dq-invoice-") as scratch:
                    copy = Path(scratch, Path(name.as_py()).name)
                    copy.write_bytes(content.as_py())
                    yield reader.read(name.as_py(), copy, size.as_py())

    return documents.repartition(count, "path").mapInArrow(task, spark_schema(READING_SCHEMA))
