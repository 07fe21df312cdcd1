import shutil

import pytest

import dq
from dq.job import load_job
from tests.clusters.tables import in_folder
from tests.install.environments import ROOT


@pytest.mark.slow
def test_both_engines_give_the_same_tables_and_each_adds_to_the_store_of_the_other(run_dq, demo_tables, tmp_path):
    (batch := tmp_path / "more.csv").write_text("id,description,Part No.\n1,1/4-20X1 HX HD CAP SCR GR 2 ZP,K-7\n")
    for first, second in (("spark", "sail"), ("sail", "spark")):
        run_dq("run", "--conf", "conf/demo.yaml", "--store", tmp_path / first, "--engine", first)
        assert in_folder(tmp_path / first) == demo_tables
        run_dq("run", batch, "--store", tmp_path / first, "--engine", second)
    run_dq("changes", tmp_path / "spark", "-o", tmp_path / "changes.csv", "--engine", "sail")
    assert "K-7" in (tmp_path / "changes.csv").read_text()
    tables = in_folder(tmp_path / "spark")
    assert tables == in_folder(tmp_path / "sail")
    assert [row["Part No."] for row in tables["children"] if row["source"] == "more"] == ["K-7"]


def test_rules_that_move_to_another_folder_cause_no_new_matching(spark, tmp_path):
    for run in ("first", "second"):
        rules = shutil.copytree(ROOT / "conf" / "rules", tmp_path / run) / "bearings.yaml"
        summary = dq.run(
            ROOT / "sample" / "acme.csv", tmp_path / "store", id="id", match=["description"], rules=[str(rules)]
        )
        shutil.rmtree(rules.parent)
    assert (summary.operation, summary.pairs) == (2, 0)
    with pytest.raises(dq.InputError, match=r"was matched with .*second.bearings\.yaml.*--rules"):
        dq.apply(tmp_path / "store")


def test_the_example_of_a_declared_key_is_valid():
    assert load_job(ROOT / "conf" / "declared-key.yaml").key.threshold == 0.85
