"""How right a store is, by a truth file or by labelled pairs."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dq.errors import InputError
from dq.evaluation.labels import LabelledPairs, read_pairs, read_truth
from dq.evaluation.measures import Accuracy, Truth
from dq.evaluation.replay import Replay, altered, refuse_unless_it_fits, replay_all, verdicts
from dq.files.options import DEFAULTS, ReadOptions
from dq.files.replacing import Inputs
from dq.matching.arrays import dense_rank
from dq.matching.matcher import REASON
from dq.resolution import pipeline, scoring
from dq.resolution.progress import Stages
from dq.resolution.schema import Keys, row_keys
from dq.resolution.tables import RowIndex, numbers
from dq.store import journal
from dq.store.decision_log import DecisionLog
from dq.store.store import Snapshot, StoreLike, as_store
from dq.text.hashing import hash_texts

THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.99)


@dataclass(frozen=True)
class Evaluation:
    store: str
    threshold: float
    across_sources: bool
    figures: dict[str, float]
    curve: pd.DataFrame | None  # threshold, precision, recall, f1, queued
    notes: list[str]

    def to_frame(self) -> pd.DataFrame:
        """The figures, as one row."""
        return pd.DataFrame([self.figures])

    def save(self, path: str | Path, inputs: Inputs = ()) -> None:
        """Write the figures and the curve as one self-contained HTML page."""
        from dq.pages.render import render, write_page

        if self.curve is None:
            raise InputError("There is no curve to draw. Evaluate with a truth file and curve=True.")
        html = render("dq.evaluation", "evaluation.html", evaluation=self, points=self.curve.to_dict("records"))
        write_page(html, path, inputs)


def evaluate(
    store: StoreLike, truth: Any = None, *, pairs: Any = None, curve: bool = False, options: ReadOptions = DEFAULTS
) -> Evaluation:
    """Measure the store as it stands. `truth` gives each row's entity and `pairs` are labelled; either may be left out.

    Each is a file or a DataFrame. With `curve`, the rows are also grouped again at each of several thresholds.
    """
    if truth is None and (pairs is None or curve):
        raise InputError("Give a truth file" + (": the chart needs one." if curve else ", or labelled pairs."))
    snapshot = as_store(store).snapshot()
    refuse_unless_it_fits(snapshot)
    known = None if truth is None else _Known.read(snapshot, truth, options)
    labelled = None if pairs is None else read_pairs(snapshot, pairs, options)
    if labelled is not None and not labelled.is_match.any():
        raise InputError("None of the pairs is labelled as a match, so recall and F1 cannot be measured.")
    policy = snapshot.header.policy
    replay = replay_all(snapshot, policy, snapshot.key())
    figures: dict[str, float] = {"rows": len(replay.rows)}
    if known:
        figures |= _of_groups(known, replay) | _of_blocking(known, replay) | _of_queue(known, snapshot, replay)
    if labelled:
        figures |= _of_pairs(labelled, replay)
    points = _curve(known, snapshot, replay) if known and curve else None
    threshold = replay.plan.matcher.threshold
    return Evaluation(str(store), threshold, policy.one_per_source, figures, points, journal.warnings(snapshot.store))


@dataclass(frozen=True)
class _Known:
    """The rows that the truth covers."""

    keys: Keys
    truth: Truth

    @classmethod
    def read(cls, snapshot: Snapshot, given: Any, options: ReadOptions) -> "_Known":
        keys, entity = read_truth(snapshot, given, options)
        source = None
        if snapshot.header.policy.one_per_source:
            rows = snapshot.rows(["row_key", "source"])
            source = dense_rank(hash_texts(rows["source"]))[RowIndex(numbers(rows, "row_key")).of(keys)]
        return cls(keys, Truth(entity, source))

    def groups(self, rows: pa.Table) -> Keys:
        return numbers(rows, "parent_key")[RowIndex(numbers(rows, "row_key")).of(self.keys)]

    def pairs(self, left: Keys, right: Keys) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The positions of the pairs that have both rows covered, and which pairs those are."""
        (one, has_one), (other, has_other) = map(RowIndex(self.keys).find, (left, right))
        covered = has_one & has_other
        return one[covered], other[covered], covered


