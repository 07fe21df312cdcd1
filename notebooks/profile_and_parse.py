# Databricks notebook source
# MAGIC %md
# MAGIC # Profile and parse
# MAGIC See what a table of descriptions holds, then give each row a category and attributes.
# MAGIC Install dq's wheel first, with no extra: add it to the notebook's environment or the cluster's libraries.

# COMMAND ----------

from databricks.sdk.runtime import dbutils, display, spark

from dq.parsing.frames import parse
from dq.profiling.profile import profile

dbutils.widgets.text("table", "", "Input table")
dbutils.widgets.text("text", "description", "Description column")
dbutils.widgets.text("output", "", "New table for the parsed rows (optional)")

# COMMAND ----------

items, text = spark.read.table(dbutils.widgets.get("table")), dbutils.widgets.get("text")
found = profile(items)
display(found.stats())

# COMMAND ----------

# MAGIC %md
# MAGIC The commonest phrases show the abbreviations and categories that the rules need to know.

# COMMAND ----------

display(found.phrases(text).orderBy("rows", ascending=False).limit(50))

# COMMAND ----------

parsed = parse(items, text)
display(parsed.groupBy("category").count().orderBy("count", ascending=False))

# COMMAND ----------

# MAGIC %md
# MAGIC `remaining` holds the words that no rule read. To read them, pass a pack of your own as `rules=[...]`.

# COMMAND ----------

display(parsed.where("remaining IS NOT NULL").groupBy("remaining").count().orderBy("count", ascending=False).limit(50))

# COMMAND ----------

if output := dbutils.widgets.get("output"):
    # Column mapping lets a name hold spaces.
    parsed.write.format("delta").option("delta.columnMapping.mode", "name").saveAsTable(output)
