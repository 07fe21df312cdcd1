"""A table's profile as lazy DataFrames."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import numpy as np
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from dq.engine.exchange import Batches, enlarged
from dq.engine.scratch import Scratch
from dq.errors import InputError, did_you_mean
from dq.files.columns import distinct_names, find_column
from dq.profiling import figures
from dq.profiling.figures import Phrasing

_COUNTS = "position int, figure string, words int, key string, rows long"


def profile(
    rows: DataFrame,
    columns: Sequence[str] = (),
    *,
    text: str | None = None,
    category: str | None = None,
    rules: Sequence[Path] = (),
    words: int = Phrasing.words,
    delimiters: str = Phrasing.delimiters,
    place: str = "The table",
) -> "Profile":
    """Profile `columns` (by default all), in all rows or in those whose `text` column parses as `category`."""
    phrasing = Phrasing(words, delimiters)
    names = distinct_names(rows.columns)
    chosen = list(dict.fromkeys(find_column(name, names, place) for name in columns)) or names
    if text is None and (category is not None or rules):
        if len(names) > 1:
            raise InputError("Categories come from a description. Name its column with --text.")
        text = names[0]
    if text is None:
        return Profile(rows.toDF(*names), chosen, phrasing)
    described = _with_category(
        rows.toDF(*_numbered(names)), names.index(find_column(text, names, place)), rules, category
    )
    names = distinct_names([*names, "parsed category"])
    return Profile(described.toDF(*names), chosen, phrasing, category_column=names[-1])


class Profile:
    def __init__(
        self, rows: DataFrame, columns: Sequence[str], phrasing: Phrasing, category_column: str | None = None
    ) -> None:
        self.rows, self.columns, self.phrasing, self.category_column = rows, list(columns), phrasing, category_column
        self.names: list[str] = rows.columns
        # By position, no name needs quoting on its way to a kernel.
        self.numbered = rows.toDF(*_numbered(self.names))

    def saved(self, scratch: Scratch) -> "Profile":
        """The same profile with its categories written to scratch space, so that each action need not parse again."""
        if self.category_column is None:
            return self
        return Profile(scratch.save(self.numbered).toDF(*self.names), self.columns, self.phrasing, self.category_column)

    def stats(self) -> DataFrame:
        """One row a column. `duplicated` counts the rows whose value is also in another row."""
        counts = self.counts({name: ["empty", "prose", "value"] for name in self.columns})
        read = counts.mapInArrow(
            lambda batches: map(figures.with_readings, enlarged(batches)),
            f"{_COUNTS}, number double, month_first string, day_first string",
        )
        return self._named(_quick_stats(read))

    def values(self, *columns: str) -> DataFrame:
        return self._frequencies("value", columns)

    def lengths(self, *columns: str) -> DataFrame:
        return self._frequencies("length", columns).withColumn("length", F.col("length").cast("int"))

    def patterns(self, *columns: str) -> DataFrame:
        """`M8x20` has the pattern `A9a99`."""
        return self._frequencies("pattern", columns)

    def shapes(self, *columns: str) -> DataFrame:
        """`M8x20` has the shape `A9A9`."""
        return self._frequencies("shape", columns)

    def phrases(self, *columns: str) -> DataFrame:
        """In upper case, with the number of rows that hold each."""
        counts = self.counts({name: ["phrase"] for name in columns or self.columns})
        return self._named(counts.select("position", "words", F.col("key").alias("phrase"), "rows"))

    def rows_behind(self, column: str, figure: str, key: str | int = "") -> DataFrame:
        """All rows that a figure counts: `("id", "duplicated")`, `("text", "empty")`, `("text", "phrase", "HEX")`."""
        position, phrasing = self.position(column), self.phrasing
        known = ("unique", "duplicated", *figures.FIGURES)
        if figure not in known:
            raise InputError(f'A profile has no figure "{figure}". {did_you_mean(figure, known)}')
        by_count = figure in ("unique", "duplicated")
        wanted = "" if by_count else str(key).upper() if figure == "phrase" else str(key)

        def keep(batches: Batches) -> Batches:
            for batch in batches:
                found = figures.Values(batch.column(position), phrasing).having(
                    "filled" if by_count else figure, [wanted]
                )
                yield batch.take(found.get(wanted, np.zeros(0, np.int64)))

        kept = self.numbered.mapInArrow(keep, self.numbered.schema)
        if by_count:
            value = self.numbered.columns[position]
            times = self.numbered.groupBy(value).count()
            values = times.where(F.col("count") == 1 if figure == "unique" else F.col("count") > 1).select(value)
            kept = kept.join(values, value, "left_semi").select(*self.numbered.columns)
        return kept.toDF(*self.names)

    def counts(self, asked: Mapping[str, Collection[str]]) -> DataFrame:
        """The rows that have each key, for the figures asked of each column: one pass and one shuffle."""
        by_position, phrasing = {self.position(name): kinds for name, kinds in asked.items()}, self.phrasing

        def count(batches: Batches) -> Batches:
            for batch in enlarged(batches):
                yield from figures.count(batch, by_position, phrasing)

        partial = self.numbered.mapInArrow(count, _COUNTS)
        return partial.groupBy("position", "figure", "words", "key").agg(F.sum("rows").alias("rows"))

    def position(self, column: str) -> int:
        return self.names.index(find_column(column, self.names, "The table"))

    def _frequencies(self, figure: str, columns: Sequence[str]) -> DataFrame:
        counts = self.counts({name: [figure] for name in columns or self.columns})
        return self._named(counts.select("position", F.col("key").alias(figure), "rows"))

    def _named(self, frame: DataFrame) -> DataFrame:
        name = F.element_at(F.array(*map(F.lit, self.names)), F.col("position") + 1)
        return frame.select(name.alias("column"), *frame.columns[1:])


def _numbered(names: Sequence[str]) -> list[str]:
    return [f"column_{position}" for position in range(len(names))]


def _with_category(rows: DataFrame, text: int, rules: Sequence[Path], only: str | None) -> DataFrame:
    from dq.parsing.parser import load_parser

    parser = load_parser(rules)
    known = list(parser.rulebook.categories)
    if only is not None and only.strip().upper() not in known:
        raise InputError(f'No rule gives the category "{only}". {did_you_mean(only, known)}')

    def classify(batches: Batches) -> Batches:
        for batch in batches:
            categories = parser.parse(figures.texts_of(batch.column(text)))["category"]
            yield batch.append_column("category", categories.combine_chunks())

    classified = rows.mapInArrow(classify, rows.withColumn("category", F.lit(None).cast("string")).schema)
    return classified if only is None else classified.where(F.col("category") == only.strip().upper())


def _quick_stats(counts: DataFrame) -> DataFrame:
    figure, key, rows = F.col("figure"), F.col("key"), F.col("rows")
    is_value = figure == "value"

    def total(condition: Column, each: Column = rows) -> Column:
        return F.sum(F.when(condition, each).otherwise(0)).cast("long")

    def ends(name: str, order: Column) -> list[Column]:
        """Ties go by the text, so the answer is repeatable."""
        pair = F.when(is_value & order.isNotNull(), F.struct(order.alias("order"), key))
        return [F.min(pair).alias(f"min_{name}"), F.max(pair).alias(f"max_{name}")]

    totals = counts.groupBy("position").agg(
        total(is_value).alias("filled"),
        total(figure == "empty").alias("empty"),
        total(is_value, F.lit(1)).alias("distinct"),
        total(is_value & (rows > 1)).alias("duplicated"),
        total(figure == "prose").alias("prose"),
        total(F.col("number").isNotNull()).alias("numbers"),
        total(F.col("month_first").isNotNull()).alias("dates"),
        total(key.rlike("^(1[3-9]|[23][0-9])[-/]")).alias("only_day_first"),
        total(key.rlike("^[0-9][0-9]?[-/](1[3-9]|[23][0-9])[-/]")).alias("only_month_first"),
        *ends("text", key),
        *ends("length", F.length(key)),
        *(end for reading in ("number", "month_first", "day_first") for end in ends(reading, F.col(reading))),
    )
    mostly_numbers, mostly_dates = (F.col(kind) * 2 > F.col("filled") for kind in ("numbers", "dates"))

    def extreme(end: str) -> Column:
        return (
            F.when(mostly_numbers, F.col(f"{end}_number.key"))
            .when(mostly_dates & (F.col("only_day_first") > F.col("only_month_first")), F.col(f"{end}_day_first.key"))
            .when(mostly_dates, F.col(f"{end}_month_first.key"))
            .otherwise(F.col(f"{end}_text.key"))
            .alias(end)
        )

    kind = F.when(mostly_numbers, "number").when(mostly_dates, "date")
    return totals.select(
        "position",
        kind.when(F.col("prose") * 5 > F.col("filled"), "words").otherwise("text").alias("kind"),
        "filled",
        "empty",
        "distinct",
        (F.col("filled") - F.col("duplicated")).alias("unique"),
        "duplicated",
        extreme("min"),
        extreme("max"),
        F.col("min_length.order").alias("min_length"),
        F.col("max_length.order").alias("max_length"),
        F.col("min_length.key").alias("shortest"),
        F.col("max_length.key").alias("longest"),
    )
