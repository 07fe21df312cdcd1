"""Taking the answers in a workbook back in. An answer counts only if the rows are still as the person saw them."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from dq.errors import InputError
from dq.files.columns import find_column
from dq.files.options import DEFAULTS, ReadOptions
from dq.files.read import read_table
from dq.resolution.tables import numbers
from dq.review.desk import Desk
from dq.store.decision_log import SAME, VALUES, Statement
from dq.store.store import StoreLike

ANSWER, LINE = "answer (yes, no or new)", "line (do not change)"
STORED, ALREADY, UNFINISHED = "stored", "already so", "still open: other candidates have no answer"
CHANGED, CONTRARY, GONE = "not stored: its rows have changed", "not stored: answered otherwise", "not stored: deleted"

_YES, _NO, _NEW = "yes", "no", "new"
_WORDS = dict.fromkeys(["yes", "y", "accept", "same", "true"], _YES) | dict.fromkeys(["no", "n", "false"], _NO)
_WORDS |= dict.fromkeys(["new", "keep"], _NEW) | dict.fromkeys(["", "skip", "?"], "")
_LINE_CODE = re.compile(r"L(\w+)-(\d{1,12})-([0-9a-f]{16})-([0-9a-f]{16})")
_MOST_PROBLEMS = 20


@dataclass
class _Reply:
    """All that the sheet says on one question. Rows are positions, or -1 for one that is no longer stored."""

    row: int
    operation: int  # the last that the sheet shows
    statements: int  # how much of the decision log it shows
    candidates: dict[str, set[int]] = field(default_factory=dict)  # by what was said of them

    @property
    def answer(self) -> str:
        return next(word for word in (_YES, _NEW, _NO) if word in self.candidates)


def line_code(desk: Desk, row_key: int, candidate_key: int) -> str:
    """Which state of the store a line shows, and which two rows. Ids would not survive being read as numbers."""
    state = f"{desk.index.snapshot.header.operations[-1].id}-{len(desk.answers.log.statements)}"
    return f"L{state}-{row_key % 2**64:016x}-{candidate_key % 2**64:016x}"


def queue_in(
    store: StoreLike, path: str | Path, options: ReadOptions = DEFAULTS, *, by: str | None = None
) -> pd.DataFrame:
    """Store the answers, in one commit. Gives the outcome for each question that has any."""
    desk = Desk(store, by)
    replies = _replies(desk, _cells(path, options), path)
    with desk.current(desk.index.operation):
        judged = _judge_all(desk, replies)
        desk.store_all(
            [
                ("accept" if reply.answer == _YES else "keep", statements)
                for reply, (_, statements) in zip(replies, judged, strict=True)
                if statements
            ]
        )
    lines = [
        (*(desk.index.ids([reply.row])[0] if reply.row >= 0 else (None, None)), reply.answer, outcome)
        for reply, (outcome, _) in zip(replies, judged, strict=True)
    ]
    return pd.DataFrame(lines, columns=["source", "record_id", "answer", "outcome"])


def holds_new_answers(desk: Desk, path: str | Path) -> bool:
    """Whether writing over this file could lose somebody's work."""
    cells = None
    try:
        cells = _cells(path, DEFAULTS)
        return any(outcome in (STORED, UNFINISHED) for outcome, _ in _judge_all(desk, _replies(desk, cells, path)))
    except InputError:
        return cells is not None


def _judge_all(desk: Desk, replies: list[_Reply]) -> list[tuple[str, list[Statement]]]:
    index, log = desk.index, desk.answers.log.statements
    updated, edited = numbers(index.rows, "updated_in"), np.full(len(index.rows), -1)
    edits = np.flatnonzero(pc.equal(log["claim"], VALUES).to_numpy())
    rows, stored = index.locate(log["source"].take(edits), log["record_id"].take(edits))
    np.maximum.at(edited, rows[stored], edits[stored])
    judged, answered = [], set()
    for reply in replies:
        outcome, statements = _judge(desk, reply, updated, edited)
        if statements:
            # Rows that asked apart may have become one group since, and it can have only one answer.
            if (question := index.question_of[reply.row]) in answered:
                outcome, statements = CHANGED, []
            answered.add(question)
        judged.append((outcome, statements))
    return judged


