"""What a batch brought: rows that are new, changed or dropped since their source's last file."""

from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from dq.engine.columns import conformed, spark_schema
from dq.errors import InputError
from dq.matching.keys import matcher_from
from dq.parsing.parser import Parser
from dq.resolution.drafting import parser_for
from dq.resolution.schema import Layout
from dq.store import format as form
from dq.store.batch import incoming_schema
from dq.store.format import Header
from dq.store.store import Store, StoreLike, as_store

_CHANGE = pa.schema((name, pa.string()) for name in ("change", "source", "record_id", "field", "before", "after"))


def changes(store: StoreLike, operation: int | None = None) -> DataFrame:
    """A line for each new, dropped or deleted row, and each changed field or attribute. The last batch by default."""
    header = (store := as_store(store)).snapshot().header
    number = operation or max(header.last_batches().values(), default=header.operation)
    if not 1 <= number <= header.operation:
        raise InputError(f"{store} has operations 1 to {header.operation}. `dq history` lists them.")
    every = versions(store, header)
    before = header.model_copy(update={"operations": header.operations[: number - 1]})
    earlier, sent = every.where(F.col("operation") < number), every.where(F.col("operation") == number)
    is_batch = header.operations[number - 1].kind == "add"
    return changes_between(earlier, sent, before, matcher_from(header.key).description_column, is_batch)


def versions(store: Store, header: Header) -> DataFrame:
    """Every version of every row, with the number of the operation that brought it."""
    numbered = [(done.id, number) for number, done in enumerate(header.operations, start=1)]
    committed = store.spark.createDataFrame(numbered, "operation_id string, operation int")
    rows = store.location.read(store.spark, form.ROWS).join(F.broadcast(committed), "operation_id", "inner")
    return conformed(rows, incoming_schema(header.layout).append(pa.field("operation", pa.int32())))


def latest_of(rows: DataFrame) -> DataFrame:
    newest_first = Window.partitionBy("source", "record_id").orderBy(F.desc("operation"))
    return rows.withColumn("age", F.row_number().over(newest_first)).where(F.col("age") == 1).drop("age")


def changes_between(
    earlier: DataFrame, sent: DataFrame, before: Header, description: str | None, is_batch: bool
) -> DataFrame:
    """`before` has the layout that both frames are in, and the operations up to this one."""
    layout, identity = before.layout, ["source", "record_id"]
    old = latest_of(earlier).where(~F.col("deleted"))
    old = old.select(*identity, "operation", *[F.col(slot).alias(f"old_{slot}") for slot in layout.slots])
    # A row may stand twice in one file, word for word.
    new = sent.select(*identity, "deleted", *layout.slots).dropDuplicates(identity)
    last_batches = list(before.last_batches().items()) if is_batch else []
    resent = sent.sparkSession.createDataFrame(last_batches, "source string, last_batch int").join(
        sent, "source", "semi"
    )
    both = old.join(new, identity, "full").join(resent, "source", "left")
    differs = F.lit(False)
    for slot in layout.slots:
        differs |= ~F.col(slot).eqNullSafe(F.col(f"old_{slot}"))
    change = (
        F.when(F.col("deleted").isNull(), F.when(F.col("operation") >= F.col("last_batch"), "dropped"))
        .when(F.col("deleted"), "deleted")
        .when(F.col("operation").isNull(), "new")
        .when(differs, "changed")
    )
    found = both.withColumn("change", change).where(F.col("change").isNotNull())
    lines = _Lines(layout, description, parser_for(before.policy))
    return found.mapInArrow(lambda batches: lines(batches), spark_schema(_CHANGE)).orderBy(*_CHANGE.names[:4])


@dataclass(frozen=True)
class _Lines:
    layout: Layout
    description: str | None
    parser: Parser

    def __call__(self, batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            lines = []
            for row, old, new in zip(
                batch.to_pylist(), self._fields(batch, "old_"), self._fields(batch, ""), strict=True
            ):
                line = {name: row[name] for name in _CHANGE.names[:3]}
                if row["change"] == "changed":
                    differing = [name for name in old | new if old.get(name) != new.get(name)]
                    lines += [
                        line | {"field": n, "before": _shown(old.get(n)), "after": _shown(new.get(n))}
                        for n in differing
                    ]
                else:
                    whole = (
                        " | ".join(filter(None, (_shown(side[n]) for n in self.layout.names))) for side in (old, new)
                    )
                    lines.append(
                        line | {"before": next(whole) or None, "after": None if row["deleted"] else next(whole) or None}
                    )
            yield pa.RecordBatch.from_pylist(lines, _CHANGE)

    def _fields(self, batch: pa.RecordBatch, prefix: str) -> list[dict]:
        fields = pa.table({name: batch[prefix + self.layout.slot(name)] for name in self.layout.names}).to_pylist()
        if self.description:
            parsed = self.parser.parse(batch[prefix + self.layout.slot(self.description)])["attributes"].to_pylist()
            for row, attributes in zip(fields, parsed, strict=True):
                row.update((f"attributes.{name}", value) for name, value in attributes)
        return fields


def _shown(value: str | bytes | None) -> str | None:
    return f"({len(value):,} bytes)" if isinstance(value, bytes) else value
