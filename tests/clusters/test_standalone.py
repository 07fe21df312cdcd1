"""A real standalone master and two workers, which know dq only from its wheel."""

import csv
import json
import random
import shutil

import pytest

from tests.clusters.servers import SPARK_SUBMIT, Daemon, spark_variables, standalone_cluster
from tests.clusters.tables import in_folder
from tests.install.environments import ROOT, Environment, build_wheel, call

pytestmark = pytest.mark.slow

ROWS = 46_000  # enough for three buckets


def write_screws(path):
    draw = random.Random(1)
    with path.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["id", "description"])
        for number in range(ROWS):
            size, length = draw.randint(3, 36), draw.randint(6, 300)
            grade, finish = draw.choice(["8.8", "10.9", "12.9"]), draw.choice(["ZINC", "BLACK OXIDE"])
            words = draw.choice(["HX HD CAP SCR", "HEX HEAD CAP SCREW"])
            rows.writerow([number, f"M{size}X{length} {words} CLASS {grade} {finish}" if number % 999 else "BRACKET"])
    return path


def test_a_worker_killed_in_mid_run_changes_nothing_in_the_tables(run_dq, tmp_path):
    environment = Environment.create(tmp_path / "node", ["spark"]).install(build_wheel(tmp_path / "dist"))
    found_at = call(environment.python, "-c", "import dq; print(dq.__file__)", cwd=tmp_path).stdout
    assert found_at.startswith(str(environment.folder))
    job, screws = shutil.copy(ROOT / "jobs" / "deduplicate.py", tmp_path), write_screws(tmp_path / "screws.csv")
    run_dq("run", screws, "--id", "id", "--store", tmp_path / "local", "--engine", "sail")

    (events := tmp_path / "events").mkdir()
    settings = f"spark.eventLog.enabled true\nspark.eventLog.dir {events}\nspark.executor.memory 800m\n"
    settings += "spark.eventLog.compress false\nspark.eventLog.rolling.enabled false"
    variables = spark_variables(tmp_path / "cluster", environment.python, settings)
    with standalone_cluster(tmp_path / "cluster", variables) as (master, workers):
        submit = [SPARK_SUBMIT, "--master", master, "--jars", run_dq("jars").stdout.strip(), job]
        with Daemon([*submit, screws, "--id", "id", "--store", "my store"], tmp_path / "job.log", variables) as driver:
            driver.wait_for(r"Grouping\.\.\.")
            workers[0].kill()
            assert driver.process.wait(900) == 0, driver.said[-6000:]

    log = [json.loads(line) for line in next(events.glob("app-*")).read_text().splitlines()]
    lost = next(event["Executor ID"] for event in log if event["Event"] == "SparkListenerExecutorRemoved")
    assert lost in {event["Task Info"]["Executor ID"] for event in log if event["Event"] == "SparkListenerTaskEnd"}
    assert in_folder(tmp_path / "my store") == in_folder(tmp_path / "local")
    assert not list((tmp_path / "my store").glob("_scratch*"))
