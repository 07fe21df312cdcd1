"""jobs/ under the real spark-submit, in local mode."""

import csv
import sys

import pytest

from dq.files.typed import delta_batches
from tests.clusters.servers import SPARK_SUBMIT, spark_variables
from tests.clusters.tables import in_folder
from tests.install.environments import ROOT, Environment, call


@pytest.fixture
def submit(run_dq, tmp_path):
    def submitted(*arguments, delta=True, status=0, cwd=ROOT, **added):
        jars = ["--jars", run_dq("jars").stdout.strip()] if delta else []
        variables = spark_variables(tmp_path / "spark") | added
        return call(SPARK_SUBMIT, "--master", "local[2]", *jars, *arguments, cwd=cwd, status=status, **variables)

    return submitted


def test_the_main_job_writes_tables_that_an_outside_reader_opens(submit, demo_tables, tmp_path):
    submit("jobs/deduplicate.py", "--conf", "conf/demo.yaml", "--store", store := tmp_path / "my store")
    tables = in_folder(store)
    given = [(row["source"], row["id"]) for row in csv.DictReader((ROOT / "sample/truth.csv").read_text().splitlines())]
    assert sorted((row["source"], row["record_id"]) for row in tables["masters"] + tables["children"]) == sorted(given)
    assert tables["children"] and tables["review_queue"]
    assert tables == demo_tables


@pytest.mark.slow
def test_without_delta_the_main_job_says_what_to_add_and_writes_nothing(submit, tmp_path):
    done = submit("jobs/deduplicate.py", "--conf", "conf/demo.yaml", "--store", tmp_path / "s", delta=False, status=1)
    assert '--jars "$(dq jars)"' in done.stdout + done.stderr
    assert "Traceback" not in done.stdout + done.stderr
    assert not (tmp_path / "s").exists()


@pytest.mark.slow
def test_executors_without_dq_are_told_to_install_it(submit, tmp_path):
    bare = Environment.create(tmp_path / "bare", ["spark"])
    pythons = {"PYSPARK_PYTHON": str(bare.python), "PYSPARK_DRIVER_PYTHON": sys.executable}
    done = submit(ROOT / "jobs/profile_table.py", ROOT / "sample/acme.csv", cwd=tmp_path, status=1, **pythons)
    assert "Install dq's wheel on every worker" in done.stdout + done.stderr


@pytest.mark.slow
def test_the_profile_job_needs_no_delta(submit, tmp_path):
    submit("jobs/profile_table.py", "sample/acme.csv", "-o", tmp_path / "report.html", delta=False)
    assert "HX HD" in (tmp_path / "report.html").read_text()


@pytest.mark.slow
def test_the_parse_job_writes_a_delta_table(submit, tmp_path):
    submit("jobs/parse.py", "sample/acme.csv", "--text", "description", "--store", tmp_path, "--table", "parsed")
    rows = {row["id"]: row for row in delta_batches(tmp_path / "parsed").read_all().to_pylist()}
    assert (rows["A-1002"]["category"], rows["A-1002"]["threads_per_inch"]) == ("SCREW", "20")
