import os
import pty
import select
import signal
import subprocess
import sys

import pandas as pd
import pytest
from click.testing import CliRunner

from dq.cli.commands.label import label
from dq.labeling.session import Session

LABELS = ["drinks", "drugs", "weapons"]
# Opening the terminal makes it the controlling one, which turns a typed Ctrl-C into a signal.
IN_A_TERMINAL = """
import os, signal
os.close(os.open(os.ttyname(0), os.O_RDWR))
signal.signal(signal.SIGINT, signal.default_int_handler)
from dq.cli.commands.label import main
main()
"""


def typed(arguments, *lines):
    keys = "".join(f"{line}\n" for line in lines)
    result = CliRunner().invoke(label, list(map(str, arguments)), keys, catch_exceptions=False, color=True)
    assert result.exit_code == 0
    return result.output


def checkpoint_of(notes):
    return notes.with_name("notes_checkpoint.jsonl")


def answers_to(notes):
    return list(Session.resume(checkpoint_of(notes)).answers.values())


def read_until(terminal, ending):
    shown = b""
    while ending not in shown:
        assert select.select([terminal], [], [], 60)[0], shown
        shown += os.read(terminal, 4096)
    return shown


@pytest.mark.parametrize("ending", ["ctrl-c", "kill"])
def test_in_a_real_terminal_no_way_of_ending_loses_an_answer(notes, ending):
    terminal, far_end = pty.openpty()
    command = [sys.executable, "-c", IN_A_TERMINAL, "start", notes, "note", *LABELS, "-xor", "-ri", "2"]
    process = subprocess.Popen(command, stdin=far_end, stdout=far_end, stderr=far_end, start_new_session=True)
    try:
        read_until(terminal, b"Choose")
        for keys in (b"1\n", b"2\n", b"weapons\n", b"dri\n"):
            os.write(terminal, keys)
            read_until(terminal, b"> ")
        if ending == "kill":
            process.kill()
        else:
            os.write(terminal, b"\x03")
            assert b"Answers saved: 3" in read_until(terminal, b"labeler resume")
        assert process.wait(60) == (-signal.SIGKILL if ending == "kill" else 0)
    finally:
        process.kill()
        os.close(terminal)
        os.close(far_end)
    assert answers_to(notes) == [("drugs",), ("weapons",), ("drinks",)]


def test_back_asks_again_and_skip_and_mistakes_save_nothing(notes):
    shown = typed(["start", notes, "note", *LABELS], "1", "1 2", "3", "back", "food", "none", "skip", "menu", "6")
    assert answers_to(notes) == [("drinks", "drugs"), ()]
    assert '"food" is not a label' in shown


def test_enter_accepts_the_guess_and_the_estimate_is_shown(notes, truth):
    session = Session.start(notes, "note", LABELS, exclusive=True)
    for text, given in list(truth.items())[::3]:
        session.answer(text.lower(), [given])
    shown = typed(["resume", checkpoint_of(notes)], "2", "1", "")
    text, accepted = Session.resume(checkpoint_of(notes)).answers.popitem()
    assert text not in session.answers
    assert accepted == (truth[text.capitalize()],)
    assert "Estimated accuracy" in shown


def test_the_csv_holds_the_models_labels_only_once_asked_for(notes):
    output = notes.with_name("notes_labeled.csv")
    typed(["start", notes, "note", *LABELS, "-xor"], "1", "1", "2", "menu", "4", "6")
    assert pd.read_csv(output).Note_labeled_by.value_counts().to_dict() == {"person": 2}
    typed(["resume", checkpoint_of(notes)], "2", "4", "6")
    assert pd.read_csv(output).Note_labeled_by.value_counts().to_dict() == {"person": 2, "model": 142}


def test_the_retrain_interval_is_checked_and_kept(notes):
    shown = typed(["start", notes, "note", *LABELS], "5", "0", "5", "3", "2", "9")
    assert Session.resume(checkpoint_of(notes)).retrain_interval == 3
    assert all(message in shown for message in ("whole number", "no answer yet", "from 1 to 6"))


def test_a_text_cannot_command_the_terminal(notes):
    notes.write_text("note\n[bold]\x1b]0;title\x07\x9b2J\n", encoding="utf-8")
    assert "[bold] ]0;title  2J" in typed(["start", notes, "note", *LABELS], "1")


def test_an_exported_model_labels_another_table(notes, truth, tmp_path):
    session = Session.start(notes, "note", LABELS, exclusive=True)
    for text, given in list(truth.items())[::5]:
        session.answer(text.lower(), [given])
    (tmp_path / "new.csv").write_text("text\nFound a rifle\nSeized cannabis\n")
    typed(["export", checkpoint_of(notes)])
    typed(["apply", tmp_path / "notes_model.npz", tmp_path / "new.csv", "text", "-o", tmp_path / "out.csv"])
    assert pd.read_csv(tmp_path / "out.csv").text_label.tolist() == ["weapons", "drugs"]
