import csv
import io
import subprocess
import sys
from pathlib import Path

import pytest

from dq.cli.main import main

FIRMS = "Company Name,zip\nAcme Group Inc.,007\nACME INC,NA\nVolta Group LLC,1E3\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("firms.csv").write_text(FIRMS)


def dq(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main(list(arguments))
    return stopped.value.code


def column_of(file, name):
    return [row[name] for row in csv.DictReader(io.StringIO(Path(file).read_text(encoding="utf-8-sig")))]


def test_the_default_output_has_the_input_as_written_and_four_more_columns():
    assert dq("harmonize", "firms.csv", "Company Name") == 0
    added = ",".join(f"Company Name_harmonizer_{part}" for part in ("cleaned", "score", "id", "standardized"))
    assert Path("firms_harmonized.csv").read_text(encoding="utf-8-sig").splitlines()[0] == f"Company Name,zip,{added}"
    assert column_of("firms_harmonized.csv", "zip") == ["007", "NA", "1E3"]


def test_suggested_stop_words_are_used_by_the_next_harmonize():
    assert dq("stop_words", "firms.csv", "Company Name", "--suggest") == 0
    assert column_of("stop_words.csv", "stop_words") == ["GROUP", "INC", "LLC"]
    dq("harmonize", "firms.csv", "Company Name", "-t", "0.85", "--output_csv", "out.csv")
    assert column_of("out.csv", "Company Name_harmonizer_id") == ["0", "0", "1"]


def test_stop_words_are_picked_by_index_and_a_slip_is_asked_again(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("1, 99\n1-2\n"))
    assert dq("stop_words", "firms.csv", "Company Name", "-n", "3", "-o", "mine.csv") == 0
    assert '"99" is not an index from 0 to 2' in capsys.readouterr().err
    assert column_of("mine.csv", "stop_words") == ["GROUP", "INC"]


def test_with_nobody_to_ask_nothing_is_written(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO(""))
    assert dq("stop_words", "firms.csv", "Company Name") == 2
    assert not Path("stop_words.csv").exists()


def test_an_empty_list_of_stop_words_ignores_nothing():
    Path("none.csv").write_text("stop_words\n")
    assert dq("harmonize", "firms.csv", "Company Name", "-sw", "none.csv", "-o", "out.csv") == 0
    assert column_of("out.csv", "Company Name_harmonizer_cleaned")[1] == "ACME INC"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["Compny Name"], 'Did you mean "Company Name"?'),
        (["Company Name", "-t", "85"], "from 0 to 1"),
        (["Company Name", "-sw", "missing.csv"], "missing.csv"),
        (["Company Name", "-o", "firms.csv"], "firms.csv"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, said, capsys):
    assert dq("harmonize", "firms.csv", *arguments) == 2
    assert said in capsys.readouterr().err
    assert Path("firms.csv").read_text() == FIRMS


def test_the_harmonizer_script_works_without_pyspark():
    script = "import sys; sys.modules['pyspark'] = None; from dq.cli.commands.harmonize import main; main()"
    subprocess.run([sys.executable, "-c", script, "harmonize", "firms.csv", "Company Name"], check=True)
    assert len(column_of("firms_harmonized.csv", "zip")) == 3
