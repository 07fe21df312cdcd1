import pyarrow as pa
import pytest

import dq
from dq.cli.main import main
from dq.errors import InputError
from dq.files.read import read_table
from dq.files.write import write_table
from dq.review.sheet import ANSWER, LINE, queue_out
from dq.review.sheet_answers import ALREADY, CHANGED, CONTRARY, STORED, UNFINISHED, queue_in


@pytest.fixture
def lines(store, tmp_path):
    queue_out(store, tmp_path / "queue.xlsx")
    return read_table(tmp_path / "queue.xlsx").to_pylist()


@pytest.fixture
def answered(lines, tmp_path):
    """The sheet, sorted another way, with answers by (row, candidate)."""

    def save(answers, name="answers.xlsx", **changes):
        rows = [line | {ANSWER: answers.get((line["record_id"], line["candidate_id"]))} | changes for line in lines]
        write_table(pa.Table.from_pylist(rows[::-1]), tmp_path / name)
        return tmp_path / name

    return save


def outcomes(frame):
    return frame.set_index("record_id")["outcome"].to_dict()


def test_the_sheet_holds_text_as_written_and_names_objections(lines):
    by_id = {line["record_id"]: line for line in lines}
    assert (by_id["007"]["rows answered"], by_id["d"]["row: spend"]) == ("2", "=1+1")
    assert "conflicting" in by_id["c"]["objection"]


def test_answered_questions_do_not_go_out(desk, store, tmp_path):
    desk.keep(("new", "b"))
    assert queue_out(store, tmp_path / "queue.xlsx") == 4


@pytest.mark.parametrize("name", ["answers.xlsx", "answers.csv"])
def test_answers_come_back_as_decisions(store, answered, name):
    queue_in(
        store, answered({("007", "1"): " Yes", ("b", "4"): "y", ("b", "3"): "no", ("c", "5"): "NEW"}, name), by="me"
    )
    stored = dq.decisions(store).sort_values("record_id")[["record_id", "kind", "other_id", "rows", "decided_by"]]
    assert stored.to_numpy().tolist() == [
        ["007", "accept", "1", 2, "me"],
        ["b", "accept", "4", 1, "me"],
        ["c", "keep", "5", 1, "me"],
    ]


def test_no_keeps_a_row_as_new_only_when_every_candidate_has_it(store, answered):
    assert outcomes(queue_in(store, answered({("b", "3"): "no", ("c", "5"): "no"}))) == {"b": UNFINISHED, "c": STORED}


def test_the_same_sheet_again_stores_nothing(store, answered):
    path = answered({("007", "1"): "yes", ("c", "5"): "new"})
    queue_in(store, path)
    assert outcomes(queue_in(store, path)) == {"007": ALREADY, "c": ALREADY}
    assert len(dq.decisions(store)) == 2


def test_an_answer_given_meanwhile_stands_and_the_command_says_so(desk, store, answered, capsys):
    path = answered({("007", "1"): "yes", ("c", "5"): "new"})
    desk.keep(("new", "007"))
    with pytest.raises(SystemExit) as stopped:
        main(["queue-in", str(store), str(path)])
    assert stopped.value.code == 3
    assert CONTRARY in capsys.readouterr().out
    assert dq.decisions(store)["kind"].tolist() == ["keep", "keep"]


def test_an_answer_about_a_row_that_has_been_edited_since_is_not_stored(desk, store, answered):
    path = answered({("007", "1"): "yes"})
    desk.edit(("old", "1"), {"name": "steel pipe"}, {"name": "brass garden hose coupling"})
    assert outcomes(queue_in(store, path)) == {"007": CHANGED}


@pytest.mark.parametrize(
    ("answers", "changes", "message"),
    [
        ({("b", "3"): "yes", ("b", "4"): "yes"}, {}, "another answer"),
        ({("b", "3"): "yes", ("b", "4"): "new"}, {}, "another answer"),
        ({("b", "3"): "maybe"}, {}, '"maybe" is no answer'),
        ({}, {LINE: "12"}, "has been changed"),
        ({}, {LINE: f"Labc-0-{'0' * 16}-{'0' * 16}"}, "another store"),
    ],
)
def test_a_faulty_sheet_is_refused_whole(store, answered, answers, changes, message):
    with pytest.raises(InputError, match=message):
        queue_in(store, answered(answers | {("c", "5"): "new"}, **changes))
    assert dq.decisions(store).empty


def test_a_sheet_with_answers_in_it_is_not_written_over(store, answered):
    path = answered({("c", "5"): "new"})
    with pytest.raises(InputError, match="holds answers"):
        queue_out(store, path)
    queue_in(store, path)
    assert queue_out(store, path) == 4


@pytest.mark.slow
def test_a_sheet_outlives_an_operation_but_for_the_rows_that_it_changed(store, answered, masters):
    queue_in(store, answered({("007", "1"): "yes"}))
    dq.update(store, "5", {"spend": "10"})
    assert masters(store)["008"] == masters(store)["2"]
    later = answered({("007", "1"): "yes", ("c", "5"): "yes", ("d", "6"): "yes"})
    assert outcomes(queue_in(store, later)) == {"007": ALREADY, "c": CHANGED, "d": STORED}


def test_a_value_too_long_for_a_cell_is_cut(desk, store, tmp_path):
    desk.edit(("new", "b"), {"spend": "9" * 40_000}, {"spend": "90"})
    queue_out(store, tmp_path / "queue.xlsx")
    assert "9" * 4_000 + "…" in read_table(tmp_path / "queue.xlsx")["row: spend"].to_pylist()
