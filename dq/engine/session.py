"""The Spark session to use: the caller's if there is one, else a local one of our own."""

import os
import signal
import sys
import threading
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from dq.errors import InputError, SetupError, missing_extra, needs_extra

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

ENGINES = ("spark", "sail")

_ours: list["SparkSession"] = []


def session(engine: str | None = None, rows: int | None = None) -> "SparkSession":
    """An active session, spark-submit or SPARK_REMOTE wins over `engine`, which wins over DQ_ENGINE.

    `rows` is about how many a store operation will handle, if that is all the session is for.
    """
    engine = engine or os.environ.get("DQ_ENGINE") or "spark"
    if engine not in ENGINES:
        raise InputError(f'The engine "{engine}" is unknown. Use spark or sail.')
    with needs_extra(engine):
        from pyspark.sql import SparkSession

    if active := SparkSession.getActiveSession() or next(iter(_ours), None):
        return active
    if os.environ.get("SPARK_REMOTE") or os.environ.get("DATABRICKS_RUNTIME_VERSION"):
        return SparkSession.builder.getOrCreate()
    if os.environ.get("PYSPARK_GATEWAY_PORT"):
        return _submitted()
    with needs_extra(engine):
        if engine == "sail":
            from dq.engine.local_sail import start
        else:
            from dq.engine.local_spark import start
    on_interrupt = signal.getsignal(signal.SIGINT)
    _ours.append(start(cores(), rows))
    # Both engines take Ctrl-C over as they start: Sail to stop its server, which its client then waits for.
    is_own = callable(on_interrupt) and on_interrupt is not signal.default_int_handler
    if is_own and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, on_interrupt)
    return _ours[0]


def installed(engine: str | None) -> str | None:
    """The engine, if its extra is there. Otherwise the first import of pyspark would ask for the wrong one."""
    if engine == "sail" and not find_spec("pysail"):
        raise missing_extra("sail", ModuleNotFoundError(name="pysail"))
    return engine


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def is_our_sail(spark: "SparkSession") -> bool:
    return spark in _ours and "connect" in type(spark).__module__


def given_session() -> bool:
    """Whether `session` would give one that dq did not start. This starts nothing, and needs no pyspark."""
    if os.environ.get("SPARK_REMOTE") or os.environ.get("DATABRICKS_RUNTIME_VERSION"):
        return True
    if os.environ.get("PYSPARK_GATEWAY_PORT"):
        return True
    active = "pyspark.sql" in sys.modules and sys.modules["pyspark.sql"].SparkSession.getActiveSession()
    return bool(active) and active not in _ours


def shares_our_disk(spark: "SparkSession") -> bool:
    """Whether the session's tasks run on this machine."""
    from pyspark.sql.utils import is_remote

    if spark in _ours:
        return True
    on_platform = is_remote() or os.environ.get("DATABRICKS_RUNTIME_VERSION")
    return not on_platform and (spark.conf.get("spark.master", "") or "").split("[")[0] == "local"


def _submitted() -> "SparkSession":
    """Under spark-submit, Delta is switched on unless the submitter has configured it some other way."""
    from pyspark import SparkConf, SparkContext
    from pyspark.sql import SparkSession

    from dq.engine.local_spark import DELTA

    if not Path(__file__).is_file():
        raise SetupError("dq cannot find its rule packs inside an archive. Drop --py-files, and install it with pip.")
    SparkContext._ensure_initialized()
    submitted = SparkConf()
    defaults = {"spark.databricks.delta.snapshotPartitions": "1", "spark.log.level": "ERROR"}
    # Without Delta's JARs its settings would break even the jobs that write no table.
    classes = SparkContext._jvm.Thread.currentThread().getContextClassLoader()  # type: ignore[union-attr]
    if classes.getResource(DELTA["spark.sql.extensions"].replace(".", "/") + ".class"):
        defaults |= DELTA
    return SparkSession.builder.config(
        map={k: v for k, v in defaults.items() if not submitted.contains(k)}
    ).getOrCreate()
