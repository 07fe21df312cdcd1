import random
import threading

import pyarrow as pa
import pytest
from deltalake import DeltaTable

import dq
from dq.errors import InputError
from dq.review import showing
from dq.review.desk import Desk, Overtaken
from dq.review.selection import View

HOSE, LADDER, COUPLING = ("new", "007"), ("new", "b"), ("old", "1")
ALL = {"007", "b", "c", "d", "4"}


def listed(desk, **view):
    return [id for _, id in desk.index.ids(desk.index.asker[desk.selector.select(View(**view))])]


def test_an_answer_is_still_there_after_a_restart(desk, store, open_rows):
    desk.accept(HOSE, COUPLING)
    desk.keep(LADDER)
    assert open_rows(store) == ALL - {"007", "b"}


def test_one_answer_covers_the_whole_group(desk, store):
    desk.accept(HOSE, COUPLING)
    assert dq.decisions(store)[["kind", "rows", "decided_by"]].to_numpy().tolist() == [["accept", 2, "steward"]]


def test_undo_opens_the_question_again_and_leaves_nothing_to_apply(desk, store, open_rows):
    desk.undo(desk.keep(LADDER))
    assert (open_rows(store), desk.answers.waiting) == (ALL, 0)


def test_a_second_answer_is_refused_and_names_who_gave_the_first(desk):
    desk.keep(LADDER)
    with pytest.raises(Overtaken, match="steward has already answered"):
        desk.accept(LADDER, ("old", "3"))


def test_an_answer_from_another_process_is_noticed(desk, store):
    dq.keep(store, "b", by="colleague")
    with desk.current(), pytest.raises(Overtaken, match="colleague"):
        desk.keep(LADDER)


def test_a_decision_about_an_earlier_grouping_is_refused(desk):
    with pytest.raises(Overtaken, match="has changed"), desk.current(operation=0):
        pass


def test_a_group_cannot_be_accepted_as_itself(desk):
    with pytest.raises(InputError, match="group in question"):
        desk.accept(HOSE, ("new", "008"))


def test_a_row_that_was_split_off_is_not_covered_by_its_groups_answer(desk, store):
    desk.split(("new", "008"))
    desk.accept(HOSE, COUPLING)
    assert dq.decisions(store).query("kind == 'accept'")[["record_id", "rows"]].to_numpy().tolist() == [["007", 1]]


def test_an_edit_does_not_overwrite_one_that_its_author_has_not_seen(desk):
    desk.edit(LADDER, {"spend": "91"}, seen={"spend": "90"})
    with pytest.raises(Overtaken, match='changed to "91"'):
        desk.edit(LADDER, {"spend": "92"}, seen={"spend": "90"})


def test_undoing_an_edit_does_not_overwrite_a_later_one(desk):
    first = desk.edit(LADDER, {"spend": "91"}, seen={"spend": "90"})
    desk.edit(LADDER, {"spend": "92"}, seen={"spend": "91"})
    with pytest.raises(Overtaken, match='changed to "92"'):
        desk.undo(first)


def test_an_id_cannot_be_edited(desk):
    with pytest.raises(InputError, match="cannot be edited"):
        desk.edit(LADDER, {"id": "z"}, seen={"id": "b"})


def test_amounts_are_ordered_as_numbers_and_other_text_comes_last(desk):
    assert listed(desk, order="spend") == ["007", "c", "b", "4", "d"]
    assert listed(desk, order="spend", descending=False) == ["4", "b", "c", "007", "d"]


def test_filters_narrow_the_queue(desk):
    assert listed(desk, source="old") == ["4"]
    assert listed(desk, category="SCREW") == ["c"]
    assert set(listed(desk, least=0.9, most=0.9)) == {"007", "4", "d"}


def test_skipping_past_the_end_comes_back_to_the_first_open_question(desk):
    desk.keep(HOSE)
    assert showing.queue(desk, View(order="spend"), 5, "open")["question"]["row"]["id"] == ("new", "c")


def test_search_finds_a_master_once_by_any_of_its_rows(desk):
    found = desk.finder.find
    assert desk.index.ids(found("COUPLING hose")) == [COUPLING]
    assert desk.index.ids(found("008")) == [HOSE]
    assert desk.index.ids(found(desk.index.records([desk.index.position(LADDER)])[0]["master_id"])) == [LADDER]
    assert len(found("(a+)+$ '; DROP")) == len(found(" ")) == 0


@pytest.mark.slow
def test_what_is_kept_in_memory_agrees_with_a_fresh_start_through_many_decisions(desk, store):
    draw, made = random.Random(0), []
    for _ in range(104):
        with desk.current():
            index, unanswered = desk.index, desk.answers.is_open.nonzero()[0]
            if not len(unanswered) or (made and draw.random() < 0.4):
                desk.undo(made.pop(draw.randrange(len(made))))
            else:
                question = draw.choice(unanswered)
                row, best = index.ids([index.asker[question], index.candidate[index.best[question]]])
                made.append(desk.keep(row) if draw.random() < 0.5 else desk.accept(row, best))
        assert desk.answers.waiting == len(made) == (~desk.answers.is_open).sum()
    for thread in threading.enumerate():
        if thread.name == "dq-compact":
            thread.join()
    assert Desk(store).answers.is_open.tolist() == desk.answers.is_open.tolist()
    assert len(dq.decisions(store)) == 104
    assert len(DeltaTable(store / "_decisions").file_uris()) < 10


@pytest.mark.slow
def test_thin_copies_share_one_question_that_either_answer_closes(spark, tmp_path, open_rows, masters):
    rows = pa.table({"id": list("12345"), "description": ["BULB"] * 4 + ["CAP CER 0.1UF 50V X7R 0603"]})
    dq.run({"items": rows}, store := tmp_path / "store", id="id")
    desk = Desk(store)
    question = showing.queue(desk, View(), 0, "open")["question"]
    assert question["rows"] == question["masters"] == 4
    kept = desk.keep(question["row"]["id"])
    assert open_rows(store) == set()
    desk.undo(kept)
    desk.accept(question["row"]["id"], question["candidates"][0]["id"])
    assert open_rows(store) == set()
    dq.apply(store)
    assert len({masters(store)[id] for id in "1234"}) == 1


@pytest.mark.slow
def test_a_store_that_only_the_engine_can_reach_is_reviewed_through_it(store, desk, open_rows):
    remote = dq.Store(store)
    remote.folder = None
    through_engine = Desk(remote)
    assert showing.queue(through_engine, View(), 0, "open") == showing.queue(desk, View(), 0, "open")
    desk.keep(HOSE)
    with through_engine.current(operation=1):
        through_engine.keep(LADDER)
        assert through_engine.answers.waiting == 2
    assert open_rows(store) == ALL - {"007", "b"}
