"""The labeler's menu and questions. They are read a line at a time, so any terminal or pipe will do."""

import os
import select
import shlex
import sys

import click
from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from dq.errors import DqError, InputError
from dq.labeling.checkpoint import Event
from dq.labeling.replies import command_in, labels_in, numbered
from dq.labeling.session import Session
from dq.labeling.terms import CHARACTERS_READ

_MENU = (
    "Label",
    "Label the rest automatically",
    "Save a checkpoint",
    "Save the CSV",
    "Set the retrain interval",
    "Quit",
)


def converse(session: Session) -> None:
    """Show the menu until the person quits. Each answer is already saved, so any way out is safe."""
    actions = {"1": _label, "2": _label_rest, "3": _save_checkpoint, "4": _save_table, "5": _set_interval}
    _say(f'Labeling "{session.column}" in {session.source.name}. Each answer is saved at once in {session.checkpoint}.')
    session.next_text()  # starts training while the person reads the menu
    try:
        while (choice := _menu_choice(session)) not in ("6", "q", "quit"):
            try:
                actions.get(choice, _explain_menu)(session)
            except DqError as error:
                _say(str(error), "red")
            except OSError as error:
                _say(f"That was not saved: {error.strerror} ({error.filename or session.checkpoint}).", "red")
    except (EOFError, KeyboardInterrupt):
        click.echo()
    _say(f"Answers saved: {len(session.answers):,}. To go on: labeler resume {shlex.quote(str(session.checkpoint))}")


def _menu_choice(session: Session) -> str:
    click.echo()
    _say(_progress(session), "cyan")
    for number, entry in enumerate(_MENU, 1):
        _say(f"  {number}  {entry}")
    return _ask("Choose [1]: ").casefold() or "1"


def _explain_menu(_: Session) -> None:
    _say(f"Type a number from 1 to {len(_MENU)}.", "red")


def _label(session: Session) -> None:
    text = session.next_text()
    while text is not None:
        reply = _question(session, text)
        if reply == "menu":
            return
        if reply == "back":
            undone = session.undo()
            _say("The last answer is taken back." if undone else "There is no answer to take back.", "yellow")
            text = undone or text
            continue
        if isinstance(reply, list):
            session.answer(text, reply)
            _say(f"Saved: {', '.join(reply) or 'no label'}", "green")
        else:
            session.skip(text)
        text = session.next_text()
    _say("No text is left to ask about.", "green")


def _question(session: Session, text: str) -> list[str] | str:
    """The person's labels for a text, or a command."""
    labels, exclusive, guess = session.task.labels, session.task.exclusive, session.guess(text)
    written, rows = session.as_written(text)
    click.echo()
    _say(_progress(session), "cyan")
    _show_labels(labels, guess[0] if guess else [])
    commands = ["back", "skip", "menu"] if exclusive else ["none", "back", "skip", "menu"]
    commands = [command if command_in(command, labels) else f"/{command}" for command in commands]
    click.secho(
        f"Type {'a label' if exclusive else 'labels'}{', Enter for the guess' * bool(guess)}, or: ", dim=True, nl=False
    )
    click.secho(", ".join(commands), dim=True)
    shown = written[:CHARACTERS_READ] + " [...]" * (len(written) > CHARACTERS_READ)
    click.echo(f"\n  {click.style(_inert(shown), bold=True)}{f'  ({rows:,} rows)' * (rows > 1)}\n")
    prompt = f"[{', '.join(guess[0]) or 'no label'}, {guess[1]:.0%} sure] > " if guess else "> "
    while True:
        reply = _ask(prompt)
        if not reply and guess:
            return guess[0]
        command = command_in(reply, labels)
        if command == "none" and not exclusive:
            return []
        if command not in (None, "none"):
            return str(command)
        try:
            return labels_in(reply, labels, exclusive)
        except InputError as error:
            _say(str(error), "red")


def _show_labels(labels: tuple[str, ...], guessed: list[str]) -> None:
    entries = [
        Text(f"{place} {label}" if numbered(labels) else label, "reverse" if label in guessed else "")
        for place, label in enumerate(labels, 1)
    ]
    Console().print(Columns(entries, padding=(0, 3), column_first=True))


def _label_rest(session: Session) -> None:
    session.model()
    session.record(Event(label_rest=True))
    _say("The model labels the rest, and keeps learning from new answers. Save the CSV to get its labels.", "green")
    used = {label for labels in session.answers.values() for label in labels}
    if unused := [label for label in session.task.labels if label not in used]:
        _say(f"It has seen no example of: {', '.join(unused)}.", "yellow")


def _save_checkpoint(session: Session) -> None:
    _say(f"Every answer is in {session.checkpoint}.", "green")
    if session.answers:
        _say(f"Saved the model as {session.save_model()}.", "green")


def _save_table(session: Session) -> None:
    with_model = session.label_rest and bool(session.answers)
    whose = "your labels and the model's" if with_model else "your labels only; choose 2 to add the model's"
    _say(f"Saved {session.save_table(with_model)}, with {whose}.", "green")


def _set_interval(session: Session) -> None:
    reply = _ask(f"Retrain after how many answers? [{session.retrain_interval}]: ") or str(session.retrain_interval)
    if not reply.isdecimal() or len(reply) > 9 or int(reply) < 1:
        raise InputError("The interval must be a whole number from 1 up.")
    session.record(Event(retrain_interval=int(reply)))


def _progress(session: Session) -> str:
    accuracy = session.estimated_accuracy()
    estimate = "" if accuracy is None else f" Estimated accuracy on the rest: {accuracy:.0%}."
    return f"Answered {len(session.answers):,} of {len(session.texts):,} distinct texts.{estimate}"


def _ask(prompt: str) -> str:
    click.echo(prompt, nl=False)
    # A blocking read would sleep through a Ctrl-C that came just before it, or went to the training thread.
    while os.name == "posix" and sys.stdin.isatty() and not select.select([sys.stdin], [], [], 0.2)[0]:
        pass
    return input().strip()


def _say(message: str, colour: str | None = None) -> None:
    click.secho(_inert(message), fg=colour)


def _inert(text: str) -> str:
    """Without the control characters by which a text could command the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
