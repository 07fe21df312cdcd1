import pickle
from threading import Event

import pytest

from dq.errors import InputError
from dq.files.options import ReadOptions
from dq.labeling import learner
from dq.labeling.session import Session

LABELS = ["drinks", "drugs", "weapons"]


@pytest.fixture
def session(notes):
    session = Session.start(notes, "note", LABELS, exclusive=True)
    session.answer("found beer in a coat", ["drinks"])
    session.answer("found rifle in a coat", ["weapons"])
    return session


def test_resuming_finds_every_answer_but_those_taken_back(session):
    assert session.undo() == "found rifle in a coat"
    assert Session.resume(session.checkpoint).answers == {"found beer in a coat": ("drinks",)}


def test_a_line_cut_short_costs_no_other_answer(session):
    with session.checkpoint.open("ab") as file:
        file.write(b'{"text":"Found pil')
    Session.resume(session.checkpoint).answer("found pills in a coat", ["drugs"])
    resumed = Session.resume(session.checkpoint)
    assert (len(resumed.answers), resumed.damaged_lines) == (3, [4])


def test_two_sessions_on_one_checkpoint_lose_nothing(session):
    Session.resume(session.checkpoint).answer("found pills in a coat", ["drugs"])
    session.answer("found vodka in a coat", ["drinks"])
    assert len(Session.resume(session.checkpoint).answers) == 4


def test_starting_again_never_replaces_a_checkpoint(session, notes):
    before = session.checkpoint.read_bytes()
    with pytest.raises(InputError, match="labeler resume"):
        Session.start(notes, "note", LABELS)
    assert session.checkpoint.read_bytes() == before


def test_answers_follow_their_texts_into_a_changed_input(session, notes):
    notes.write_text("Note\nSomething new\nFOUND  RIFLE in a coat\n")
    assert Session.resume(session.checkpoint).labeled(False)["Note_label"].to_pylist() == [None, "weapons"]


def test_a_folder_can_be_moved_with_its_checkpoint(session, tmp_path):
    moved = tmp_path.rename(tmp_path.with_name(f"{tmp_path.name}-moved"))
    assert len(Session.resume(moved / session.checkpoint.name).answers) == 2


def test_a_missing_input_names_the_cure(session, notes):
    notes.unlink()
    with pytest.raises(InputError, match="--input"):
        Session.resume(session.checkpoint)


def test_resuming_reads_the_input_as_it_was_first_read(tmp_path):
    (path := tmp_path / "old.csv").write_text("note\nbière\n", encoding="cp1252")
    session = Session.start(path, "note", LABELS, options=ReadOptions(encoding="cp1252"))
    assert Session.resume(session.checkpoint).texts.to_pylist() == ["bière"]


def test_the_output_has_every_row_and_says_who_labeled_it(tmp_path):
    (path := tmp_path / "a.csv").write_text("id,note\n007,Beer\nNA,\n1E3,BEER\n4,beers\n5,None\n")
    session = Session.start(path, "note", LABELS)
    session.answer("beer", ["drugs", "drinks"])
    session.answer("none", [])
    lines = session.save_table(with_model=True).read_text().splitlines()
    assert lines[:4] + lines[5:] == [
        "id,note,note_label,note_labeled_by,note_confidence",
        "007,Beer,drinks; drugs,person,1",
        "NA,,,,",
        "1E3,BEER,drinks; drugs,person,1",
        "5,None,,person,1",
    ]
    assert lines[4].split(",")[3] == "model"
    assert 0 < float(lines[4].split(",")[4]) < 1


def test_output_is_never_written_over_the_input_or_the_checkpoint(session, notes):
    for path in (notes, session.checkpoint):
        with pytest.raises(InputError, match="overwrite"):
            session.save_table(True, path)
        with pytest.raises(InputError, match="overwrite"):
            session.save_model(path)


def test_questions_keep_coming_while_training_is_stuck(session, monkeypatch):
    released, finished, train = Event(), Event(), learner.train

    def stuck(*arguments):
        released.wait(20)
        finished.set()
        return train(*arguments)

    monkeypatch.setattr(learner, "train", stuck)
    for _ in range(25):
        session.answer(session.next_text(), ["drugs"])
    assert len(session.answers) == 27
    assert not finished.is_set()
    released.set()
    assert session.model().labels == tuple(LABELS)


@pytest.mark.parametrize(
    ("labels", "exclusive", "message"),
    [
        (["a", "A"], False, "twice"),
        (["a"], True, "at least two"),
        (["a;b"], False, "separates"),
        ([" "], False, "blank"),
    ],
)
def test_unusable_labels_are_refused_before_anything_is_written(notes, labels, exclusive, message):
    with pytest.raises(InputError, match=message):
        Session.start(notes, "note", labels, exclusive)
    assert list(notes.parent.iterdir()) == [notes]


@pytest.mark.parametrize(
    ("content", "message"),
    [(pickle.dumps({}), "never loads pickles"), (b"", "not a checkpoint"), (b'{"labeler_format": 2}', "newer dq")],
)
def test_a_file_that_is_no_checkpoint_is_refused(tmp_path, content, message):
    (tmp_path / "checkpoint").write_bytes(content)
    with pytest.raises(InputError, match=message):
        Session.resume(tmp_path / "checkpoint")


@pytest.mark.parametrize(
    "line", ['{"text":"x","labels":["food"]}', '{"text":"x","labels":[]}', "[1]", r'{"text":"\ud800"}']
)
def test_a_wrong_edit_of_the_checkpoint_names_its_line(session, line):
    session.checkpoint.write_text(session.checkpoint.read_text() + line)
    with pytest.raises(InputError, match="line 4"):
        Session.resume(session.checkpoint)
