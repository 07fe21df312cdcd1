"""Fitting a store's key to labelled pairs, or to the decisions made in review."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from dq.errors import InputError
from dq.evaluation.labels import LabelledPairs, decided_pairs, read_pairs
from dq.evaluation.measures import Accuracy
from dq.evaluation.replay import Replay, pair_keys, refuse_unless_it_fits, replay_all, verdicts
from dq.evaluation.weights import fit_weights
from dq.files.options import DEFAULTS, ReadOptions
from dq.matching.arrays import Mask
from dq.matching.declared import DeclaredMatcher
from dq.matching.keys import Key, matcher_from
from dq.matching.matcher import Learner, Matcher
from dq.resolution import links, scoring
from dq.resolution.tables import numbers, with_columns
from dq.store import journal
from dq.store.store import Snapshot, StoreLike, as_store

FEWEST_PAIRS, FEWEST_OF_A_KIND = 10, 3
_STRANGERS = 2_000


@dataclass(frozen=True)
class Learning:
    key: dict[str, Any]
    changes: pd.DataFrame  # setting, before, after
    accuracy: pd.DataFrame  # for training and validation pairs, before and after: precision, recall, f1
    gained: int  # pairs of stored rows that only the new key accepts
    lost: int  # and that only the old one does
    notes: list[str]


def learn(
    store: StoreLike,
    pairs: Any = None,
    *,
    validation: Any = None,
    preview: bool = False,
    options: ReadOptions = DEFAULTS,
) -> Learning:
    """Fit the key to `pairs` (a file or DataFrame, or a list of them), or else to the store's decisions.

    `validation` pairs only place the threshold. Unless it is a `preview`, the new key waits for `deduplicate`.
    """
    snapshot, notes = as_store(store).snapshot(), list[str]()
    refuse_unless_it_fits(snapshot)
    training = _settled(decided_pairs(snapshot) if pairs is None else read_pairs(snapshot, pairs, options), notes)
    held_out = _settled(read_pairs(snapshot, [] if validation is None else validation, options), notes)
    if validation is not None:
        _refuse_too_few(held_out, "The validation pairs hold", "Label more, or leave them out.")
        repeated = np.isin(pair_keys(training.left, training.right), pair_keys(held_out.left, held_out.right))
        training = training.filter(~repeated)
        notes += [f"Pairs in both sets, used only for validation: {repeated.sum():,}."] * bool(repeated.any())
    holder = f"The decisions in {snapshot.store} hold" if pairs is None else "The training pairs hold"
    _refuse_too_few(training, holder, "`dq suggest` chooses pairs that are worth labelling.")

    labelled = LabelledPairs.joined([training, held_out])
    is_held_out = np.arange(len(labelled)) >= len(training)
    replay = replay_next(snapshot)
    evidence = replay.evidence_for(labelled.left, labelled.right)
    before, policy = replay.plan.matcher, replay.plan.policy
    after = _fitted(replay, evidence, labelled.is_match, is_held_out)
    _refuse_if_groups_would_run_away(replay, after)
    if not preview and isinstance(after, DeclaredMatcher):
        journal.propose(snapshot.store, policy.model_copy(update={"key": after.key}))
    elif not preview:
        journal.propose(snapshot.store, policy, after.to_plain())

    on_labels = {"before": verdicts(before, evidence), "after": _verdicts_after(after, replay, evidence)}
    was, now = verdicts(before, replay.evidence), _verdicts_after(after, replay, replay.evidence)
    if barred := int((labelled.is_match & (numbers(evidence, "flags") & (links.VETO | links.THIN) > 0)).sum()):
        notes.append(f"Labelled matches that are vetoed or too thin, which no score can join: {barred:,}.")
    accuracy = _accuracy(on_labels, labelled.is_match, is_held_out)
    changes = _changes(before.to_plain(), after.to_plain())
    return Learning(after.to_plain(), changes, accuracy, int((now & ~was).sum()), int((was & ~now).sum()), notes)


def replay_next(snapshot: Snapshot) -> Replay:
    """The rows scored by the key that waits for `dq dedupe`, or else by the one in force, on today's term counts."""
    header, waiting = snapshot.header, journal.waiting_proposal(snapshot)
    policy = waiting.policy if waiting else header.policy
    plain = (waiting and waiting.key) or (header.key if policy.scores_as(header.policy) else None)
    return replay_all(snapshot, policy, Key(matcher_from(plain), calibrated=True) if plain else None)


def _settled(pairs: LabelledPairs, notes: list[str]) -> LabelledPairs:
    """Each pair once, in an order that does not depend on the file's, and without those labelled both ways."""
    _, first, same = np.unique(pair_keys(pairs.left, pairs.right), return_index=True, return_inverse=True)
    torn = np.bincount(same, pairs.is_match != pairs.is_match[first][same], len(first)) > 0
    if torn.any():
        notes.append(f"Pairs labelled both ways, and left out: {torn.sum():,}.")
    return pairs.filter(first[~torn])


