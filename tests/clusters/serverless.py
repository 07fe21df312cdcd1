"""A Spark Connect client under the limits of Databricks serverless, in a process of its own.

It runs functions sent by the tests: the test process may hold a classic session, and one process cannot have both.
"""

import json
import os
import pickle
import runpy
import sys
from types import SimpleNamespace

from pyspark.sql import SparkSession
from pyspark.sql.connect.catalog import Catalog
from pyspark.sql.connect.conf import RuntimeConf
from pyspark.sql.connect.dataframe import DataFrame

REFUSED = {
    DataFrame: ["cache", "persist", "unpersist", "checkpoint", "localCheckpoint", "createGlobalTempView"],
    Catalog: ["cacheTable", "uncacheTable", "clearCache", "refreshTable", "refreshByPath"],
    RuntimeConf: ["set"],
}


def connect(variables):
    os.environ.update(variables)
    SparkSession.builder.getOrCreate()
    for owner, names in REFUSED.items():
        for name in names:
            setattr(owner, name, _refusal(name))


def call(pickled):
    return pickle.loads(pickled)()


def _refusal(name):
    def refuse(*_, **__):
        raise AssertionError(f"Serverless refuses {name}.")

    return refuse


def run_notebook(path, **given):
    """The first rows of each table that the notebook displays, and the value that it exits with."""
    widgets, outcome = {}, SimpleNamespace(shown=[], value=None)

    def display(frame):
        rows = frame.limit(1000).toArrow().to_pylist() if isinstance(frame, DataFrame) else frame.to_dict("records")
        outcome.shown.append(rows)

    dbutils = SimpleNamespace(
        widgets=SimpleNamespace(
            text=lambda name, value, _: widgets.update({name: given.pop(name, value)}), get=widgets.__getitem__
        ),
        notebook=SimpleNamespace(exit=lambda value: setattr(outcome, "value", json.loads(value))),
    )
    runtime = SimpleNamespace(spark=SparkSession.active(), dbutils=dbutils, display=display)
    sys.modules["databricks.sdk.runtime"] = runtime
    runpy.run_path(str(path))
    assert not given, f"The notebook has no widget called {', '.join(given)}."
    return outcome
