"""Real Spark daemons on loopback, with small heaps, each stopped by whoever starts it."""

import os
import re
import secrets
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

from dq.engine.jars import spark_jars_folder
from tests.install.environments import clean_variables

SPARK_HOME = spark_jars_folder().parent
SPARK_SUBMIT, SPARK_CLASS = SPARK_HOME / "bin" / "spark-submit", SPARK_HOME / "bin" / "spark-class"
QUICK_JVM = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1"


def spark_variables(folder, python=sys.executable, settings=""):
    """For the processes of one cluster, whose settings and leavings are in `folder`."""
    folder.mkdir(exist_ok=True)
    lines = f"""
        spark.authenticate true
        spark.authenticate.secret {secrets.token_hex()}
        spark.driver.host 127.0.0.1
        spark.driver.bindAddress 127.0.0.1
        spark.ui.enabled false
        spark.master.rest.enabled false
        spark.driver.memory 1g
        spark.driver.extraJavaOptions {QUICK_JVM}
        spark.executor.extraJavaOptions {QUICK_JVM}
        spark.sql.shuffle.partitions 2
        spark.sql.warehouse.dir {folder / "warehouse"}
        {settings}
    """
    (folder / "spark-defaults.conf").write_text("\n".join(line.strip() for line in lines.splitlines()))
    return {
        "SPARK_HOME": str(SPARK_HOME),
        "SPARK_CONF_DIR": str(folder),
        "SPARK_LOCAL_DIRS": str(folder),
        "SPARK_LOCAL_IP": "127.0.0.1",  # the daemons' web pages, which cannot be switched off, bind here too
        "SPARK_DAEMON_MEMORY": "1g",  # the Connect server counts as a daemon
        "SPARK_DAEMON_JAVA_OPTS": QUICK_JVM,
        "PYSPARK_PYTHON": str(python),
    }


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Daemon:
    """A process and its children, with their output in a file."""

    def __init__(self, command, log, variables):
        self.log = log
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                list(map(str, command)),
                cwd=log.parent,
                env=clean_variables(**variables),
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def said(self):
        return self.log.read_text(errors="replace")

    def wait_for(self, pattern, seconds=600):
        deadline = time.monotonic() + seconds
        while True:
            alive = self.process.poll() is None
            if found := re.search(pattern, self.said):
                return found
            assert alive and time.monotonic() < deadline, self.said[-6000:]
            time.sleep(0.1)

    def kill(self):
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


@contextmanager
def standalone_cluster(folder, variables):
    """A master's address, and its two workers."""
    port, loopback = free_port(), ["--host", "127.0.0.1", "--webui-port", "0"]
    address = f"spark://127.0.0.1:{port}"

    def worker(name):
        size = ["--cores", "1", "--memory", "1g", "--work-dir", folder / name]
        command = [SPARK_CLASS, "org.apache.spark.deploy.worker.Worker", *loopback, *size, address]
        return Daemon(command, folder / f"{name}.log", variables)

    command = [SPARK_CLASS, "org.apache.spark.deploy.master.Master", *loopback, "--port", port]
    with Daemon(command, folder / "master.log", variables) as master:
        master.wait_for("New state: ALIVE")
        with worker("one") as one, worker("other") as other:
            master.wait_for(r"(?s)Registering worker.*Registering worker")
            yield address, [one, other]


@contextmanager
def connect_server(folder, settings):
    """What a client needs in its environment."""
    port, token = free_port(), {"SPARK_CONNECT_AUTHENTICATE_TOKEN": secrets.token_hex()}
    settings += f"\nspark.connect.grpc.binding.address 127.0.0.1\nspark.connect.grpc.binding.port {port}"
    command = [
        SPARK_SUBMIT,
        "--master",
        "local[2]",
        "--class",
        "org.apache.spark.sql.connect.service.SparkConnectServer",
    ]
    variables = spark_variables(folder, settings=settings) | token
    with Daemon([*command, "spark-internal"], folder / "server.log", variables) as server:
        server.wait_for("Spark Connect server started")
        yield {"SPARK_REMOTE": f"sc://localhost:{port}"} | token


@contextmanager
def sail_server(folder):
    """Sail as someone else's server, which makes dq take the cluster's route at little cost."""
    program = (
        "from pysail.spark import SparkConnectServer; import signal;"
        "server = SparkConnectServer('127.0.0.1'); server.start();"
        "print('port', server.listening_address[1], flush=True); signal.pause()"
    )
    with Daemon([sys.executable, "-c", program], folder / "server.log", {"RUST_LOG": "off"}) as server:
        yield {"SPARK_REMOTE": "sc://127.0.0.1:" + server.wait_for(r"port (\d+)\n")[1]}
