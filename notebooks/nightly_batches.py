# Databricks notebook source
# MAGIC %md
# MAGIC # Nightly batches
# MAGIC Add each source's latest rows to the store. Only new and changed rows are matched, and master ids stay.
# MAGIC `conf/databricks.yml` runs this notebook on a schedule.

# COMMAND ----------

import json

from databricks.sdk.runtime import dbutils, display, spark

import dq

dbutils.widgets.text("inputs", "", "Tables or files, one for each source")
dbutils.widgets.text("store", "", "Store (catalog.schema)")
dbutils.widgets.text("id", "id", "Id column")
dbutils.widgets.text("match", "description", "Columns to match on")

# COMMAND ----------

inputs, match = ([item.strip() for item in dbutils.widgets.get(name).split(",")] for name in ("inputs", "match"))
store = dq.Store(dbutils.widgets.get("store"), spark)
summary = dq.run(inputs, store, id=dbutils.widgets.get("id"), match=match)
print(summary.counts, *summary.notes, sep="\n")

# COMMAND ----------

# MAGIC %md
# MAGIC What this batch added, changed and dropped. `dq.rollback(store)` takes it back.

# COMMAND ----------

display(dq.changes(store))

# COMMAND ----------

display(dq.history(store))

# COMMAND ----------

dbutils.notebook.exit(json.dumps(summary.counts))
