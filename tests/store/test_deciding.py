import pytest

import dq
from dq.errors import DqError, InputError
from dq.store import commit

LOOSE = {
    "fields": [{"column": "description", "method": "edit", "range": 99}],
    "threshold": 0.95,
    "attribute_veto": False,
}


def master_of(store, record_id):
    return dq.view(store, record_id).master_id[0]


def test_one_answer_settles_a_whole_group_and_undo_reopens_it(store, groups, public):
    before = public(store)
    dq.accept(store, "6", by="steward")
    assert dq.decisions(store)[["kind", "decided_by", "state"]].values.tolist() == [["accept", "steward", "waiting"]]
    assert dq.apply(store).queued == 0
    assert ["5", "6", "7"] in groups(store)
    assert set(dq.view(store, "5").matched_by) == {None, "manual"}
    dq.undo(store)
    dq.apply(store)
    assert public(store) == before


def test_no_later_key_overrides_a_decision_and_a_retired_id_leads_to_the_survivor(store, groups):
    screw, capacitor = master_of(store, "3"), master_of(store, "4")
    dq.keep(store, "5")
    dq.split(store, "2")
    dq.merge(store, screw, capacitor)
    dq.set_key(store, key=LOOSE | {"threshold": 0.1})
    assert "out of step" in dq.store.journal.warnings(store)[0]
    summary = dq.deduplicate(store)
    assert (summary.notes, summary.queued) == ([], 0)
    assert groups(store) == [["1", "3", "4"], ["2"], ["5"], ["6"], ["7"]]
    assert master_of(store, screw) == master_of(store, capacitor) == master_of(store, "1")


def test_a_change_of_key_is_previewed(store, files):
    before = files(store)
    moves = dq.deduplicate(store, key=LOOSE, preview=True).moves
    assert dict(zip(moves.record_id, moves.move, strict=True)) == {
        "1": "split and merge",
        "2": "split",
    } | dict.fromkeys("3567", "merge")
    assert files(store) == before


def test_a_decision_made_during_a_run_survives_it_and_a_second_writer_is_refused(store, groups):
    def meanwhile(stage):
        if stage == "group":
            dq.accept(store, "5")
            with pytest.raises(DqError, match="Another dq command"):
                dq.delete(store, "1")

    assert "do not show yet" in dq.apply(store, meanwhile).notes[0]
    dq.apply(store)
    assert groups(store) == [["1", "2"], ["3"], ["4"], ["5", "6", "7"]]


def test_the_next_command_refreshes_tables_that_a_crash_left_behind(store, public, monkeypatch):
    dq.accept(store, "5")
    with monkeypatch.context() as crash, pytest.raises(ZeroDivisionError):
        crash.setattr(commit, "publish", lambda snapshot: 1 / 0)
        dq.apply(store)
    assert (len(dq.export(store)), len(public(store)["masters"])) == (4, 6)
    with pytest.raises(InputError, match="already has"):
        dq.insert(store, {"id": "1", "description": "SAW"}, source="items")
    assert len(public(store)["masters"]) == 4


@pytest.mark.parametrize(
    ("decide", "message"),
    [
        (lambda store: dq.accept(store, "99"), "no row with the id"),
        (lambda store: dq.accept(store, "1"), "no candidates"),
        (lambda store: dq.split(store, "3"), "already alone"),
        (lambda store: dq.merge(store, "M1", "M2"), "no master"),
        (lambda store: dq.undo(store), "no decision"),
        (lambda store: dq.update(store, "1", {"id": "9"}), "cannot be edited"),
    ],
)
def test_a_decision_that_makes_no_sense_is_refused(store, decide, message):
    with pytest.raises(InputError, match=message):
        decide(store)
