"""The evidence about a pair of descriptions. None of it depends on which row is on the left."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from dq.matching.arrays import Mask, in_pairs
from dq.matching.descriptions import claims
from dq.matching.descriptions.attributes import attribute_claims
from dq.matching.descriptions.codes import Haystacks, code_evidence
from dq.matching.descriptions.differences import Wording, differences
from dq.matching.descriptions.fields import agreement
from dq.matching.descriptions.layout import Layout
from dq.matching.descriptions.lexicon import NUMBER, WORD, kind_of, lexicon, terms_of
from dq.matching.descriptions.ragged import Ragged
from dq.matching.descriptions.written import written_wording
from dq.matching.matcher import Positions
from dq.text.chunks import flat
from dq.text.hashing import mix

Evidence = dict[str, NDArray[Any]]

_MOST_RESPELLED = 4


def gather(layout: Layout, prepared: pa.Table, left: Positions, right: Positions) -> Evidence:
    rows, left, right = in_pairs(left, right)
    prepared = prepared.take(rows)
    wording = Wording.standard(prepared)
    evidence = _wording_evidence(wording, left, right) | _claim_evidence(wording, left, right)
    agreed, conflicting, one_sided = claims.tally(attribute_claims(prepared["attributes"]), left, right)
    reading, thin = prepared["reading"].to_numpy(), prepared["vague"].to_numpy()
    source = prepared["source_key"].to_numpy() if "source_key" in prepared.column_names else np.zeros(len(prepared))
    same_words = _same_words(evidence)
    digits = prepared["digits"].to_numpy()
    again = np.flatnonzero((digits[left] == digits[right]) & (~same_words | (conflicting > 0)))
    as_written = np.zeros(len(left), bool)
    again = again[evidence["less_covered"][again] > 0]
    as_written[again] = _same_as_written(prepared, left[again], right[again])
    other_unit = evidence["other_unit"] & (evidence["more_unshared"] == 0)  # 15 would else chain 15 MM to 15 IN
    evidence |= {
        "same_words": same_words | as_written,
        "attributes_agreed": _small(agreed),
        "attributes_one_sided": _small(one_sided),
        "veto": ((conflicting > 0) & ~as_written) | other_unit,
        "same_reading": (reading[left] == reading[right]) & (reading[left] != 0),
        "same_source": source[left] == source[right],
        "thin": thin[left] | thin[right],
    }
    haystacks = Haystacks(prepared) if layout.wide_search else None
    if haystacks is not None:
        evidence |= code_evidence(prepared, haystacks, left, right) | _overlap_evidence(prepared, left, right)
    for column, kind in layout.others.items():
        evidence[layout.slot(column)] = agreement(prepared[layout.slot(column)], kind, left, right, haystacks)
    return evidence


def _same_words(evidence: Evidence) -> Mask:
    same = (evidence["more_unshared"] == 0) & (evidence["respelled"] <= _MOST_RESPELLED) & ~evidence["reordered"]
    same &= ~evidence["other_unit"]
    # Where the numbers come in one order, a unit on another of them is only a slip: 1/2"-13 and 1/2-13".
    return same & (evidence["less_covered"] > 0) & (evidence["same_numbers"] | (evidence["quantity_conflicts"] == 0))


def _same_as_written(prepared: pa.Table, left: Positions, right: Positions) -> Mask:
    rows, left, right = in_pairs(left, right)
    wording = written_wording(flat(prepared["written"].take(rows)))
    return _same_words(_wording_evidence(wording, left, right) | _claim_evidence(wording, left, right))


def _wording_evidence(wording: Wording, left: Positions, right: Positions) -> Evidence:
    found = differences(wording, left, right)
    kinds = kind_of(wording.vocabulary)
    is_negation = np.isin(wording.vocabulary, terms_of(lexicon().negations))
    sides = found.left, found.right
    numbers, words = (np.stack([side.total(kinds[side.values] == kind) for side in sides]) for kind in (NUMBER, WORD))
    said = np.stack([wording.weights[left], wording.weights[right]])
    unshared = np.stack([side.total(wording.rarity[side.values]) for side in sides])
    covered = np.where(said > 0, 1 - unshared / np.maximum(said, 1), 0).astype(np.float32)
    return {
        "fewer_unshared": _small((numbers + words).min(axis=0)),
        "more_unshared": _small((numbers + words).max(axis=0)),
        "fewer_numbers": _small(numbers.min(axis=0)),
        "more_numbers": _small(numbers.max(axis=0)),
        "fewer_words": _small(words.min(axis=0)),
        "respelled": _small(found.respelled),
        "negated": sum(side.total(is_negation[side.values]) for side in sides) % 2 == 1,
        "less_covered": covered.min(axis=0),
        "more_covered": covered.max(axis=0),
    }


def _claim_evidence(wording: Wording, left: Positions, right: Positions) -> Evidence:
    quantities = claims.tally(claims.quantities(wording), left, right)
    stated = claims.qualities(wording)
    qualities, matters = (claims.tally(made, left, right) for made in (stated, claims.summed_up(stated)))
    exchanged = np.zeros(len(left), bool)
    for labels in claims.labels(wording):
        exchanged |= claims.tally(labels, left, right).conflicting > 1
    numbers = wording.terms.where(kind_of(wording.terms.values) == NUMBER)
    sequence = numbers.total(mix(mix(numbers.values) + numbers.rank.astype(np.uint64)))
    return {
        "quantities_agreed": _small(quantities.agreed),
        "quantity_conflicts": _small(quantities.conflicting),
        "qualities_agreed": _small(qualities.agreed),
        "quality_conflicts": _small(qualities.conflicting),
        "quality_added": matters.one_sided > 0,
        "mixed_quality": matters.conflicting > qualities.conflicting,  # RED, and RED WITH YELLOW
        "reordered": (claims.tally(claims.orders(wording), left, right).conflicting > 0) | exchanged,
        "other_unit": claims.tally(claims.implied_units(wording), left, right).conflicting > 0,
        "same_numbers": sequence[left] == sequence[right],
    }


def _overlap_evidence(prepared: pa.Table, left: Positions, right: Positions) -> Evidence:
    """Cosines of terms weighted by rarity, and the share of the shorter text that the longer holds."""
    evidence, weighted, sizes = {}, {}, {}
    for bag in ("words", "grams", "details"):
        terms = Ragged.from_arrow(prepared[bag])
        rarity = Ragged.from_arrow(prepared[f"{bag}_rarity"]).values.astype(np.float64)
        weighted[bag], sizes[bag] = terms.matrix(rarity), np.maximum(terms.total(rarity**2), 1)
        size, shared = sizes[bag], _dot(weighted[bag][left], weighted[bag][right])
        evidence[f"{bag}_cosine"] = shared / np.sqrt(size[left] * size[right])
        evidence[f"{bag}_within"] = shared / np.minimum(size[left], size[right])
    mentioned = [
        _dot(weighted["words"][ours], weighted["details"][theirs]) / sizes["words"][ours]
        for ours, theirs in ((left, right), (right, left))
    ]
    evidence |= {"less_mentioned": np.minimum(*mentioned), "more_mentioned": np.maximum(*mentioned)}
    return {name: values.astype(np.float32) for name, values in evidence.items()}


def _dot(ours: csr_array, theirs: csr_array) -> NDArray[np.float64]:
    product = ours.multiply(theirs)
    return Ragged(product.indptr, product.indices).total(product.data)


def _small(counts: NDArray[np.integer]) -> NDArray[np.int8]:
    return np.minimum(counts, 127).astype(np.int8)
