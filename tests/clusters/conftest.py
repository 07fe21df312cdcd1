import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager

import pytest
from pyspark import cloudpickle

from tests.clusters import serverless
from tests.clusters.servers import connect_server, sail_server
from tests.clusters.tables import in_folder
from tests.install.environments import ROOT, call


@pytest.fixture(scope="session")
def run_dq():
    return lambda *arguments, **named: call(sys.executable, "-m", "dq", *arguments, cwd=ROOT, **named)


@pytest.fixture(scope="session")
def demo_tables(run_dq, tmp_path_factory):
    """What the demo gives on a local engine."""
    store = tmp_path_factory.mktemp("demo") / "store"
    run_dq("run", "--conf", "conf/demo.yaml", "--store", store, "--engine", "sail")
    return in_folder(store)


@contextmanager
def _client(variables):
    """A decorator that calls a function in the client's process, and gives its result."""
    spawning = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawning, serverless.connect, (variables,)) as process:
        yield lambda function: process.submit(serverless.call, cloudpickle.dumps(function)).result(900)


@pytest.fixture(scope="package")
def on_sail(tmp_path_factory):
    with sail_server(tmp_path_factory.mktemp("sail")) as variables, _client(variables) as client:
        yield client


@pytest.fixture(scope="package")
def on_connect(run_dq, tmp_path_factory):
    settings = run_dq("jars", "--settings").stdout + "spark.databricks.delta.snapshotPartitions 1"
    with connect_server(tmp_path_factory.mktemp("connect"), settings) as variables, _client(variables) as client:
        yield client
