"""Sort keys that bring the same item's rows together, and a signature that tells the likelier neighbours."""

from itertools import combinations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from dq.matching.counts import TermCounts
from dq.matching.descriptions.attributes import attribute_terms
from dq.matching.descriptions.layout import Layout
from dq.matching.descriptions.lexicon import NUMBER, OPTIONAL, WORD, kind_of
from dq.matching.descriptions.ragged import Ragged
from dq.matching.matcher import Blocking, Positions, Scores
from dq.text.chunks import flat
from dq.text.hashing import Hashes, combine, hash_texts, mix

_HIGH = np.uint64(0xFFFFFFFF00000000)
_LEADING_WORDS = 6
_LEADING_ATTRIBUTES = 4
_CODE_PREFIX = 5
_FEW_ROWS = 200_000
_NUMBER_WORDS, _WORD_WORDS, _GRAM_WORDS = 2, 2, 8  # 64-bit words of a signature

Pass = tuple[Positions, Hashes]


def block(layout: Layout, prepared: pa.Table, counts: TermCounts) -> Blocking:
    atoms = Ragged.from_arrow(prepared["atoms"])
    numbers, words = (atoms.where(kind_of(atoms.values) == kind) for kind in (NUMBER, WORD))
    attributes = attribute_terms(prepared["attributes"])
    digits = prepared["digits"].to_numpy()
    passes = _by_numbers(numbers, digits, words, counts)
    if layout.wide_search:
        rarest = _rarest(Ragged.from_arrow(prepared["words"]), counts, _LEADING_WORDS + 1)
        passes += [_led_by(rarest, lead) for lead in range(_LEADING_WORDS)]
        passes += _by_codes(prepared, rarest) + _by_attribute_pairs(attributes, counts)
        signature = _wide_signature(prepared, attributes)
    else:
        passes += _by_all_attributes(attributes, words)
        if counts.rows <= _FEW_ROWS:  # time allows a search for texts that leave a number out
            rarest = _rarest(atoms.where(kind_of(atoms.values) != OPTIONAL), counts, 4)
            passes += [_led_by(rarest, 0), _led_by(rarest, 1), *_by_attribute_pairs(attributes, counts)]
        signature = np.hstack([digits[:, None], _bits(numbers, _NUMBER_WORDS), _bits(words, _WORD_WORDS)])
    for column in layout.of_kind("identifier"):
        values = hash_texts(prepared[layout.slot(column)])
        passes.append(_keys(values != 0, values, words.total(mix(words.values))))
    rows, keys = (np.concatenate(part) for part in zip(*passes, strict=True))
    filled = prepared["content"].to_numpy()[rows] != 0
    return Blocking(rows[filled], keys[filled], signature)


def likeness(layout: Layout, left: Hashes, right: Hashes) -> Scores:
    if layout.wide_search:
        return _dice(left, right) - np.float32(0.2)
    # Texts that each have a number which the other lacks are variants, and need no closer look.
    same_digits, left, right = left[:, 0] == right[:, 0], left[:, 1:], right[:, 1:]
    ours, theirs = left[:, :_NUMBER_WORDS], right[:, :_NUMBER_WORDS]
    only_ours, only_theirs = _ones(ours & ~theirs), _ones(theirs & ~ours)
    words = _dice(left[:, _NUMBER_WORDS:], right[:, _NUMBER_WORDS:])
    alike = np.where(same_digits | (only_ours + only_theirs == 0), _dice(left, right) - 0.3, words / 2 - 0.3)
    return np.where((only_ours > 0) & (only_theirs > 0) & ~same_digits, 0, alike).astype(np.float32)


def _by_numbers(numbers: Ragged, digits: Hashes, words: Ragged, counts: TermCounts) -> list[Pass]:
    """Rows with the same numbers, ordered twice by their words, so that one misspelt word cannot part them."""
    sized = combine(numbers.total(mix(numbers.values)), 1)
    every = np.ones(len(numbers), bool)
    rarest = _rarest(words, counts, 3)
    scattered = mix(words.values)
    least, most = words.reduce(np.minimum, scattered), words.reduce(np.maximum, scattered)
    bag = words.total(scattered)
    return [
        _keys(every, sized, _order(rarest[:, 0], rarest[:, 1], bag)),
        _keys(every, combine(digits, 2), _order(mix(least), mix(most), rarest[:, 0])),
        _keys(numbers.lengths < 3, combine(sized, most), _order(rarest[:, 1], rarest[:, 2], bag)),
    ]


