"""The reasons for a pair's score: each column, the words that differ, and each attribute that conflicts."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.arrays import find
from dq.matching.descriptions import signs, verdicts
from dq.matching.descriptions.comparing import Evidence
from dq.matching.descriptions.differences import Wording, differences
from dq.matching.descriptions.layout import Layout
from dq.matching.descriptions.ragged import Ragged
from dq.matching.matcher import REASON, Positions, Scores
from dq.text.chunks import flat
from dq.text.hashing import combine, hash_texts


def explain(
    layout: Layout, prepared: pa.Table, left: Positions, right: Positions, evidence: Evidence, strict: Scores | None
) -> pa.ListArray:
    """`strict` is the score by the rules for a catalogue, where those apply. It all comes from the description."""
    every = np.arange(len(left))
    shares = signs.contributions(layout, evidence) if strict is None else {layout.description: strict}
    covered = (evidence["less_covered"] + evidence["more_covered"]) / 2
    objection = _objection(evidence, strict is not None)
    reasons = [
        _reasons(every, layout.description, similarity=covered, contribution=shares[layout.description], veto=objection)
    ]
    for column, kind in layout.others.items():
        similarity = evidence[layout.slot(column)]
        if kind == "text":
            similarity = evidence.get("details_cosine", similarity)
        reasons.append(_reasons(every, column, similarity=similarity, contribution=shares.get(column)))
    reasons += [_differing_words(prepared, left, right), _conflicting_attributes(prepared, left, right)]
    listed = pa.concat_tables(reasons).sort_by("pair")
    offsets = np.searchsorted(listed["pair"].to_numpy(), np.arange(len(left) + 1)).astype(np.int32)
    return pa.ListArray.from_arrays(
        offsets, pa.StructArray.from_arrays([flat(listed[name]) for name in REASON.names], fields=list(REASON))
    )


def _objection(evidence: Evidence, strict: bool) -> pa.Array:
    """Why the descriptions cannot match without a person."""
    differs = strict & ~verdicts.equivalent(evidence)
    objections = {
        "one says the opposite of the other": verdicts.variants(evidence) & evidence["negated"],
        "the same words, in an order that changes the meaning": (evidence["more_unshared"] == 0)
        & verdicts.variants(evidence)
        & differs,
        "variants: they agree but for one word or number": verdicts.variants(evidence)
        & (evidence["fewer_unshared"] > 0),
        "each has a number that the other lacks": differs & (evidence["fewer_numbers"] > 0),
        "too thin to identify an item": evidence["thin"],
    }
    first = np.select(list(objections.values()), list(range(len(objections))), len(objections))
    return pa.array([*objections, None], pa.string()).take(first)


def _differing_words(prepared: pa.Table, left: Positions, right: Positions) -> pa.Table:
    wording = Wording.standard(prepared)
    found = differences(wording, left, right)
    differing = np.flatnonzero(found.left.lengths + found.right.lengths)
    ours = _in_own_order(wording, left[differing], found.left.take(differing))
    theirs = _in_own_order(wording, right[differing], found.right.take(differing))
    return _reasons(differing, "words that differ", value=ours, candidate_value=theirs)


def _in_own_order(wording: Wording, rows: Positions, chosen: Ragged) -> pa.Array:
    atoms = wording.atoms.take(rows)
    atoms = atoms.where(np.isin(*(side.row.astype(np.int64) << 32 | side.values for side in (atoms, chosen))))
    return pc.binary_join(pa.ListArray.from_arrays(atoms.offsets.astype(np.int32), wording.spell(atoms.values)), " ")


def _conflicting_attributes(prepared: pa.Table, left: Positions, right: Positions) -> pa.Table:
    attributes = flat(prepared["attributes"])
    parts = pc.split_pattern(attributes.flatten(), "=", max_splits=1)
    names, values = (pc.list_element(parts, part) for part in (0, 1))
    name, value = hash_texts(names), hash_texts(values)
    stated = Ragged.from_lengths(attributes.value_lengths().to_numpy(), name)
    ours, theirs = stated.places(left), stated.places(right)
    our_keys, their_keys = (combine(name[side.values], side.row.astype(np.uint64)) for side in (ours, theirs))
    order = np.argsort(their_keys)
    at, both = find(their_keys[order], our_keys)
    pair, one, other = ours.row[both], ours.values[both], theirs.values[order[at[both]]]
    conflict = value[one] != value[other]
    pair, one, other = pair[conflict], one[conflict], other[conflict]
    stating = {"value": values.take(one), "candidate_value": values.take(other), "similarity": np.zeros(len(pair))}
    return _reasons(pair, names.take(one), **stating, veto="conflicting attribute")


def _reasons(pair: Positions, field: str | pa.Array, **given: Any) -> pa.Table:
    columns = {"pair": pa.array(pair, pa.int64())}
    for part in REASON:
        values = (given | {"field": field}).get(part.name)
        if values is None or isinstance(values, str):
            columns[part.name] = pa.repeat(pa.scalar(values, part.type), len(pair))
        else:
            columns[part.name] = pa.array(values, from_pandas=True).cast(part.type)
    return pa.table(columns)