def _of_groups(known: _Known, replay: Replay) -> dict[str, float]:
    truth, group = known.truth, known.groups(replay.rows)
    counts = {"rows_in_truth": len(group), "true_pairs": truth.true_pairs}
    return counts | truth.pairwise(group).named() | truth.b_cubed(group).named("b_cubed_")


def _of_blocking(known: _Known, replay: Replay) -> dict[str, float]:
    left, right, _ = known.pairs(numbers(replay.evidence, "left"), numbers(replay.evidence, "right"))
    met = int(known.truth.are_pairs(left, right).sum())
    return {
        "blocking_recall": Accuracy.of_counts(met, len(left), known.truth.true_pairs).recall,
        "pairs_a_row": len(replay.evidence) / len(replay.rows),
    }


def _of_queue(known: _Known, snapshot: Snapshot, replay: Replay) -> dict[str, float]:
    queue = snapshot.queue(["source", "record_id", "master_id", "rank", "candidate_source", "candidate_id"])
    lines = pa.table(
        {
            "row_key": row_keys(queue["source"], queue["record_id"]),
            "candidate": row_keys(queue["candidate_source"], queue["candidate_id"]),
            "rank": queue["rank"],
            "question_id": queue["master_id"],
        }
    )
    # Thin copies wait on one question, and each can be given its own answer.
    waiting = replay.rows.filter(pc.field("question_id") != pc.field("master_id")).select(["row_key", "question_id"])
    shared = waiting.join(lines.drop_columns("row_key"), "question_id", join_type="inner")
    lines = pa.concat_tables([lines, shared.select(lines.column_names)])
    asker, candidate, covered = known.pairs(numbers(lines, "row_key"), numbers(lines, "candidate"))
    truth, group = known.truth, known.groups(replay.rows)
    answered = truth.answered(group, asker, candidate, numbers(lines, "rank")[covered])
    right = truth.right_pairs(group)
    missed, regained = max(truth.possible_pairs - right, 0), truth.right_pairs(answered) - right
    return {
        "queued": snapshot.header.totals["queued"] / len(replay.rows),
        "missed_pairs": missed,
        "queue_worth": regained / missed if missed else float("nan"),
        "f1_after_review": truth.pairwise(answered).f1,
    }


def _of_pairs(labelled: LabelledPairs, replay: Replay) -> dict[str, float]:
    left, right = replay.positions(labelled.left), replay.positions(labelled.right)
    accepted = verdicts(replay.plan.matcher, replay.evidence_for(labelled.left, labelled.right))
    if replay.plan.policy.one_per_source:
        source = numbers(replay.prepared, "source_key")
        accepted &= source[left] != source[right]
    parent = numbers(replay.rows, "parent_key")
    by_key = Accuracy.of_verdicts(accepted, labelled.is_match)
    by_masters = Accuracy.of_verdicts(parent[left] == parent[right], labelled.is_match)
    return {"labelled_pairs": len(labelled)} | by_key.named("pairs_") | by_masters.named("pairs_by_masters_")


def _curve(known: _Known, snapshot: Snapshot, replay: Replay) -> pd.DataFrame:
    """Real grouping and a real queue at each threshold, since a cut through the scores alone would promise more."""
    exchange, matcher = replay.exchange, replay.plan.matcher
    plan = replace(replay.plan, constraints=DecisionLog.read(snapshot.store).constraints(snapshot.header.decisions))
    scores, no_links = matcher.judge(replay.evidence), exchange.collect(replay.scored.links).slice(0, 0)
    points = []
    for threshold in sorted({*THRESHOLDS, matcher.threshold}):
        judge = scoring.Judge(altered(plan, threshold=threshold, judge=lambda _: scores))
        judged = exchange.load(partial(judge, evidence=replay.evidence, stored=no_links), replay.rows)
        moved = altered(plan, threshold=threshold, explain=_no_reasons)
        scored = replace(replay.scored, plan=moved, links=judged["links"], edges=judged["edges"])
        grouped = pipeline.group(exchange, scored, Stages())
        accuracy = known.truth.pairwise(known.groups(grouped.state(exchange)))
        queued = grouped.tally["questions"] / len(replay.rows)
        points.append({"threshold": threshold, **accuracy.named(), "queued": queued})
    return pd.DataFrame(points)


def _no_reasons(prepared: pa.Table, left: np.ndarray, right: np.ndarray) -> pa.Array:
    return pa.repeat(pa.scalar([], pa.list_(REASON)), len(left))
