"""Fit the model without labels: u from random pairs, m and the relations by expectation maximisation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dq.matching.arrays import Mask
from dq.matching.records.fields import USUAL_CHANCE, Field, principal_of
from dq.matching.records.levels import Bytes, Level
from dq.matching.records.model import LEVEL_NAMES, Floats, Model, Odds, Relation, field_weights

Table = NDArray[np.float64]

# By level: what is assumed of matches, and of random pairs, until the data says otherwise.
_USUAL_M = np.array([0, 0.03, 0.01, 0.015, 0.005, 0.03, 0.04, 0.01, 0.01, 0.1, 0.75])
_USUAL_U = np.array([0, 0.87, 0.1, 0.02, 2e-4, 5e-4, 5e-4, 5e-4, 1e-4, 1e-3, 1e-3])
_ASSUMED_MATCHES, _ASSUMED_RANDOM_PAIRS, _ASSUMED_RELATIVES = 20, 500, 0.3
_UNFORESEEN_RELATIVES = 0.01
_FEWEST_PAIRS = 1000  # two rows alone are no likelier to match than two of a small file
_ROUNDS, _STEPS = 3, 8
_MOST_RELATIONS = 24
_LEAST_RELATIVES = 3
_LEAST_EXCESS = 5  # how many times commoner a relation must be than matches with that many errors
_MOST_RENAMED = 0.01
_ENOUGH_PLAIN_PAIRS, _SELDOM = 5, 0.35


@dataclass(frozen=True)
class Pairs:
    levels: Bytes
    rarities: Bytes
    stand_for: float  # candidate pairs, each
    possible: float  # pairs of rows
    rows: int


def chance_levels(fields: list[Field], random_levels: Bytes) -> Table:
    u = np.array([np.bincount(levels, minlength=len(Level)) for levels in random_levels], np.float64)
    for row, field in zip(u, fields, strict=True):
        usual = _USUAL_U.copy()
        usual[[Level.TYPO, Level.EQUAL]] = min(USUAL_CHANCE[field.kind], 0.02), USUAL_CHANCE[field.kind]
        row += _ASSUMED_RANDOM_PAIRS * usual
    return _normalised(u)


def fit(fields: list[Field], u: Table, pairs: Pairs) -> Model:
    principal = principal_of(fields)
    m = _normalised(np.tile(_USUAL_M, (len(fields), 1)))
    incidental = _incidental(fields, field_weights(fields, m, u, pairs.levels, pairs.rarities), pairs)
    m[incidental] = u[incidental]
    usual = m.copy()
    fields = [
        field.model_copy(update={"chance": 1.0}) if idle else field
        for field, idle in zip(fields, incidental, strict=True)
    ]
    personal = np.array([field.principal or (field.kind == "date" and field.selective) for field in fields])
    assumed = _assumed_relations(fields, principal, personal)
    weights = field_weights(fields, m, u, pairs.levels, pairs.rarities)
    seen = [differ for differ in _frequent_patterns(fields, weights) if not (assumed == differ).all(axis=1).any()]
    differ = np.array([*assumed, *seen])
    same = np.array([_is_match(fields, personal, each, pairs.rows) for each in differ])
    is_assumed = np.arange(len(differ)) < len(assumed)
    # With one telling field, a relative cannot be told from a renamed match. Most of such pairs are relatives.
    lone_principal = personal.sum() == 1
    free = (differ & [field.selective for field in fields]).sum(axis=1) >= 2
    free |= ~differ.any(axis=1) | (lone_principal & (differ == personal).all(axis=1))
    found = np.where(free, max(pairs.levels.shape[1], 1) / 10, 0)
    for _ in range(_ROUNDS):
        for _ in range(_STEPS):
            shares = _shares(found, is_assumed, pairs)
            belief = _beliefs(field_weights(fields, m, u, pairs.levels, pairs.rarities), differ, shares)
            found = np.where(free, belief.sum(axis=1), 0)
            m = _match_levels(pairs.levels, belief[0], usual, principal if lone_principal else None)
        errors = np.where(m < u, m, 0).sum(axis=1)
        explained = found[0] * np.where(differ & [field.selective for field in fields], errors, 1).prod(axis=1)
        free &= same | ((found > _LEAST_EXCESS * explained) & (found >= _LEAST_RELATIVES)) | (differ.sum(axis=1) == 1)
        found = np.where(free, found, 0)
    columns = np.array([field.column for field in fields])
    return Model(
        levels={
            field.column: {
                name: Odds(m=_short(m[number, level]), u=_short(u[number, level]))
                for level, name in enumerate(LEVEL_NAMES)
                if level != Level.BLANK
            }
            for number, field in enumerate(fields)
        },
        relations=[
            Relation(differ=columns[each].tolist(), share=_short(share), same=bool(is_same))
            for each, share, is_same in zip(differ, _shares(found, is_assumed, pairs), same, strict=True)
            if share > 0
        ],
        unforeseen=_short(_UNFORESEEN_RELATIVES / (pairs.possible + _FEWEST_PAIRS)),
    )


def _incidental(fields: list[Field], weights: Floats, pairs: Pairs) -> Mask:
    """Fields such as an account number, which mostly differ even between rows that are otherwise plainly one.

    Two of them would pass for a relation, and take every match.
    """
    may_be = np.array([field.incidental is not False and not field.principal for field in fields])
    named = np.array([field.selective for field in fields]) & ~may_be
    plain = (weights[named] >= 0).all(axis=0) & (weights[principal_of(fields)] > 1)
    plain &= np.maximum(weights, 0).sum(axis=0) > np.log(pairs.possible + _FEWEST_PAIRS) + 3
    filled = (pairs.levels[:, plain] != Level.BLANK).sum(axis=1)
    agreed = (pairs.levels[:, plain] >= Level.PART).sum(axis=1)
    declared = np.array([bool(field.incidental) for field in fields])
    return declared | (may_be & (filled >= _ENOUGH_PLAIN_PAIRS) & (agreed < _SELDOM * filled))


def _assumed_relations(fields: list[Field], principal: int, personal: Mask) -> Mask:
    """A match first, then a household, twins and someone who has moved."""
    relations = [np.zeros(len(fields), bool), personal, np.arange(len(fields)) == principal]
    if personal.sum() > 1:
        relations.append(np.array([field.place for field in fields]) & ~personal)
    _, firsts = np.unique(relations, axis=0, return_index=True)
    return np.array([relations[at] for at in sorted(firsts) if not relations[at].all()])


def _frequent_patterns(fields: list[Field], weights: Floats) -> list[Mask]:
    """The commonest sets of fields that fail to agree, where two selective fields or more plainly disagree."""
    selective = np.array([field.selective for field in fields])
    clear = ((weights[selective] < 0).sum(axis=0) >= 2) & (weights[selective] > 1).any(axis=0)
    differ = (weights[:, clear] <= 1) & selective[:, None]
    if not differ.shape[1]:
        return []
    packed = np.ascontiguousarray(np.packbits(differ, axis=0).T)
    _, firsts, counts = np.unique(packed.view(f"V{packed.shape[1]}").ravel(), return_index=True, return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:_MOST_RELATIONS]
    return [differ[:, firsts[at]] for at in commonest if counts[at] >= _LEAST_RELATIVES]


def _is_match(fields: list[Field], personal: Mask, differ: Mask, rows: int) -> bool:
    """Rows that share a name, a date and enough else are one thing, though a whole address changed at once."""
    if not differ.any():
        return True
    shared = [field for field, differs in zip(fields, differ, strict=True) if not differs]
    moved = any(field.place for field, differs in zip(fields, differ, strict=True) if differs)
    identifies = sum(-np.log(field.chance) for field in shared if field.selective) > np.log(rows + 100) + 5
    return bool(moved and identifies and personal.sum() > 1 and not (personal & differ).any())


def _shares(found: Table, is_assumed: Mask, pairs: Pairs) -> Table:
    counts = found * pairs.stand_for + is_assumed * _ASSUMED_RELATIVES
    counts[0] += 1
    return np.minimum(counts / (pairs.possible + _FEWEST_PAIRS), 0.1)


def _beliefs(weights: Floats, differ: Mask, shares: Table) -> Floats:
    """The probability of each relation for each pair. What is left over belongs to unrelated rows."""
    with np.errstate(divide="ignore"):
        logits = (~differ).astype(np.float32) @ weights + np.log(shares).astype(np.float32)[:, None]
    top = np.maximum(logits.max(axis=0, initial=0), 0)
    odds = np.exp(np.maximum(logits - top, -60))
    return odds / (odds.sum(axis=0) + np.exp(-np.minimum(top, 60)))


def _match_levels(levels: Bytes, is_match: Floats, usual: Table, seldom_renamed: int | None) -> Table:
    counts = np.array([np.bincount(each, is_match, len(Level)) for each in levels])
    m = _normalised(counts + _ASSUMED_MATCHES * usual)
    if seldom_renamed is not None:
        unlike = [Level.DIFFERENT, Level.FAINT]
        m[seldom_renamed, unlike] *= min(1, _MOST_RENAMED / m[seldom_renamed, unlike].sum())
    return m


def _normalised(counts: Table) -> Table:
    shares = counts / counts[:, 1:].sum(axis=1, keepdims=True)
    shares[:, Level.BLANK] = 1
    return shares


def _short(number: float) -> float:
    return float(f"{number:.3g}")
