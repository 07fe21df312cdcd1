"""The public tables, derived from every reading so far in such a way that each invoice counts once."""

from dataclasses import dataclass

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from dq.invoices.readings import READ, REFUSED

COUNTED, REPEAT, CONFLICT = "counted", "repeat", "conflict"


@dataclass(frozen=True)
class Ledger:
    documents: DataFrame
    lines: DataFrame
    issues: DataFrame


def latest_readings(readings: DataFrame) -> DataFrame:
    """The newest reading of each distinct file."""
    newest_first = Window.partitionBy("sha256").orderBy(F.desc("loaded_at"), "document")
    numbered = readings.where(F.col("outcome") == READ).withColumn("age", F.row_number().over(newest_first))
    return numbered.where(F.col("age") == 1).drop("age")


def ledger_of(readings: DataFrame) -> Ledger:
    documents = _with_standing(latest_readings(readings)).unionByName(
        _still_refused(readings), allowMissingColumns=True
    )
    named = ("invoice_no", "document")
    counted = documents.where(F.col("status") == COUNTED)
    own_issues = documents.where(F.col("status").isin(COUNTED, REFUSED)).select(*named, F.explode("issues").alias("it"))
    return Ledger(
        documents.select(
            *named,
            *("folder", "status", F.size("lines").alias("lines"), "to_check"),
            *("lines_total", "printed_total", "totals_agree", "loaded_at"),
        ),
        counted.select(*named, F.explode("lines").alias("it")).select(*named, "it.*"),
        own_issues.select(*named, "it.*").unionByName(_repeat_issues(documents), allowMissingColumns=True),
    )


def _with_standing(readings: DataFrame) -> DataFrame:
    """Of several copies of one invoice, the best read counts. With no number, the amounts identify an invoice."""
    best_first = Window.partitionBy(F.coalesce("invoice_no", "content")).orderBy(
        F.desc("totals_agree"), "to_check", "loaded_at", "sha256"
    )
    ranked = readings.withColumns(
        {
            "rank": F.row_number().over(best_first),
            "best": F.first("document").over(best_first),
            "best_total": F.first("lines_total").over(best_first),
        }
    )
    # Two documents that each add up, to different totals, are no copies: one number is wrong, or was used twice.
    differs = F.col("totals_agree") & (F.col("lines_total") != F.col("best_total"))
    return ranked.withColumn("status", F.when(F.col("rank") == 1, COUNTED).when(differs, CONFLICT).otherwise(REPEAT))


def _still_refused(readings: DataFrame) -> DataFrame:
    """Refused files are tried again on every load, so only each folder's last load says which still fail."""
    dated = readings.withColumn("last_load", F.max("loaded_at").over(Window.partitionBy("folder")))
    refused = dated.where((F.col("outcome") == REFUSED) & (F.col("loaded_at") == F.col("last_load")))
    return refused.drop("last_load").withColumn("status", F.lit(REFUSED))


def _repeat_issues(documents: DataFrame) -> DataFrame:
    def issues(frame: DataFrame, kind: str, status: str, words: str, other: Column) -> DataFrame:
        values = {"kind": F.lit(kind), "status": F.lit(status), "message": F.concat(F.lit(words), other, F.lit("."))}
        return frame.select("invoice_no", "document", *(value.alias(name) for name, value in values.items()))

    def having(status: str) -> DataFrame:
        return documents.where(F.col("status") == status)

    best, twin = F.col("best"), F.col("twin")
    twins = having(COUNTED).withColumn("twin", F.min("document").over(Window.partitionBy("content")))
    twins = twins.where(twin != F.col("document"))
    return (
        issues(having(REPEAT), "repeated_invoice", "repaired", "Left out, as a copy of ", best)
        .union(issues(having(CONFLICT), "number_taken", "error", "Left out: another total has this number in ", best))
        .union(issues(twins, "possible_repeat", "check", "Counted, though all its amounts are those of ", twin))
    )
