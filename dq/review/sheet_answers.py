"""Taking the answers in a workbook back in. An answer counts only if the rows are still as the person saw them."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from dq.errors import InputError
from dq.files.columns import find_column
from dq.files.options import DEFAULTS, ReadOptions
from dq.files.read import read_table
from dq.resolution.tables import numbers
from dq.review.desk import Desk
from dq.review.sheet import ANSWER, LINE, LINE_FORM
from dq.store.decision_log import SAME, Statement
from dq.store.store import StoreLike

STORED, ALREADY, UNFINISHED = "stored", "already so", "still open: other candidates have no answer"
CHANGED, CONTRARY, GONE = "not stored: its rows have changed", "not stored: answered otherwise", "not stored: deleted"

_YES, _NO, _NEW = "yes", "no", "new"
_WORDS = dict.fromkeys(["yes", "y", "accept", "same", "true"], _YES) | dict.fromkeys(["no", "n", "false"], _NO)
_WORDS |= dict.fromkeys(["new", "keep"], _NEW) | dict.fromkeys(["", "skip", "?"], "")
_MOST_PROBLEMS = 20


@dataclass
class _Reply:
    """All that the sheet says on one question. Rows are positions, or -1 for one that is no longer stored."""

    row: int
    operation: int
    candidates: dict[str, set[int]] = field(default_factory=dict)  # by what was said of them


def queue_in(
    store: StoreLike, path: str | Path, options: ReadOptions = DEFAULTS, *, by: str | None = None
) -> pd.DataFrame:
    """Store the answers, in one commit. Gives the outcome for each question that has any."""
    desk = Desk(store, by)
    replies = _read(desk, path, options)
    with desk.current(desk.index.operation):
        index, decisions, outcomes = desk.index, [], []
        updated = numbers(index.rows, "updated_in")
        taken: dict[int, int] = {}
        for reply in replies:
            question = int(index.question_of[reply.row]) if reply.row >= 0 else -1
            outcome, statements = _judge(desk, reply, question, updated)
            # Rows that asked apart may have become one group since, and it can have only one answer.
            if statements and taken.setdefault(question, reply.row) != reply.row:
                outcome, statements = CHANGED, []
            if statements:
                decisions.append(("accept" if _YES in reply.candidates else "keep", statements))
            said = next(word for word in (_YES, _NEW, _NO) if word in reply.candidates)
            outcomes.append((*(index.ids([reply.row])[0] if reply.row >= 0 else (None, None)), said, outcome))
        desk.store_all(decisions)
    return pd.DataFrame(outcomes, columns=["source", "record_id", "answer", "outcome"])


def _judge(desk: Desk, reply: _Reply, question: int, updated: np.ndarray) -> tuple[str, list[Statement]]:
    index, said = desk.index, reply.candidates
    chosen = next(iter(said[_YES])) if _YES in said else None
    if reply.row < 0 or chosen == -1:
        return GONE, []
    waiting = desk.answers.of_row(reply.row)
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
    if updated[seen].max() > reply.operation:
        return CHANGED, []
    if chosen is not None:
        return STORED, desk.accepting(question, index.ids([chosen])[0])
    if _NEW in said or set(index.parent[offered]) <= {index.parent[row] for row in said[_NO] if row >= 0}:
        return STORED, desk.keeping(question)
    return UNFINISHED, []


def _read(desk: Desk, path: str | Path, options: ReadOptions) -> list[_Reply]:
    table, index = read_table(path, options), desk.index
    columns = [table[find_column(name, table.column_names, path)].to_pylist() for name in (ANSWER, LINE)]
    operations = {done.id: number for number, done in enumerate(index.snapshot.header.operations, 1)}
    problems, lines = [], []
    for number, (answer, line) in enumerate(zip(*columns, strict=True), 1):
        word, parts = _WORDS.get((answer or "").strip().casefold()), LINE_FORM.fullmatch((line or "").strip())
        if word is None and line:
            problems.append(f'Data row {number}: "{answer[:40]}" is no answer. Write yes, no or new, or nothing.')
        elif word != "" and not parts:
            problems.append(f'Data row {number}: the cell under "{LINE}" has been changed.')
        elif word and parts:
            if parts[1] not in operations:
                raise InputError(f"{path} holds the queue of another store than {desk.store}.")
            lines.append((number, word, operations[parts[1]], int(parts[2], 16), int(parts[3], 16)))
    at, stored = index.by_key.find(np.array([key for line in lines for key in line[3:]], np.uint64).view(np.int64))
    replies: dict[int, _Reply] = {}
    for (number, word, operation, key, _), (row, candidate) in zip(
        lines, np.where(stored, at, -1).reshape(-1, 2).tolist(), strict=True
    ):
        said = replies.setdefault(key, _Reply(row, operation)).candidates
        said.setdefault(word, set()).add(candidate)
        accepted = said.get(_YES, set())
        if accepted and (len(accepted) > 1 or _NEW in said or accepted & said.get(_NO, set())):
            problems.append(f"Data row {number}: its question has another answer. Give one yes, or new.")
    if problems:
        raise InputError("\n  ".join([f"Nothing in {path} was stored:", *problems[:_MOST_PROBLEMS]]))
    return list(replies.values())