def _judge(desk: Desk, reply: _Reply, updated: np.ndarray, edited: np.ndarray) -> tuple[str, list[Statement]]:
    """For each row, `updated` is the operation that last changed it, and `edited` its last edit's place in the log."""
    index, said = desk.index, reply.candidates
    chosen = next(iter(said[_YES])) if _YES in said else None
    if reply.row < 0 or chosen == -1:
        return GONE, []
    question, waiting = int(index.question_of[reply.row]), desk.answers.of_row(reply.row)
    if question < 0 or waiting or (chosen is not None and index.parent[chosen] == index.parent[reply.row]):
        groups = {int(index.parent[reply.row])}
        if waiting and waiting["claim"] == SAME:
            groups.add(int(index.parent[index.position((waiting["other_source"], waiting["other_id"]))]))
        if chosen is not None:
            return ALREADY if index.parent[chosen] in groups else CONTRARY, []
        refused = {int(index.parent[row]) for rows in said.values() for row in rows if row >= 0}
        return CONTRARY if groups & refused or (_NEW in said and len(groups) > 1) else ALREADY, []
    offered = index.candidate[index.candidates[question]]
    seen = np.append(index.members[question], offered if chosen is None else chosen)
    if updated[seen].max() > reply.operation or edited[seen].max() >= reply.statements:
        return CHANGED, []
    if chosen is not None:
        return STORED, desk.accepting(question, index.ids([chosen])[0])
    if _NEW in said or set(index.parent[offered]) <= {index.parent[row] for row in said[_NO] if row >= 0}:
        return STORED, desk.keeping(question)
    return UNFINISHED, []


def _cells(path: str | Path, options: ReadOptions) -> list[list[str | None]]:
    table = read_table(path, options)
    return [table[find_column(name, table.column_names, path)].to_pylist() for name in (ANSWER, LINE)]


def _replies(desk: Desk, columns: list[list[str | None]], path: str | Path) -> list[_Reply]:
    index = desk.index
    operations = {done.id: number for number, done in enumerate(index.snapshot.header.operations, 1)}
    problems, lines = [], []
    for number, (answer, line) in enumerate(zip(*columns, strict=True), 1):
        word, parts = _WORDS.get((answer or "").strip().casefold()), _LINE_CODE.fullmatch((line or "").strip())
        if word is None and answer and line:
            problems.append(f'Data row {number}: "{answer[:40]}" is no answer. Write yes, no or new, or nothing.')
        elif word and not parts:
            problems.append(f'Data row {number}: the cell under "{LINE}" has been changed.')
        elif word and parts:
            if parts[1] not in operations:
                raise InputError(f"{path} holds the queue of another store than {desk.store}.")
            lines.append((number, word, (operations[parts[1]], int(parts[2])), int(parts[3], 16), int(parts[4], 16)))
    at, stored = index.by_key.find(np.array([key for line in lines for key in line[3:]], np.uint64).view(np.int64))
    replies: dict[int, _Reply] = {}
    for (number, word, state, key, _), (row, candidate) in zip(
        lines, np.where(stored, at, -1).reshape(-1, 2).tolist(), strict=True
    ):
        said = replies.setdefault(key, _Reply(row, *state)).candidates
        said.setdefault(word, set()).add(candidate)
        accepted = said.get(_YES, set())
        if accepted and (len(accepted) > 1 or _NEW in said or accepted & said.get(_NO, set())):
            problems.append(f"Data row {number}: its question has another answer. Give one yes, or new.")
    if problems:
        raise InputError("\n  ".join([f"Nothing in {path} was stored:", *problems[:_MOST_PROBLEMS]]))
    return list(replies.values())