def _led_by(rarest: Hashes, lead: int) -> Pass:
    others = [rarest[:, place] for place in range(4) if place != lead][:3]
    return _keys(rarest[:, lead] != 0, rarest[:, lead], _order(*others))


def _by_codes(prepared: pa.Table, rarest: Hashes) -> list[Pass]:
    codes = flat(prepared["codes"])
    starts = hash_texts(pc.utf8_slice_codeunits(codes.flatten(), 0, _CODE_PREFIX))
    row = Ragged.from_lengths(codes.value_lengths().to_numpy(), starts).row
    order = _order(hash_texts(codes.flatten()), rarest[row, 0], rarest[row, 1])
    first = np.unique(combine(starts, row.astype(np.uint64)), return_index=True)[1]
    return [(row[first], (combine(starts, 3) & _HIGH | order >> np.uint64(32))[first])]


def _by_all_attributes(attributes: Ragged, words: Ragged) -> list[Pass]:
    return [_keys(attributes.lengths > 1, attributes.total(mix(attributes.values)), words.total(mix(words.values)))]


def _by_attribute_pairs(attributes: Ragged, counts: TermCounts) -> list[Pass]:
    """Each row's rarest attributes two at a time, since one source often leaves an attribute out."""
    rarest = _rarest(attributes, counts, _LEADING_ATTRIBUTES)
    order = attributes.total(mix(attributes.values))
    pairs = combinations(rarest.T, 2)
    return [_keys(second != 0, first + second, _order(rarest[:, 0], rarest[:, 1], order)) for first, second in pairs]


def _rarest(terms: Ragged, counts: TermCounts, most: int) -> Hashes:
    """The hashes of each row's rarest terms, padded with 0. A term seen once can bring no two rows together."""
    seen = counts.of(mix(terms.values)).astype(np.int64)
    unused = np.iinfo(np.int64).max
    ranked = np.where(seen > 1, seen << 31 | terms.values, unused)
    rarest = np.zeros((len(terms), most), np.uint64)
    for place in range(most):
        least = terms.reduce(np.minimum, ranked, unused)
        rarest[:, place] = np.where(least == unused, 0, mix(least & (1 << 31) - 1))
        ranked[ranked == np.repeat(least, terms.lengths)] = unused
    return rarest


def _order(first: Hashes, second: Hashes, third: Hashes) -> Hashes:
    return first >> np.uint64(50) << np.uint64(50) | second >> np.uint64(54) << np.uint64(40) | third >> np.uint64(24)


def _keys(applies: NDArray[np.bool_], name: Hashes, order: Hashes) -> Pass:
    return np.flatnonzero(applies), (mix(name) & _HIGH | order >> np.uint64(32))[applies]


def _wide_signature(prepared: pa.Table, attributes: Ragged) -> Hashes:
    """The rarer a term, the more bits it sets, so that shared bits follow shared weight."""
    signature = np.zeros((len(prepared), _GRAM_WORDS), np.uint64)
    for bag, steps in (("grams", 1), ("words", 3)):
        terms = Ragged.from_arrow(prepared[bag])
        rarity = Ragged.from_arrow(prepared[f"{bag}_rarity"]).values.astype(np.float32)
        share = np.minimum(rarity / 60, 1) ** 2
        for step in range(steps):
            luck = combine(mix(terms.values), step + 10) >> np.uint64(56)
            signature |= _bits(terms.where(luck < 256 * share), _GRAM_WORDS, step)
    for step in range(8):
        signature |= _bits(attributes, _GRAM_WORDS, step)
    return signature


def _bits(terms: Ragged, words: int, salt: int = 0) -> Hashes:
    bits = np.zeros((len(terms), words * 64), bool)
    bits[terms.row, (mix(terms.values.astype(np.int64) + (salt << 32)) % np.uint64(words * 64)).view(np.int64)] = True
    return np.packbits(bits, axis=1).view(np.uint64)


def _dice(left: Hashes, right: Hashes) -> Scores:
    return ((2 * _ones(left & right) + 1) / (_ones(left) + _ones(right) + 1)).astype(np.float32)


def _ones(bits: Hashes) -> NDArray[np.int16]:
    if hasattr(np, "bitwise_count"):  # NumPy 2
        return np.bitwise_count(bits).sum(axis=1, dtype=np.int16)
    return np.unpackbits(np.ascontiguousarray(bits).view(np.uint8), axis=1).sum(axis=1, dtype=np.int16)
