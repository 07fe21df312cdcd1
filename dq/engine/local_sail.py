"""Sail: a Spark Connect server in this process, with no Java. Its loopback port has no authentication."""

import os
from typing import cast

from pysail.spark import SparkConnectServer
from pyspark.sql import SparkSession

_servers: list[SparkConnectServer] = []  # a server stops when it is collected


def start(cores: int, rows: int | None = None) -> SparkSession:
    os.environ.setdefault("RUST_LOG", "off")
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    os.environ.setdefault("SAIL_EXECUTION__DEFAULT_PARALLELISM", str(cores))
    server = SparkConnectServer("127.0.0.1")
    server.start()
    _servers.append(server)
    host, port = cast(tuple[str, int], server.listening_address)
    return SparkSession.builder.remote(f"sc://{host}:{port}").config("spark.sql.session.timeZone", "UTC").getOrCreate()
