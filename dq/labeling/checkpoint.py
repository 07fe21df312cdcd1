"""The checkpoint: JSON lines, only ever appended to. The first states the task, and each later one is an event."""

import json
import os
from pathlib import Path
from typing import Any

from pydantic import Field, model_validator

from dq.errors import InputError
from dq.files.options import ReadOptions
from dq.files.replacing import replacing
from dq.labeling.model import MOST_LABELS
from dq.settings import Settings, validate

FORMAT = 1
LABEL_SEPARATOR = ";"
_MOST_BYTES = 256 << 20


class Task(Settings):
    labeler_format: int = FORMAT
    input: str  # relative to the checkpoint's folder, so that the two can be moved together
    column: str
    labels: tuple[str, ...] = Field(min_length=1, max_length=MOST_LABELS)
    exclusive: bool = False
    retrain_interval: int = Field(default=10, ge=1)
    read_options: ReadOptions = ReadOptions()

    @model_validator(mode="after")
    def _labels_can_be_told_apart(self) -> "Task":
        folded = [label.casefold() for label in self.labels]
        for label in self.labels:
            if not label or label != label.strip() or not label.isprintable():
                raise ValueError(f"the label {label!r} is blank, or has outer spaces or a control character")
            if folded.count(label.casefold()) > 1:
                raise ValueError(f'the label "{label}" is given twice')
            if LABEL_SEPARATOR in label and not self.exclusive:
                raise ValueError(f'the label "{label}" holds "{LABEL_SEPARATOR}", which separates labels in the output')
        if self.exclusive and len(self.labels) < 2:
            raise ValueError("-xor needs at least two labels")
        return self


class Event(Settings):
    """An answer (`text` and `labels`), an answer taken back (`text` alone), or a changed setting."""

    text: str | None = Field(default=None, min_length=1)
    labels: tuple[str, ...] | None = None
    retrain_interval: int | None = Field(default=None, ge=1)
    label_rest: bool | None = None


def create_checkpoint(path: Path, task: Task) -> None:
    if path.exists():
        raise InputError(
            f'{path} already holds answers. Go on with "labeler resume {path}", or name a new file with --checkpoint.'
        )
    with replacing(path) as draft:
        draft.write_text(task.model_dump_json() + "\n", encoding="utf-8")


def append_event(path: Path, event: Event) -> None:
    """The event is on disk when this returns."""
    with path.open("a+b") as file:
        file.seek(max(file.tell() - 1, 0))
        # A write that was cut short must not swallow this one.
        fresh_line = b"" if file.read(1) == b"\n" else b"\n"
        file.write(fresh_line + event.model_dump_json(exclude_none=True).encode() + b"\n")
        file.flush()
        os.fsync(file.fileno())


def read_checkpoint(path: Path) -> tuple[Task, list[Event], list[int]]:
    """The task, its events, and the numbers of any lines that are not JSON, such as one cut short by a power cut."""
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise InputError(f"{path} is over {_MOST_BYTES >> 20} MB, more than any checkpoint.")
        first, *lines = path.read_bytes().splitlines() or [b""]
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    task = _task(_parsed(first), path)
    events, damaged = [], []
    for number, line in enumerate(lines, 2):
        if (content := _parsed(line)) is None:
            damaged += [number] if line.strip() else []
            continue
        event = validate(Event, content, f"{path}, line {number},")
        if unknown := set(event.labels or ()) - set(task.labels):
            raise InputError(f'{path}, line {number}, has the label "{min(unknown)}", which line 1 does not list.')
        if task.exclusive and event.labels is not None and len(event.labels) != 1:
            raise InputError(f"{path}, line {number}, must have exactly one label, since the labels are exclusive.")
        events.append(event)
    return task, events, damaged


def _task(header: Any, path: Path) -> Task:
    if not isinstance(header, dict) or not isinstance(header.get("labeler_format"), int):
        raise InputError(
            f'{path} is not a checkpoint of this labeler, which never loads pickles. "labeler start" makes one.'
        )
    if header["labeler_format"] > FORMAT:
        raise InputError(f"{path} was saved by a newer dq. Upgrade dq to use it.")
    return validate(Task, header, f"{path}, line 1,")


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return None
