import pyarrow as pa
import pytest

import dq
from dq.review.bulk import accept_batch, plan_batch
from dq.review.desk import Desk, Overtaken
from dq.review.selection import View

NEW = View(source="new")


def accepted(desk, batch):
    return {id for _, id in desk.index.ids(desk.index.asker[batch.questions])}


def test_conflicts_and_near_ties_stay_in_the_queue(desk):
    batch = plan_batch(desk, NEW)
    assert accepted(desk, batch) == {"007", "d"}
    assert sorted(batch.held.values()) == [1, 1]


def test_the_doubtful_are_included_on_request(desk):
    assert accepted(desk, plan_batch(desk, NEW, doubtful_too=True)) == {"007", "b", "c", "d"}


def test_a_preview_stores_nothing(desk, store):
    plan_batch(desk, NEW)
    assert dq.decisions(store).empty


def test_one_undo_takes_a_whole_set_back(desk, store, open_rows):
    decision = accept_batch(desk, NEW, False, plan_batch(desk, NEW).seal)
    assert open_rows(store) == {"b", "c", "4"}
    desk.undo(decision)
    assert len(open_rows(store)) == 5


def test_a_set_that_changed_after_its_preview_is_refused(desk):
    seal = plan_batch(desk, NEW).seal
    desk.keep(("new", "d"))
    with pytest.raises(Overtaken, match="since its preview"):
        accept_batch(desk, NEW, False, seal)


def test_a_filter_that_leaves_nothing_has_an_empty_preview(desk):
    assert len(plan_batch(desk, View(most=0.1)).questions) == 0


@pytest.mark.slow
def test_two_grades_are_not_joined_by_way_of_a_row_that_states_none(spark, tmp_path):
    texts = ["SCR HX HD CAP 1/2-13X4", "SCR HX HD CAP 1/2-13X4 GR 2", "GRADE 8 SCR HX HD CAP 1/2-13X4"]
    fields = [
        {"column": "text", "method": "edit", "range": 40, "weight": 10},
        {"column": "text", "method": "attributes", "weight": 1},
    ]
    key = {"fields": fields, "threshold": 0.99, "review_floor": 0.7}
    dq.run({"items": pa.table({"text": texts, "id": list("123")})}, tmp_path / "store", id="id", key=key)
    desk = Desk(tmp_path / "store")
    batch = plan_batch(desk, View())
    assert accepted(desk, batch) == {"2"}
    assert "conflict" in next(iter(batch.held))
