# Databricks notebook source
# MAGIC %md
# MAGIC # Deduplicate and review
# MAGIC Turn a table into `masters`, `children` and `review_queue`, and answer the queue's questions.
# MAGIC Install dq's wheel first, with no extra: add it to the notebook's environment or the cluster's libraries.

# COMMAND ----------

from databricks.sdk.runtime import dbutils, display, spark

import dq

dbutils.widgets.text("table", "", "Input table")
dbutils.widgets.text("store", "", "Store (catalog.schema)")
dbutils.widgets.text("id", "id", "Id column")
dbutils.widgets.text("match", "description", "Columns to match on")
dbutils.widgets.text("accept", "", "Ids that are their first candidate")
dbutils.widgets.text("keep", "", "Ids that are none of their candidates")


def listed(widget: str) -> list[str]:
    return [item.strip() for item in dbutils.widgets.get(widget).split(",") if item.strip()]


# COMMAND ----------

store = dq.Store(dbutils.widgets.get("store"), spark)
summary = dq.run(dbutils.widgets.get("table"), store, id=dbutils.widgets.get("id"), match=listed("match"))
print(summary.counts, *summary.notes, sep="\n")

# COMMAND ----------

display(store.masters.orderBy("size", ascending=False))

# COMMAND ----------

display(store.children.orderBy("score"))

# COMMAND ----------

# MAGIC %md
# MAGIC ## Review
# MAGIC Each line is a candidate for a row that dq was unsure of. Put ids in the widgets `accept` and `keep`,
# MAGIC with commas between, and run the cells below. Decisions outlast every later run.

# COMMAND ----------

display(store.review_queue.orderBy("source", "record_id", "rank"))

# COMMAND ----------

decided = [dq.accept(store, row) for row in listed("accept")] + [dq.keep(store, row) for row in listed("keep")]
if decided:
    print(dq.apply(store).counts)
    display(dq.decisions(store))
