"""The pairs whose labels would teach a key the most."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dq.errors import InputError
from dq.evaluation.labels import LabelledPairs, decided_pairs, holds_answers, read_pairs
from dq.evaluation.learning import replay_next
from dq.evaluation.replay import Replay, keys_of_pairs, pair_keys, refuse_unless_it_fits
from dq.files.columns import distinct_names
from dq.files.options import DEFAULTS, ReadOptions
from dq.matching.arrays import Indexes, order_by
from dq.resolution import links
from dq.resolution.tables import numbers
from dq.store.store import StoreLike, as_store
from dq.text.hashing import mix

MOST_SUGGESTIONS = 10_000
_LEAST_REACH = 50  # on each side, as many pairs count as near as the key accepts, but at least these
_SHARE_FROM_AFAR = 0.2


def suggest(
    store: StoreLike, count: int = 50, *, labelled: Any = None, options: ReadOptions = DEFAULTS
) -> pd.DataFrame:
    """Up to `count` pairs, with their values and a blank `label` for `learn` to read back.

    Pairs that a person has decided, and those answered in `labelled` (files or DataFrames), are not asked again.
    """
    if not 1 <= count <= MOST_SUGGESTIONS:
        raise InputError(f"The number of pairs must be from 1 to {MOST_SUGGESTIONS:,}, not {count:,}.")
    snapshot = as_store(store).snapshot()
    refuse_unless_it_fits(snapshot)
    given = read_pairs(snapshot, [] if labelled is None else labelled, options)
    replay = replay_next(snapshot)
    evidence = _open_questions(replay, LabelledPairs.joined([given, decided_pairs(snapshot)]))
    left, right = (replay.positions(numbers(evidence, side)) for side in ("left", "right"))
    content = numbers(replay.prepared, "content")
    chosen = _varied(_by_doubt(replay, evidence), content[left], content[right], count)
    return _sheet(replay, left[chosen], right[chosen])


def refuse_to_lose_answers(output: str) -> None:
    if holds_answers(output):
        raise InputError(
            f"{output} may hold labels, which would be lost. Give it as --labelled, and write another file."
        )


def _open_questions(replay: Replay, answered: LabelledPairs) -> pa.Table:
    """No label can change the outcome for copies, thin rows or a veto. An answer also holds for its rows' copies."""
    content = numbers(replay.prepared, "content").view(np.int64)

    def wording(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return pair_keys(content[replay.positions(left)], content[replay.positions(right)])

    evidence = replay.evidence
    evidence = evidence.filter(numbers(evidence, "flags") & (links.VETO | links.THIN | links.COPIES) == 0)
    asked = wording(numbers(evidence, "left"), numbers(evidence, "right"))
    return evidence.filter(~np.isin(asked, wording(answered.left, answered.right)))


def _by_doubt(replay: Replay, evidence: pa.Table) -> Indexes:
    """A repeatable draw that favours scores near the threshold, from above and below in turn.

    Only the very nearest (Lewis and Gale 1994) teach less: they are all alike, and of one kind if the threshold is off.
    """
    matcher, keys = replay.plan.matcher, keys_of_pairs(evidence)
    score = matcher.judge(evidence)
    above = score >= np.float32(matcher.threshold)
    reach, turn = max(above.sum(), _LEAST_REACH), np.zeros(len(score), np.intp)
    for side in map(np.flatnonzero, (above, ~above)):
        side = side[order_by(np.abs(score[side] - matcher.threshold), keys[side])]
        rank = np.arange(1, len(side) + 1)
        near = (rank <= reach) / np.sqrt(rank)
        chance = (1 - _SHARE_FROM_AFAR) * near / near.sum() + _SHARE_FROM_AFAR / max(len(side), 1)
        # Weighted sampling without replacement (Efraimidis and Spirakis 2006), with a hash for the dice.
        turn[side[np.argsort(-np.log((mix(keys[side]) + 1.0) / 2.0**64) / chance)]] = rank
    return order_by(turn, above)


def _varied(order: Indexes, left: np.ndarray, right: np.ndarray, count: int) -> list[int]:
    """No two pairs of the same texts, and a text only comes up again when there are too few others."""
    _, first = np.unique(pair_keys(left.view(np.int64), right.view(np.int64))[order], return_index=True)
    pool = order[np.sort(first)][: 20 * count].tolist()
    uses: Counter[int] = Counter()
    repeats = []
    for pair in pool:
        repeats.append(max(uses[left[pair]], uses[right[pair]]))
        uses.update([left[pair], right[pair]])
    return [pool[at] for at in np.argsort(repeats, kind="stable")[:count]]


def _sheet(replay: Replay, left: Indexes, right: Indexes) -> pd.DataFrame:
    """Each source keeps to its side. The score is left out, so that it cannot sway the answer."""
    sources = (replay.rows["source"].take(side) for side in (left, right))
    swap = pc.greater(*sources).to_numpy()
    left, right = np.where(swap, right, left), np.where(swap, left, right)
    layout, sides = replay.plan.layout, {"left": replay.rows.take(left), "right": replay.rows.take(right)}
    columns = [("label", pa.nulls(len(left), pa.string()))]
    for side, rows in sides.items():
        columns += [(f"{side}_source", rows["source"]), (f"{side}_id", rows["record_id"])]
    texts = [name for name in replay.plan.matcher.columns if not layout.binary[layout.names.index(name)]]
    columns += [(f"{side}_{name}", rows[layout.slot(name)]) for name in texts for side, rows in sides.items()]
    names, values = zip(*columns, strict=True)
    return pa.table(list(values), distinct_names(names)).to_pandas()
