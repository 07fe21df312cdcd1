"""What a text claims about one matter: its voltage, its colour, which size comes first.

Two texts conflict when each makes a claim about some matter that the other does not make.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dq.matching.arrays import run_starts
from dq.matching.descriptions.differences import Wording
from dq.matching.descriptions.lexicon import NUMBER, OPTIONAL, WORD, contrast_set_of, kind_of, lexicon, terms_of
from dq.matching.descriptions.ragged import Ragged
from dq.matching.matcher import Positions
from dq.text.hashing import Hashes, mix

_VALUE_BITS = 31  # a claim is one number: the matter, then the value
_NEAR = 4  # contrasting words further apart than this are not listed in any order


class Tally(NamedTuple):
    agreed: NDArray[np.int32]
    conflicting: NDArray[np.int32]
    one_sided: NDArray[np.int32]


def claim(matter: Hashes, value: Hashes) -> NDArray[np.int64]:
    spare = np.uint64(64 - _VALUE_BITS)
    return (matter >> spare << np.uint64(_VALUE_BITS) | value >> spare).view(np.int64)


def tally(claims: Ragged, left: Positions, right: Positions) -> Tally:
    made = claims.matrix(np.ones(len(claims.values), bool)).astype(np.int8)
    sizes = np.diff(made.indptr)
    surplus = made[left] - made[right]
    unshared = Ragged(surplus.indptr, surplus.indices >> _VALUE_BITS)
    opposed = (np.diff(unshared.values) == 0) & (np.diff(surplus.data) != 0) & (np.diff(unshared.row) == 0)
    conflicting = np.bincount(unshared.row[1:][opposed], minlength=len(left)).astype(np.int32)
    agreed = (sizes[left] + sizes[right] - unshared.lengths) // 2
    return Tally(agreed.astype(np.int32), conflicting, (unshared.lengths - 2 * conflicting).astype(np.int32))


def summed_up(claims: Ragged) -> Ragged:
    """One claim about each matter, which stands for all that a text says of it."""
    made = claims.matrix(np.ones(len(claims.values), bool))
    distinct = Ragged(made.indptr, made.indices)
    matter = distinct.holding(distinct.values >> _VALUE_BITS)
    first = run_starts(distinct.row, matter.values)
    said = Ragged(np.append(np.flatnonzero(first), len(first)), distinct.values).total(mix(distinct.values))
    return matter.where(first).holding(claim(mix(matter.values[first]), said))


def quantities(wording: Wording) -> Ragged:
    """The numbers before each unit."""
    terms = wording.terms
    is_unit = np.isin(wording.vocabulary, terms_of(lexicon().units))[wording.atoms.values]
    at = _adjacent(terms, kind_of(terms.values) == NUMBER, is_unit)
    return _claims(terms, at, mix(terms.values[at + 1]), mix(terms.values[at]))


def implied_units(wording: Wording) -> Ragged:
    """The unit of each number, where it is one that may be left out."""
    terms = wording.terms
    is_unit = np.isin(wording.vocabulary, terms_of(lexicon().implied_units))[wording.atoms.values]
    at = _adjacent(terms, kind_of(terms.values) == NUMBER, is_unit)
    return _claims(terms, at, mix(terms.values[at]), mix(terms.values[at + 1]))


def qualities(wording: Wording) -> Ragged:
    """The words from each set of contrasts."""
    sets = contrast_set_of(wording.vocabulary)[wording.atoms.values]
    at = np.flatnonzero(sets)
    return _claims(wording.terms, at, mix(sets[at]), mix(wording.terms.values[at]))


def orders(wording: Wording) -> Ragged:
    """Which comes first: of two numbers in a row, two contrasting words nearby, or the words around a connector."""
    said = ~np.isin(wording.vocabulary, terms_of(lexicon().implied_units))[wording.atoms.values]
    terms, atoms = wording.terms.where(said), wording.atoms.values[said]
    is_connector = np.isin(wording.vocabulary, terms_of(lexicon().connectors))[atoms]
    kept = ~is_connector & (kind_of(terms.values) != OPTIONAL)
    connected = np.roll(is_connector, -1)
    connected[terms.offsets[1:][terms.lengths > 0] - 1] = False
    connected = connected[kept]
    terms = terms.where(kept)
    is_number = kind_of(terms.values) == NUMBER
    first = _adjacent(terms, connected | (is_number & np.roll(is_number, -1)), np.ones(len(is_number), bool))
    sets = contrast_set_of(wording.vocabulary)[atoms[kept]]
    firsts, seconds = [first], [first + 1]
    contrasting = np.flatnonzero(sets)
    for gap in range(1, _NEAR + 1):
        at = contrasting[contrasting + gap < terms.offsets[terms.row[contrasting] + 1]]
        firsts.append(at[sets[at] == sets[at + gap]])
        seconds.append(firsts[-1] + gap)
    first, second = np.concatenate(firsts), np.concatenate(seconds)
    before, after = mix(terms.values[first]), mix(terms.values[second])
    # A contrasting word keeps its side of a connector, even if the word on the other side is misspelt.
    leading, trailing = (
        contrasting[side[contrasting]] for side in (connected, np.roll(connected, 1) & (terms.rank > 0))
    )
    sides = np.append(leading, trailing)
    matter = np.append(before + after, mix(terms.values[sides]))
    return _claims(
        terms, np.append(first, sides), matter, np.append(before, mix(np.repeat([0, 1], [len(leading), len(trailing)])))
    )


def labels(wording: Wording) -> list[Ragged]:
    """The number before each word, and the one after. Moving a word may make one conflict; two are an exchange."""
    terms = wording.terms
    is_number = kind_of(terms.values) == NUMBER
    after = _adjacent(terms, kind_of(terms.values) == WORD, is_number)
    required = kind_of(wording.vocabulary) != OPTIONAL
    plain = terms.where(required[wording.atoms.values])
    # A word such as MALE may stand between a size and the end that it belongs to.
    nouns = terms.where((required & (contrast_set_of(wording.vocabulary) == 0))[wording.atoms.values])
    return [
        *map(_numbers_before, (plain, nouns)),
        _claims(terms, after, mix(terms.values[after]), mix(terms.values[after + 1])),
    ]


def _numbers_before(terms: Ragged) -> Ragged:
    at = _adjacent(terms, kind_of(terms.values) == NUMBER, kind_of(terms.values) == WORD)
    return _claims(terms, at, mix(terms.values[at + 1]), mix(terms.values[at]))


def _adjacent(terms: Ragged, first: NDArray[np.bool_], second: NDArray[np.bool_]) -> Positions:
    at = np.flatnonzero(first[:-1] & second[1:])
    return at[terms.row[at] == terms.row[at + 1]]


def _claims(terms: Ragged, at: Positions, matter: Hashes, value: Hashes) -> Ragged:
    order = np.argsort(at, kind="stable")
    return Ragged.from_lengths(np.bincount(terms.row[at], minlength=len(terms)), claim(matter, value)[order])
