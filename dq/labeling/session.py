"""One person's work on one column: what was answered, what to ask next, and what to write."""

import os
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from dq.errors import InputError
from dq.files.columns import find_column
from dq.files.options import DEFAULTS, ReadOptions
from dq.files.read import read_table
from dq.files.replacing import check_output, replacing
from dq.files.write import write_table
from dq.labeling.checkpoint import Event, Task, append_event, create_checkpoint, read_checkpoint
from dq.labeling.learner import Learner
from dq.labeling.model import Model
from dq.labeling.tables import labeled_table, shuffled, texts_of
from dq.labeling.terms import plain
from dq.settings import validate

_FEWEST_FOR_AN_ESTIMATE = 20
_MOST_QUESTIONS_AHEAD = 100


class Session:
    def __init__(self, checkpoint: Path, task: Task, source: Path, table: pa.Table) -> None:
        self.checkpoint, self.task, self.source, self.table = checkpoint, task, source, table
        self.column = find_column(task.column, table.column_names, source)
        self._row_texts = texts_of(table, self.column, source)
        self.texts = shuffled(self._row_texts)
        if not len(self.texts):
            raise InputError(f'{source} has no text in the column "{self.column}".')
        self.retrain_interval = task.retrain_interval
        self.label_rest = False
        self.answers: dict[str, tuple[str, ...]] = {}
        self.damaged_lines: list[int] = []
        self._learner = Learner(self.texts, task.labels, task.exclusive)
        self._skipped: set[str] = set()
        self._unlearned = 0

    @classmethod
    def start(
        cls,
        source: Path,
        column: str,
        labels: Sequence[str],
        exclusive: bool = False,
        retrain_interval: int = 10,
        checkpoint: Path | None = None,
        options: ReadOptions = DEFAULTS,
    ) -> "Session":
        table = read_table(source, options)
        checkpoint = checkpoint or source.with_name(f"{source.stem}_checkpoint.jsonl")
        folder = check_output(checkpoint, [source]).parent
        content = {
            "input": os.path.relpath(source.expanduser().resolve(), folder),
            "column": find_column(column, table.column_names, source),
            "labels": [label.strip() for label in labels],
            "exclusive": exclusive,
            "retrain_interval": retrain_interval,
            "read_options": options,
        }
        session = cls(checkpoint, validate(Task, content, "The command"), source, table)
        create_checkpoint(checkpoint, session.task)
        return session

    @classmethod
    def resume(cls, checkpoint: Path, source: Path | None = None) -> "Session":
        task, events, damaged = read_checkpoint(checkpoint)
        source = source or checkpoint.resolve().parent / task.input
        if not source.exists():
            raise InputError(f"{source} does not exist. Say where the input of {checkpoint} is now with --input.")
        session = cls(checkpoint, task, source, read_table(source, task.read_options))
        session.damaged_lines = damaged
        session._apply(events)
        return session

    def next_text(self) -> str | None:
        """The text to ask about, without waiting for the model. None when every text is answered or skipped."""
        lesson = self._learner.latest()
        if not self._learner.busy and (lesson is None or self._unlearned >= self.retrain_interval):
            self._retrain()
        chosen = lesson.questions if lesson else []
        waiting = chain(chosen, (text.as_py() for text in self.texts))
        return next((text for text in waiting if text not in self.answers and text not in self._skipped), None)

    def as_written(self, text: str) -> tuple[str, int]:
        """How the input first spells a text, and how many rows have it."""
        rows = pc.indices_nonzero(pc.equal(self._row_texts, text))
        return (self.table[self.column][rows[0].as_py()].as_py() if len(rows) else text), len(rows)

    def guess(self, text: str) -> tuple[list[str], float] | None:
        if not self.answers or (lesson := self._learner.latest()) is None:
            return None
        predicted = lesson.fit.model.predict(pa.array([text])).to_pylist()[0]
        return predicted["labels"], predicted["confidence"]

    def estimated_accuracy(self) -> float | None:
        lesson = self._learner.latest()
        return lesson.fit.accuracy if lesson and len(self.answers) >= _FEWEST_FOR_AN_ESTIMATE else None

    def answer(self, text: str, labels: Sequence[str]) -> None:
        in_order = tuple(sorted(labels, key=self.task.labels.index))
        self.record(Event(text=self.as_written(text)[0], labels=in_order))

    def undo(self) -> str | None:
        """Take back the last answer, and return its text."""
        if (text := next(reversed(self.answers), None)) is not None:
            self.record(Event(text=self.as_written(text)[0]))
        return text

    def skip(self, text: str) -> None:
        self._skipped.add(text)

    def record(self, event: Event) -> None:
        append_event(self.checkpoint, event)
        self._apply([event])

    def model(self) -> Model:
        """The model that knows every answer so far. This may wait for training."""
        if not self.answers:
            raise InputError(f"{self.checkpoint} holds no answer yet. Label some texts first.")
        if self._unlearned:
            self._retrain()
        lesson = self._learner.latest(wait=True)
        assert lesson is not None
        return lesson.fit.model

    def labeled(self, with_model: bool) -> pa.Table:
        return labeled_table(self.table, self.column, self.answers, self.model() if with_model else None)

    def save_table(self, with_model: bool, path: Path | None = None) -> Path:
        path = path or self._beside_checkpoint("labeled.csv")
        write_table(self.labeled(with_model), path, [self.source, self.checkpoint])
        return path

    def save_model(self, path: Path | None = None, keep: Path | None = None) -> Path:
        path = path or self._beside_checkpoint("model.npz")
        with replacing(path, [self.source, self.checkpoint, keep]) as draft, draft.open("wb") as file:
            self.model().write(file)
        return path

    def _beside_checkpoint(self, ending: str) -> Path:
        return self.checkpoint.with_name(f"{self.checkpoint.stem.removesuffix('_checkpoint')}_{ending}")

    def _retrain(self) -> None:
        # Spare questions keep the person busy while the next round of training runs.
        question_count = min(3 * self.retrain_interval + 10, _MOST_QUESTIONS_AHEAD)
        self._learner.begin(self.answers, list(self._skipped), question_count)
        self._unlearned = 0

    def _apply(self, events: list[Event]) -> None:
        texts = plain(pa.array([event.text for event in events], pa.string())).to_pylist()
        for event, text in zip(events, texts, strict=True):
            if text is not None:
                self.answers.pop(text, None)
                if event.labels is not None:
                    self.answers[text] = event.labels
                self._unlearned += 1
            self.retrain_interval = event.retrain_interval or self.retrain_interval
            self.label_rest = self.label_rest if event.label_rest is None else event.label_rest
