import json
import subprocess
import sys

import pandas as pd
import pytest

from dq.cli.main import main


@pytest.fixture
def command(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return ended.value.code, printed.out + printed.err

    return run


@pytest.fixture
def truth_file(customers, tmp_path):
    customers.to_csv(tmp_path / "truth.csv", index=False)
    return tmp_path / "truth.csv"


def test_learn_reads_back_the_file_that_suggest_wrote(command, misweighted, copy_of, tmp_path):
    store, sheet = copy_of(misweighted), tmp_path / "pairs.csv"
    command("suggest", store, "-n", 20, "-o", sheet)
    pairs = pd.read_csv(sheet, dtype=str)
    pairs.assign(label=pairs.left_code == pairs.right_code).to_csv(sheet, index=False)
    status, printed = command("learn", store, sheet)
    assert status == 0
    assert "town (exact).weight" in printed


def test_a_workbook_with_no_answers_yet_is_refused_by_learn(command, misweighted, tmp_path):
    command("suggest", misweighted, "-o", tmp_path / "pairs.xlsx")
    status, printed = command("learn", misweighted, tmp_path / "pairs.xlsx")
    assert status == 2
    assert "0 labelled as the same" in printed


def test_suggest_never_writes_over_answers(command, misweighted, customer_pairs, tmp_path):
    customer_pairs.to_csv(sheet := tmp_path / "pairs.csv", index=False)
    assert command("suggest", misweighted, "-o", sheet)[0] == 2
    assert len(pd.read_csv(sheet).dropna()) == 60


def test_the_chart_never_replaces_the_truth(command, misweighted, truth_file):
    status, printed = command("evaluate", misweighted, truth_file, "-o", truth_file)
    assert status == 2
    assert "would overwrite the input" in printed


def test_evaluate_prints_its_figures_as_json(command, misweighted, truth_file):
    assert json.loads(command("evaluate", misweighted, truth_file, "--json")[1])["true_pairs"] == 30


def test_explain_prints_the_values_the_score_and_the_cause(command, misweighted):
    _, printed = command("explain", misweighted, "015", "015", "--source", "east", "--other-source", "west")
    assert "town 16" in printed
    assert "Score 0.333333. A match needs 0.6, and review 0.3." in printed
    assert "under the threshold" in printed


def test_no_function_loads_spark_for_a_local_store(misweighted, truth_file, customer_pairs, tmp_path):
    customer_pairs.to_csv(tmp_path / "pairs.csv", index=False)
    script = """
import sys
from dq.evaluation import evaluating, explaining, learning, suggesting
store, truth, pairs = sys.argv[1:]
evaluating.evaluate(store, truth, curve=True)
explaining.explain(store, "001", "002", "east", "west")
learning.learn(store, pairs, preview=True)
suggesting.suggest(store)
print("pyspark" in sys.modules)
"""
    arguments = [sys.executable, "-c", script, misweighted, truth_file, tmp_path / "pairs.csv"]
    assert subprocess.run(arguments, capture_output=True, text=True, check=True).stdout == "False\n"
