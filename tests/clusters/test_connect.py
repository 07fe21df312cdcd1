"""The route that a cluster takes, through Spark Connect servers, with cache, persist and checkpoint made to raise."""

import subprocess
import sys
from unittest.mock import patch

import pytest
from pyspark.sql import SparkSession

import dq
from dq.store import commit
from dq.store.location import Location
from tests.clusters.tables import PUBLIC, in_catalog
from tests.install.environments import ROOT, clean_variables

pytestmark = pytest.mark.slow

DEMO = [ROOT / "sample" / f"{name}.csv" for name in ("acme", "northfield", "volta")]
INTERNAL = ("_grouping", "_operations", "_rows", "_term_counts")


def test_the_client_really_refuses_to_cache(on_sail):
    with pytest.raises(AssertionError, match="Serverless refuses cache"):
        on_sail(lambda: SparkSession.active().range(1).cache())


def test_a_catalog_store_gets_the_same_tables_takes_a_second_batch_and_keeps_no_scratch(on_connect, demo_tables):
    @on_connect
    def outcome():
        spark, store = SparkSession.active(), "spark_catalog.parts"
        dq.run(DEMO, store, id="id", match=["description"], buckets=2)
        first = in_catalog(spark, store)
        batch = spark.createDataFrame(
            [("1", "1/4-20X1 HX HD CAP SCR GR 2 ZP", "K-7")], ["id", "description", "Part No."]
        )
        dq.run({"more": batch}, store)
        return first, in_catalog(spark, store), [table.name for table in spark.catalog.listTables(store)]

    first, second, names = outcome
    assert first == demo_tables
    assert [row["Part No."] for row in second["children"] if row["source"] == "more"] == ["K-7"]
    assert sorted(names) == sorted([*INTERNAL, *PUBLIC])


def race(store, slower, quicker):
    """The quicker runs from start to end when the slower is about to commit. Gives what the slower is told."""

    def overtake(stage):
        if stage == "write":
            dq.run(quicker, store, id="id")

    with pytest.raises(dq.DqError) as refusal:
        dq.run(slower, store, id="id", on_stage=overtake)
    return str(refusal.value)


@pytest.mark.parametrize("place", ["folder", "catalog"])
def test_of_two_writers_the_slower_is_refused_and_loses_nothing(on_sail, tmp_path, place):
    store = "spark_catalog.raced" if place == "catalog" else tmp_path / "store"

    @on_sail
    def outcome():
        refusals = [race(store, DEMO[0], DEMO[1]), race(store, DEMO[0], DEMO[2])]
        before = dq.export(store, each_row=True).source.value_counts().to_dict()
        dq.run(DEMO[0], store)
        return refusals, before, dq.export(store, each_row=True).source.value_counts().to_dict()

    refusals, before, after = outcome
    assert all("Another dq command changed" in refusal for refusal in refusals)
    assert before == {"northfield": 105, "volta": 105}
    assert after == before | {"acme": 117}
    assert not list(tmp_path.glob("store/_scratch*"))


def test_delta_refuses_a_commit_whether_the_rival_s_came_during_it_or_before_it(on_connect, on_sail, tmp_path):
    store = tmp_path / "store"
    on_sail(lambda: dq.run(DEMO[0], store, id="id").rows)
    rival, variables = (
        [sys.executable, "-m", "dq", "run", DEMO[2], "--store", store, "--engine", "sail"],
        clean_variables(),
    )

    def commit_rival(batches):
        subprocess.run(rival, env=variables, check=True, capture_output=True)
        return (batch.slice(0, 0).rename_columns(["size"]) for batch in batches)

    @on_connect
    def refusals():
        said, commit_grouping, write_once = [], commit.commit_grouping, Location.write_once

        def write_with_rival(place, frame, *rest):
            no_rows = frame.sparkSession.range(1, numPartitions=1).mapInArrow(commit_rival, "size long")
            write_once(place, frame.unionByName(no_rows, allowMissingColumns=True), *rest)

        def attempt(*arguments):
            with pytest.raises(dq.DqError) as refusal:
                commit_grouping(*arguments)
            said.append(str(refusal.value))

        def attempts(*arguments):
            with patch.object(Location, "write_once", write_with_rival):
                attempt(*arguments)
            attempt(*arguments[:-1], None)  # as if it had found no store
            commit_grouping(*arguments)

        with patch.object(commit, "commit_grouping", attempts), pytest.raises(dq.DqError) as refusal:
            dq.run(DEMO[1], store)
        return [*said, str(refusal.value)]

    assert ["Another dq command changed" in refusal for refusal in refusals] == [True] * 3
    assert set(on_sail(lambda: dq.export(store, each_row=True)).source) == {"acme", "volta"}
    assert not list(store.glob("_scratch*"))
