import pandas as pd
import pytest

import dq
from dq.errors import InputError
from dq.evaluation import labels, sheets
from dq.files.options import DEFAULTS


@pytest.fixture
def read(tmp_path):
    def read_text(reader, store, text):
        (tmp_path / "given.csv").write_text(text)
        return reader(dq.Store(store).snapshot(), tmp_path / "given.csv", DEFAULTS)

    return read_text


@pytest.mark.parametrize(
    "header",
    [
        "left_id,right_id,label",
        "ltable_id,rtable_id,gold",
        "ID 1,ID 2,Is Match",
        "unique_id_l,unique_id_r,clerical_match_score",
        "record_id,candidate_id,same",
        "id_a,id_b,duplicate",
    ],
)
def test_the_usual_headings_of_pairs_are_understood(read, catalogue, header):
    pairs = read(labels.read_pairs, catalogue, f"{header}\nA-1002,00003,1\n")
    snapshot = dq.Store(catalogue).snapshot()
    assert [*pairs.left, *pairs.right] == [snapshot.row(id)["row_key"] for id in ("A-1002", "00003")]


def test_the_usual_spellings_of_labels_are_understood_and_blanks_passed_over(read, catalogue):
    spellings = [
        "1",
        "1.0",
        "1E+00",
        "n/a",
        " Yes ",
        "TRUE",
        "match",
        "",
        "?",
        "0",
        "0.0",
        "-1",
        "N",
        "non-match",
        "No Match",
        "false",
    ]
    text = "left_id,right_id,label\n" + "".join(f"A-1002, 00003 ,{label}\n" for label in spellings)
    assert read(labels.read_pairs, catalogue, text).is_match.tolist() == [True] * 6 + [False] * 7


def test_a_frame_may_mix_numbers_text_and_gaps(catalogue):
    frame = pd.DataFrame({"left_id": "A-1002", "right_id": "00003", "label": [1, "no", None, True]})
    assert labels.read_pairs(dq.Store(catalogue).snapshot(), frame, DEFAULTS).is_match.tolist() == [True, False, True]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("left_id,right_id,label\nA-1002,00003,1\nA-1002,00006,0.7", 'label "0.7" in data row 2'),
        ("left_id,right_id,label\nA-1002,nowhere,1", 'id "nowhere" in data row 1, which is not in the store'),
        ("left_id,right_id,label\nA-1002,3,1", 'The store has "00003": a spreadsheet may have dropped the zeros'),
        ("left_id,right_id,label\nA-1002,\x1b[1m00003,1", r'id "\\u001b\[1m00003"'),
        ("left_id,right_id,label\nA-1002,,1", 'no "right_id" in data row 1'),
        ("left_id,right_id,label\nA-1002,A-1002,1", "pairs a row with itself"),
        ("left_id,right_id,verdict\nA-1002,00003,1", "no column for the answer"),
        ("first,second,label\nA-1002,00003,1", "no column for the two ids"),
        ("left_source,left_id,right_source,right_id,label\nacme,A-1002,votla,00003,1", 'Did you mean "volta"'),
    ],
)
def test_a_faulty_file_of_pairs_is_refused_with_its_cause(read, catalogue, text, message):
    with pytest.raises(InputError, match=message):
        read(labels.read_pairs, catalogue, text)


def test_an_id_that_two_sources_have_needs_its_source(read, misweighted):
    with pytest.raises(InputError, match=r'several sources have that id\. Say which, under "source"'):
        read(labels.read_truth, misweighted, "id,entity\n001,a\n")


def test_a_row_with_two_entities_is_refused(read, catalogue):
    with pytest.raises(InputError, match="two entities, in data rows 1 and 3"):
        read(labels.read_truth, catalogue, "id,cluster\nA-1002,a\n00003,a\nA-1002,b\n")


def test_rows_with_a_blank_entity_are_not_one_entity(read, catalogue):
    keys, _ = read(labels.read_truth, catalogue, "id,entity\nA-1002,a\n00003,\n00006, \n00009,#N/A\n")
    assert len(keys) == 1


def test_a_file_past_the_limit_is_refused(read, catalogue, monkeypatch):
    monkeypatch.setattr(sheets, "MOST_LINES", 1)
    with pytest.raises(InputError, match="more than 1 rows"):
        read(labels.read_truth, catalogue, "id,entity\nA-1002,a\n00003,b\n")
