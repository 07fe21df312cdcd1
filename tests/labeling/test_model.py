import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dq.errors import InputError
from dq.labeling.model import load_model
from dq.labeling.tables import label_rows, train_model

NEW = pa.array(["found two PISTOLS in the trunk", "Seized vodka under a coat", None, "  ", "六角螺栓", "motor 5hp"])


def written(model, path):
    with path.open("wb") as file:
        model.write(file)
    return path


def test_familiar_texts_get_a_label_and_blank_or_foreign_ones_none(model):
    assert model.classify(NEW).to_pylist() == ["weapons", "drinks", None, None, None, None]


def test_a_text_with_nothing_to_go_on_is_not_classified(model):
    assert model.classify(pa.array(["Found in the trunk"])).to_pylist() == [None]


@pytest.mark.parametrize("texts", [[], [None], ["--"]])
def test_a_batch_with_no_words_is_fine(model, texts):
    assert model.classify(pa.array(texts, pa.string())) == pa.nulls(len(texts), pa.string())
    assert len(model.predict(pa.array(texts, pa.string()))) == len(texts)


def test_a_saved_model_predicts_the_same(model, tmp_path):
    assert load_model(written(model, tmp_path / "model.npz")).predict(NEW) == model.predict(NEW)


def test_a_model_can_be_sent_to_executors(model):
    assert pickle.loads(pickle.dumps(model)).classify(NEW) == model.classify(NEW)


def test_a_pickle_in_a_model_file_is_refused_and_never_run(tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "sprung").touch, ()

    (tmp_path / "bare").write_bytes(pickle.dumps(Trap()))
    np.savez(tmp_path / "inside.npz", format=1, labels=np.array([Trap()]))
    for name in ("bare", "inside.npz"):
        with pytest.raises(InputError, match="not a labeling model"):
            load_model(tmp_path / name)
    assert not (tmp_path / "sprung").exists()


def test_a_model_whose_arrays_do_not_fit_is_refused(model, tmp_path):
    with pytest.raises(InputError, match="damaged"):
        load_model(written(replace(model, weights=model.weights[1:]), tmp_path / "model.npz"))


def test_a_model_from_a_newer_version_is_refused(tmp_path):
    np.savez(tmp_path / "model.npz", format=2)
    with pytest.raises(InputError, match="newer dq"):
        load_model(tmp_path / "model.npz")


def test_a_text_can_get_several_labels_or_none(truth):
    answers = {text: [label] for text, label in list(truth.items())[::3]}
    answers |= {f"Found {a} and {b}": ["drinks", "weapons"] for a, b in [("beer", "rifle"), ("whisky", "knife")]}
    answers |= {"Nothing at all": [], "Nothing of note": [], "Found nothing": []}
    model = train_model(pd.DataFrame({"note": list(truth)}), "note", answers)
    predicted = model.predict(pa.array(["Found whisky and rifle", "Found heroin", "Nothing"]))
    assert predicted["labels"].to_pylist() == [["drinks", "weapons"], ["drugs"], []]


def test_text_without_spaces_is_learned_from_its_pieces():
    answers = {"镀锌六角螺栓": "bolt", "不锈钢螺栓": "bolt", "镀锌平垫圈": "washer", "弹簧垫圈": "washer"}
    model = train_model(pd.DataFrame({"note": list(answers)}), "note", answers)
    assert model.predict(pa.array(["高强度螺栓", "铜垫圈"]))["labels"].to_pylist() == [["bolt"], ["washer"]]


def test_label_rows_keeps_the_frame_and_never_replaces_a_column(model):
    rows = pd.DataFrame({"Note": ["Found beer", None], "note_label": ["mine", "too"]}, index=[7, 7])
    labeled = label_rows(rows, "note", model)
    assert labeled[rows.columns].equals(rows)
    assert labeled["Note_label_2"].tolist() == ["drinks", None]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.none() | st.text(max_size=12) | st.just("found beer"), min_size=1, max_size=5))
def test_a_prediction_does_not_depend_on_the_rest_of_the_batch(model, texts):
    together = model.predict(pa.array(texts, pa.string())).to_pylist()
    assert together == [model.predict(pa.array([text], pa.string())).to_pylist()[0] for text in texts]
