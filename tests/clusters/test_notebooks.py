import pytest
import yaml
from pyspark.sql import SparkSession

from tests.clusters.serverless import run_notebook
from tests.install.environments import ROOT

NOTEBOOKS = ROOT / "notebooks"
ITEMS = [
    (1, "1/2-13X4 HX HD CAP SCR GR 8 ZINC PL"),
    (2, "HEX HEAD CAP SCREW 1/2-13 X 4 GRADE 8 ZINC PLATED"),
    (3, "CAP CER 0.1UF 50V X7R 0603"),
    (4, "BULB"),
    (5, "BULB"),
]


def save(name, rows):
    frame = SparkSession.active().createDataFrame(rows, "id int, description string")
    frame.write.format("delta").mode("overwrite").saveAsTable(name)
    return name


def bundled_task():
    job = yaml.safe_load((ROOT / "conf" / "databricks.yml").read_text())["resources"]["jobs"]["nightly_batches"]
    return job["tasks"][0]["notebook_task"]


@pytest.mark.slow
def test_the_first_notebook_profiles_and_parses_a_table(on_connect):
    @on_connect
    def outcome():
        table = save("default.to_parse", ITEMS)
        shown = run_notebook(NOTEBOOKS / "profile_and_parse.py", table=table, output="default.parsed").shown
        return shown, {row.id: row.category for row in SparkSession.active().table("default.parsed").collect()}

    (stats, phrases, *_), categories = outcome
    assert {line["column"]: line["distinct"] for line in stats} == {"id": 5, "description": 4}
    assert (phrases[0]["phrase"], phrases[0]["rows"]) == ("CAP", 3)
    assert categories == {1: "SCREW", 2: "SCREW", 3: "CAPACITOR", 4: None, 5: None}


@pytest.mark.slow
def test_the_second_notebook_deduplicates_a_table_and_applies_a_decision(on_sail):
    @on_sail
    def outcome():
        table = save("default.to_review", ITEMS)
        return run_notebook(NOTEBOOKS / "deduplicate_and_review.py", table=table, store="spark_catalog.bulbs", keep="4")

    masters, children, queue, decisions = outcome.shown
    assert (len(masters), [child["record_id"] for child in children]) == (4, ["2"])
    assert {line["record_id"] for line in queue} == {"4"}
    assert [(line["kind"], line["state"]) for line in decisions] == [("keep", "applied")]


@pytest.mark.slow
def test_the_bundled_job_takes_in_a_second_night_s_changes(on_sail):
    task = bundled_task()
    values = {"inputs": "default.nightly", "store": "spark_catalog.nights", "id": "id", "match": "description"}
    widgets = {name: values[variable[len("${var.") : -1]] for name, variable in task["base_parameters"].items()}

    @on_sail
    def outcome():
        for rows in (ITEMS, [*ITEMS[1:], (6, "100nF 50V X7R 0603 ceramic capacitor")]):
            save("default.nightly", rows)
            night = run_notebook(ROOT / "conf" / task["notebook_path"], **widgets)
        return night

    changes, history = outcome.shown
    assert {(line["change"], line["record_id"]) for line in changes} == {("new", "6"), ("dropped", "1")}
    assert [line["outcome"] for line in history] == ["done", "done"]
    assert (outcome.value["rows"], outcome.value["children"]) == (6, 2)


@pytest.mark.parametrize("notebook", sorted(NOTEBOOKS.glob("*.py")), ids=lambda path: path.stem)
def test_a_notebook_begins_as_databricks_requires(notebook):
    assert notebook.read_text().startswith("# Databricks notebook source\n")
