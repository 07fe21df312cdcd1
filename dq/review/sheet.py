"""The open questions as a workbook: one line for each candidate, with a cell for the answer."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from dq.errors import InputError
from dq.files.replacing import check_output
from dq.files.workbook import MOST_ROWS, Marked, writing_workbook
from dq.resolution.queue import MOST_CANDIDATES
from dq.review.desk import Desk
from dq.review.selection import View
from dq.review.sheet_answers import ANSWER, LINE, holds_new_answers, line_code
from dq.store.store import StoreLike
from dq.text.chunks import flat

_QUESTIONS_A_BATCH = 2_000
_LONGEST_TEXT = 4_000


def queue_out(store: StoreLike, path: str | Path, candidates: int = MOST_CANDIDATES) -> int:
    """Write the unanswered questions, best score first. Gives their number."""
    if Path(path).suffix.lower() != ".xlsx":
        raise InputError(f"{path} must end in .xlsx.")
    desk = Desk(store)
    index = desk.index
    if check_output(path).is_file() and holds_new_answers(desk, path):
        raise InputError(
            f"{path} holds answers that are not stored. Take them in with `dq queue-in`, or choose another name."
        )
    questions = desk.selector.select(View())
    questions = questions[desk.answers.is_open[questions]]
    lines = np.minimum(index.candidates.start(questions + 1) - index.candidates.start(questions), candidates).sum()
    if lines >= MOST_ROWS:
        raise InputError(
            f"The queue would take {lines:,} lines, and a sheet holds {MOST_ROWS - 1:,}. "
            "Give fewer --candidates, or use `dq review`."
        )
    texts = [name for name in index.columns if name in index.text_columns]
    compared = [name for name in texts if name in index.key_columns]
    others = [name for name in texts if name not in compared]
    columns = ["question", ANSWER, *_paired(compared), "score", "objection", "rows answered", *_paired(others)]
    columns += ["source", "record_id", "candidate_source", "candidate_id", "category", LINE]
    with writing_workbook(path) as book:
        book.add_sheet("Queue", columns, _lines(desk, questions, candidates, compared, others), {"score": "0.00"})
    return len(questions)


def _paired(names: list[str]) -> list[str]:
    return [f"{side}: {name}" for name in names for side in ("row", "candidate")]


def _shown(values: dict[str, str | None]) -> dict[str, str | None]:
    """Values are only there to be read, so a very long one is cut rather than stop the sheet."""
    return {
        name: f"{text[:_LONGEST_TEXT]}…" if text and len(text) > _LONGEST_TEXT else text
        for name, text in values.items()
    }


def _lines(desk: Desk, questions: np.ndarray, most: int, compared: list[str], others: list[str]) -> Iterator[list[Any]]:
    index, answers = desk.index, desk.answers
    reasons = flat(index.reasons)
    for first in range(0, len(questions), _QUESTIONS_A_BATCH):
        batch = questions[first : first + _QUESTIONS_A_BATCH]
        lists = [index.candidates[question][:most] for question in batch]
        lines, owner = np.concatenate(lists), np.repeat(np.arange(len(batch)), list(map(len, lists)))
        rows, sizes = index.records(index.asker[batch]), [len(answers.open_members(question)) for question in batch]
        for at, other, score, why in zip(
            owner.tolist(),
            index.records(index.candidate[lines]),
            index.scores[lines].tolist(),
            reasons.take(lines).to_pylist(),
            strict=True,
        ):
            row, number = rows[at], first + at + 1
            sides = _shown(answers.values(row)), _shown(answers.values(other))
            objection = "; ".join(f"{line['field']}: {line['veto']}" for line in why or [] if line["veto"])
            yield [
                Marked(number, "changed") if number % 2 else number,  # bands show where a question ends
                Marked(None, "warning"),
                *(values[name] for name in compared for values in sides),
                score,
                Marked(objection, "bad") if objection else None,
                sizes[at],
                *(values[name] for name in others for values in sides),
                *(record[name] for record in (row, other) for name in ("source", "record_id")),
                row["category"],
                line_code(desk, row["row_key"], other["row_key"]),
            ]
