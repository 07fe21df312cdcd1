import csv
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest
from deltalake import write_deltalake

from dq.cli.main import main
from dq.labeling.tables import train_model

CONF = Path(__file__).parents[2] / "conf" / "rules"
SCREWS = ["1 1/8-12X4 HX HD CAP SCR-GR 8 ZINC PL(LE)", "1/2-13X4 1/2 HX HD FULL THRD CAP SCR GR 2"]


@pytest.fixture
def dq(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text("\n".join(["id,text", *(f"0{n},{text}" for n, text in enumerate(SCREWS))]))

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        return stop.value.code, "".join(capsys.readouterr())

    return run


def rows_of(name):
    return list(csv.reader(Path(name).read_text("utf-8").splitlines()))


def test_the_example_configuration_puts_the_finish_under_material(dq):
    chosen = [
        "--rules",
        CONF / "finish_as_material.yaml",
        "--attributes",
        "head_type,material,screw_type,dimensions,grade",
    ]
    assert dq("parse", "in.csv", "--text", "text", "-o", "out.csv", *chosen)[0] == 0
    assert [row[:1] + row[2:4] + row[5:] for row in rows_of("out.csv")[1:]] == [
        ["00", "SCREW", "HEX HEAD CAP SCREW ZINC PLATED LE", "HEX HEAD", "ZINC PLATED", "CAP", "1 1/8-12X4", "GR 8"],
        ["01", "SCREW", "HEX HEAD FULL THREAD CAP SCREW", "HEX HEAD", "", "CAP", "1/2-13X4 1/2", "GR 2"],
    ]


def test_a_local_file_is_parsed_without_spark(dq):
    code = "import sys, dq.cli.main as cli\ntry: cli.main()\nfinally: print('pyspark' in sys.modules)"
    command = [sys.executable, "-c", code, "parse", "in.csv", "--text", "text", "-o", "out.csv"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.endswith("False\n")


def test_a_delta_table_goes_through_the_engine_to_the_same_file(dq, spark):
    write_deltalake("table", pa.table({"id": ["00", "01"], "text": SCREWS}))
    assert dq("parse", "table", "--text", "text", "-o", "engine.csv")[0] == 0
    dq("parse", "in.csv", "--text", "text", "-o", "local.csv")
    assert rows_of("engine.csv") == rows_of("local.csv")


def test_a_missing_column_is_refused_and_nothing_is_written(dq):
    status, said = dq("parse", "in.csv", "--text", "txet", "-o", "out.csv")
    assert (status, 'Did you mean "text"' in said, Path("out.csv").exists()) == (2, True, False)


@pytest.mark.parametrize("target", ["in.csv", "words.csv"])
def test_output_never_replaces_the_input_or_a_list(dq, pack, target):
    pack("phrase,replacement\nA,B", "words.csv")
    assert dq("parse", "in.csv", "--text", "text", "-o", target, "--rules", pack("lists: [words.csv]"))[0] == 2


def test_try_shows_each_value_with_its_rule(dq):
    lines = [" ".join(line.split()) for line in dq("rules", "try", "HEX NUT ZP")[1].splitlines()]
    assert "finish ZINC PLATED ZP finish (fasteners_features.yaml)" in lines


def test_check_fails_on_an_example_that_does_not_hold(dq, pack):
    status, said = dq("rules", "check", pack("examples: [{text: HEX NUT M8, expect: {diameter_mm: 9}}]"))
    assert (status, 'diameter_mm should be "9", but is "8"' in said) == (3, True)


def test_list_marks_an_inactive_rule(dq, pack):
    assert "finish (inactive)" in dq("rules", "list", "--rules", pack("rules: [{name: finish, active: no}]"))[1]


def test_suggested_abbreviations_work_as_a_pack(dq):
    Path("tools.csv").write_text("text\nCLAW HAMMER\nCLAW HMMR\n")
    assert dq("rules", "coverage", "tools.csv", "--text", "text", "--suggest", "guesses.yaml")[0] == 0
    assert "HMMR -> HAMMER" in dq("rules", "try", "HMMR", "--rules", "guesses.yaml")[1]


def test_a_model_classifies_what_no_rule_does(dq):
    labels = {f"{kind} {thing} {size}": thing for thing in ("hose", "glove") for kind in "AB" for size in range(20)}
    with Path("model.npz").open("wb") as file:
        train_model(pd.DataFrame({"text": list(labels)}), "text", labels).write(file)
    Path("in.csv").write_text("text\nA hose 7\nHEX NUT FOR hose\n")
    assert dq("parse", "in.csv", "--text", "text", "-o", "out.csv", "--model", "model.npz")[0] == 0
    assert [row[1] for row in rows_of("out.csv")[1:]] == ["HOSE", "NUT"]
