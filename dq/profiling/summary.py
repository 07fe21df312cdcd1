"""The part of a profile that people read. Its size depends on the columns, never on the rows."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from dq.engine.exchange import enlarged
from dq.profiling import figures
from dq.profiling.profile import Profile

DETAILED_COLUMNS = 50
_CONTEXT_COLUMNS = 8
_MOST_LENGTHS = 300
_EXTREMES = ("min", "max", "shortest", "longest")


@dataclass
class ColumnSummary:
    name: str
    position: int
    stats: dict[str, Any]
    # The commonest (key, rows), by figure and the words in a phrase.
    top: dict[tuple[str, int], list[tuple[str, int]]] = field(default_factory=lambda: defaultdict(list))
    # Example rows by figure and key, under `example_columns`.
    examples: dict[tuple[str, str], list[list[str]]] = field(default_factory=lambda: defaultdict(list))
    example_columns: list[str] = field(default_factory=list)


@dataclass
class Summary:
    rows: int
    columns: list[ColumnSummary]
    categories: ColumnSummary | None
    words: int


def summarize(profile: Profile, top: int = 12, with_examples: bool = True) -> Summary:
    """Three Spark actions: the stats, the commonest keys, and example rows for both."""
    stats = {row["column"]: row.asDict() for row in profile.stats().collect()}
    if not stats:
        return Summary(0, [], None, profile.phrasing.words)
    columns = [ColumnSummary(name, profile.position(name), stats[name]) for name in profile.columns]
    detailed = {column.position: column for column in columns[:DETAILED_COLUMNS]}
    asked = {column.name: _figures_for(column) for column in detailed.values()}
    categories = None
    if name := profile.category_column:
        categories = detailed[profile.position(name)] = ColumnSummary(name, profile.position(name), {})
        asked[name] = ["value", "empty"]
    for row in _commonest(profile.counts(asked), top, categories.position if categories else -1).collect():
        detailed[row["position"]].top[row["figure"], row["words"]].append((row["key"], row["rows"]))
    for column in detailed.values():
        for counts in column.top.values():
            counts.sort(key=lambda counted: (-counted[1], counted[0]))
    if with_examples:
        _add_examples(profile, detailed)
    return Summary(columns[0].stats["filled"] + columns[0].stats["empty"], columns, categories, profile.phrasing.words)


def _figures_for(column: ColumnSummary) -> list[str]:
    repeats = ["value"] if column.stats["duplicated"] else []
    return ["length", "pattern", "shape", *repeats, *(["phrase"] if column.stats["kind"] == "words" else [])]


def _commonest(counts: DataFrame, top: int, category_position: int) -> DataFrame:
    figure, is_category = F.col("figure"), F.col("position") == category_position
    # A value or a long phrase that occurs once tells nothing, and most of them do.
    telling = counts.where((F.col("rows") > 1) | is_category | ((figure != "value") & (F.col("words") <= 1)))
    order = Window.partitionBy("position", "figure", "words").orderBy(F.desc("rows"), "key")
    ranked = telling.withColumn("rank", F.row_number().over(order)).where(F.col("rank") <= max(top, _MOST_LENGTHS))
    return ranked.where((F.col("rank") <= top) | (figure == "length") | is_category)


def _add_examples(profile: Profile, columns: dict[int, ColumnSummary]) -> None:
    context = range(min(len(profile.names), _CONTEXT_COLUMNS))
    wanted: dict[tuple[int, str], set[str]] = defaultdict(set)
    for position, column in columns.items():
        column.example_columns = [profile.names[index] for index in figures.shown_columns(position, context)]
        wanted[position, "empty"], wanted[position, "filled"] = {""}, {""}
        wanted[position, "value"] = {column.stats[end] for end in _EXTREMES if column.stats.get(end)}
        for (figure, _), counts in column.top.items():
            if figure != "length":
                wanted[position, figure] |= {key for key, _ in counts}
    phrasing = profile.phrasing

    def find(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in enlarged(batches):
            yield figures.examples(batch, wanted, context, phrasing)

    found = profile.numbered.mapInArrow(find, "position int, figure string, key string, lot long, cells array<string>")
    order = Window.partitionBy("position", "figure", "key").orderBy("lot")
    chosen = found.withColumn("rank", F.row_number().over(order)).where(F.col("rank") <= figures.EXAMPLES)
    for row in sorted(chosen.collect(), key=lambda row: row["cells"]):
        columns[row["position"]].examples[row["figure"], row["key"]].append(row["cells"])
