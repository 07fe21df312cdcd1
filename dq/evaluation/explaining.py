"""Everything that decided the fate of any two rows."""

from dataclasses import dataclass

import pandas as pd
import pyarrow as pa

from dq.errors import InputError
from dq.evaluation.causes import outcome_of
from dq.evaluation.groups import TwoGroups, name_of
from dq.resolution.reasons import reasons
from dq.store import journal
from dq.store.store import StoreLike, as_store


@dataclass(frozen=True)
class Explanation:
    rows: tuple[str, str]  # each as its source and id
    master_ids: tuple[str, str]
    fields: pd.DataFrame  # field, value, other_value, similarity, contribution, veto
    score: float  # what the pair would score, if it was not compared
    threshold: float
    review_floor: float
    compared: bool | None  # None where that makes no difference or is not known
    cause: str
    wording: str
    queued: bool  # whether the review queue offers one row's group as a candidate for the other's
    notes: list[str]

    @property
    def same_master(self) -> bool:
        return self.master_ids[0] == self.master_ids[1]


def explain(
    store: StoreLike, record_id: str, other_id: str, source: str | None = None, other_source: str | None = None
) -> Explanation:
    """Why two rows do or do not share a master. A source is needed only if several have that id."""
    snapshot = as_store(store).snapshot()
    row, other = snapshot.row(record_id, source), snapshot.row(other_id, other_source)
    if row["row_key"] == other["row_key"]:
        raise InputError(f"Both ids name {name_of(row)}. Give two different rows.")
    groups = TwoGroups(snapshot, row, other)
    outcome, matcher = outcome_of(groups), groups.plan.matcher
    listed = reasons(groups.plan, groups.rows, groups.prepared, groups.ends[:1], groups.ends[1:]).flatten()
    return Explanation(
        rows=(name_of(row), name_of(other)),
        master_ids=(row["master_id"], other["master_id"]),
        fields=pa.Table.from_struct_array(listed).rename_columns({"candidate_value": "other_value"}).to_pandas(),
        score=round(outcome.score, 6),
        threshold=matcher.threshold,
        review_floor=matcher.review_floor,
        compared=outcome.compared,
        cause=outcome.cause,
        wording=outcome.wording,
        queued=_is_queued(groups),
        notes=journal.warnings(snapshot.store),
    )


def _is_queued(groups: TwoGroups) -> bool:
    row, other = groups.row, groups.other
    if row["master_id"] == other["master_id"]:
        return False
    if row["question_id"] and row["question_id"] == other["question_id"]:
        return True
    return any(
        len(groups.snapshot.queue(["rank"], master_id=[asker["question_id"]], candidate_master_id=[asked["master_id"]]))
        for asker, asked in ((row, other), (other, row))
        if asker["question_id"]
    )
