"""Apache Spark in local mode: on loopback, authenticated, with no web UI, and with its log in a file."""

import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path

from pyspark import SparkConf, SparkContext
from pyspark.errors import PySparkRuntimeError
from pyspark.java_gateway import launch_gateway
from pyspark.sql import SparkSession

from dq.engine.class_archive import archive_options
from dq.engine.jars import delta_jars
from dq.engine.java import java
from dq.errors import SetupError

_ROWS_WORTH_OPTIMIZING = 300_000  # under this, the optimizing compiler costs more than it saves
DELTA = {
    "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
}


def start(cores: int, rows: int | None = None) -> SparkSession:
    java()
    work = Path(tempfile.mkdtemp(prefix="dq-spark-"))
    atexit.register(shutil.rmtree, work, ignore_errors=True)
    log = Path(os.environ.get("DQ_SPARK_LOG") or work / "spark.log")
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    conf = SparkConf(loadDefaults=False).setAll(list(_settings(cores, work, rows).items()))
    with log.open("ab") as output:
        try:
            gateway = launch_gateway(conf, popen_kwargs={"stdout": output, "stderr": output})
        except PySparkRuntimeError as error:
            raise SetupError(f"Spark did not start: {log.read_text(errors='replace').strip()[-600:]}") from error
    SparkContext(conf=conf, gateway=gateway)
    return SparkSession.builder.getOrCreate()


def _settings(cores: int, work: Path, rows: int | None) -> dict[str, str]:
    options = [
        "-XX:+UseParallelGC",
        f"-Dlog4j2.configurationFile={Path(__file__).with_name('log4j2.properties').as_uri()}",
    ]
    options += archive_options(java(), delta_jars(), representative=rows is not None)
    if rows is not None and rows < _ROWS_WORTH_OPTIMIZING:
        options.append("-XX:TieredStopAtLevel=1")
    return DELTA | {
        "spark.master": f"local[{cores}]",
        "spark.app.name": "dq",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.authenticate": "true",
        "spark.driver.memory": os.environ.get("DQ_DRIVER_MEMORY", "3g"),
        "spark.driver.extraClassPath": os.pathsep.join(map(str, delta_jars())),
        "spark.driver.extraJavaOptions": " ".join(options),
        "spark.ui.enabled": "true" if os.environ.get("DQ_SPARK_UI") else "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.python.daemon.module": "dq.engine.worker_daemon",
        "spark.local.dir": str(work),
        "spark.sql.warehouse.dir": str(work / "warehouse"),
        "spark.sql.shuffle.partitions": str(cores),
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.artifact.isolation.enabled": "false",  # with it, generated code is compiled again for each write
        "spark.sql.session.timeZone": "UTC",
        "spark.sql.execution.arrow.maxRecordsPerBatch": "50000",
        # The default, 50, makes reading even a tiny table take many seconds.
        "spark.databricks.delta.snapshotPartitions": "1",
    }