def _refuse_too_few(pairs: LabelledPairs, holder: str, cure: str) -> None:
    matches = int(pairs.is_match.sum())
    if len(pairs) < FEWEST_PAIRS or min(matches, len(pairs) - matches) < FEWEST_OF_A_KIND:
        raise InputError(
            f"{holder} {matches:,} labelled as the same and {len(pairs) - matches:,} as different. Learning needs at "
            f"least {FEWEST_PAIRS} pairs, with {FEWEST_OF_A_KIND} of each kind. {cure}"
        )


def _fitted(replay: Replay, evidence: pa.Table, is_match: Mask, is_held_out: Mask) -> Matcher:
    matcher, prepared = replay.plan.matcher, replay.prepared
    left, right = (replay.positions(numbers(evidence, side)) for side in ("left", "right"))
    if isinstance(matcher, DeclaredMatcher):
        return DeclaredMatcher(fit_weights(matcher, prepared, left, right, is_match, is_held_out), matcher.identifying)
    if not isinstance(matcher, Learner):
        raise InputError("This kind of key cannot learn. Write it out with `dq key --declared`, and fit that.")
    return matcher.learn(prepared, left, right, is_match, evidence, is_held_out if is_held_out.any() else None)


def _refuse_if_groups_would_run_away(replay: Replay, learned: Matcher) -> None:
    """Labelled pairs are mostly look-alikes, so a key can fit them well and still take strangers for matches.

    Only low scores between strangers keep groups from chaining into one.
    """
    before, keys = replay.plan.matcher, numbers(replay.rows, "row_key")
    order = np.argsort(keys)[: _STRANGERS + 1]  # keys are hashes, so neighbours in this order are random pairs
    evidence = scoring.compare(before, replay.prepared, order[:-1], order[1:])
    strangers = evidence.filter((before.judge(evidence) < before.review_floor) & ~numbers(evidence, "veto"))
    if learned.transitive or len(strangers) < FEWEST_PAIRS:
        return
    if learned.judge(strangers).mean() >= learned.least_agreement * learned.threshold:
        raise InputError(
            "The key that fits these labels scores rows picked at random so highly that unrelated groups would merge. "
            "It was not stored. Add pairs of plainly different things, labelled 0, and learn again."
        )


def _verdicts_after(matcher: Matcher, replay: Replay, evidence: pa.Table) -> Mask:
    """A declared key's weights are part of its comparison, so its pairs are compared again."""
    if isinstance(matcher, DeclaredMatcher):
        left, right = (replay.positions(numbers(evidence, side)) for side in ("left", "right"))
        evidence = scoring.compare(matcher, replay.prepared, left, right)
        evidence = with_columns(evidence, {"flags": numbers(evidence, "veto") * links.VETO})
    return verdicts(matcher, evidence)


def _accuracy(accepted: dict[str, Mask], is_match: Mask, is_held_out: Mask) -> pd.DataFrame:
    return pd.DataFrame(
        {"pairs": name, "count": int(part.sum()), "matches": int(is_match[part].sum()), "key": when}
        | Accuracy.of_verdicts(verdict[part], is_match[part]).named()
        for name, part in (("training", ~is_held_out), ("validation", is_held_out))
        for when, verdict in accepted.items()
        if part.any()
    )


def _changes(before: dict[str, Any], after: dict[str, Any]) -> pd.DataFrame:
    """The settings that differ: the most general first, and among equals the one that moved furthest."""
    old, new = dict(_settings(before)), dict(_settings(after))

    def importance(path: tuple[str, ...]) -> tuple[int, float]:
        one, other = (value if isinstance(value, int | float) else 0 for value in (old.get(path), new[path]))
        return len(path), -abs(one - other)

    changed = sorted((path for path in new if (new[path] or None) != (old.get(path) or None)), key=importance)
    lines = [(".".join(path), old.get(path), new[path]) for path in changed]
    return pd.DataFrame(lines, columns=["setting", "before", "after"], dtype=object)


def _settings(plain: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """A field goes by its column and method. Any other list, such as one of trees, is given by its length."""
    if isinstance(plain, dict):
        for name, value in plain.items():
            yield from _settings(value, (*path, str(name)))
    elif isinstance(plain, list) and plain and all(isinstance(item, dict) and "method" in item for item in plain):
        for field in plain:
            yield from _settings(field, (f"{field['column']} ({field['method']})",))
    else:
        yield path, len(plain) if isinstance(plain, list) else plain
