import pytest

import dq
from dq.cli.main import main
from dq.errors import InputError

from .conftest import ITEMS


@pytest.fixture
def status_of():
    def command(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(list(map(str, arguments)))
        return exit.value.code

    return command


@pytest.mark.parametrize("command", [["history"], ["export"], ["decisions"], ["show", "1"], ["changes"]])
@pytest.mark.parametrize("output", ["_grouping", "masters", "masters/more.parquet"])
def test_no_output_goes_into_a_stores_tables(store, files, status_of, command, output):
    before = files(store)
    assert status_of(command[0], store, *command[1:], "-o", store / output) == 2
    assert files(store) == before


def test_an_export_may_lie_beside_the_tables_and_be_written_again(store, status_of):
    assert [status_of("export", store, "-o", store / "masters.csv") for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("report", ["missing/report.html", "items.csv", "job.yaml", ".", "out"])
def test_an_impossible_report_is_refused_before_the_run(write, tmp_path, report):
    items, conf = write("items.csv", ITEMS), write("job.yaml", "id: id")
    with pytest.raises(InputError, match=r"does not exist|would overwrite|is a folder"):
        dq.run(items, tmp_path / "out", conf=conf, report=str(tmp_path / report))
    assert not (tmp_path / "out").exists()


def test_a_preview_is_not_written_over_an_input_of_the_configuration(store, write, status_of):
    items = write("items.csv", ITEMS)
    conf = write("job.yaml", f"inputs: ['{items}']")
    assert status_of("run", "--conf", conf, "--store", store, "--preview", "-o", items) == 2
    assert items.read_text() == ITEMS


def test_a_store_is_never_read_as_a_folder_of_inputs(loaded, write, tmp_path):
    with pytest.raises(InputError, match="part of the input"):
        dq.run(write("data/items.csv", ITEMS).parent, tmp_path / "data" / "out")
    with pytest.raises(InputError, match="dq combine"):
        dq.run(loaded[0], tmp_path / "out")


def test_a_name_with_a_dot_is_not_left_to_a_catalog_that_forgets_it(write):
    with pytest.raises(InputError, match=r"write \./out\.v2"):
        dq.run(write("items.csv", ITEMS), "out.v2")


def test_a_column_that_is_asked_for_twice_is_refused(store, tmp_path, status_of):
    assert status_of("export", store, "-o", tmp_path / "a.csv", "--column", "A=id", "--column", "A=price") == 2
