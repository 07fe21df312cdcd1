import pytest

from dq.errors import InputError
from dq.labeling.replies import command_in, labels_in

LABELS = ["drinks", "drugs", "small arms", "small"]


@pytest.mark.parametrize(
    ("reply", "meant"),
    [
        ("2", ["drugs"]),
        ("DRU", ["drugs"]),
        ("small", ["small"]),
        ("small arms", ["small arms"]),
        ("1 3 1", ["drinks", "small arms"]),
        ("small arms, dri,", ["small arms", "drinks"]),
    ],
)
def test_labels_are_given_by_number_name_or_beginning(reply, meant):
    assert labels_in(reply, LABELS, exclusive=False) == meant


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ("dr", "could be drinks or drugs"),
        ("0", "not a label"),
        ("5", "not a label"),
        ("1 2", "exactly one"),
        ("", "one"),
    ],
)
def test_an_unclear_reply_is_refused(reply, message):
    with pytest.raises(InputError, match=message):
        labels_in(reply, LABELS, exclusive=True)


def test_labels_that_are_numbers_are_never_read_as_places():
    assert labels_in("1", ["0", "1", "5"], exclusive=True) == ["1"]
    with pytest.raises(InputError):
        labels_in("2", ["0", "1", "5"], exclusive=True)


def test_a_label_named_like_a_command_wins_unless_there_is_a_slash():
    assert [command_in(reply, ["front", "Back"]) for reply in ("back", "/back", "Skip")] == [None, "back", "skip"]
