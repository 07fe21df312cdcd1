"""Whether a text says too little to identify an item.

`HOSE FITTING FEMALE JIC SWIVEL` is thin where other rows use those words with sizes, and so is `U NUT 50/BOX`.
`CLARKS TILMONT SLIP NAVY` has no size either, but it has a rare name that never comes with one.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.arrays import Mask
from dq.matching.counts import TermCounts
from dq.matching.descriptions.atoms import atomize
from dq.matching.descriptions.lexicon import NUMBER, WORD, kind_of, lexicon, terms_of
from dq.matching.descriptions.ragged import Ragged
from dq.text.hashing import Hashes, combine, hash_texts, mix

_FEWEST_WORDS = 3
_FEWEST_WORDS_IN_A_LISTING = 2
_WORDS_ENOUGH_WITHOUT_SIZES = 5  # in a trade such as clothing, where texts seldom have a size
_WORDS_ENOUGH_ANYWHERE = 10
_MOST_ROWS_WITH_A_NAME = 8
_NEARLY_ALWAYS = 5  # rows in all, to each that has no size
_ROWS_TO_SHOW_A_RULE = 100
_ANY_SIZELESS = combine(np.zeros(1, np.uint64), 1)


def has_size(standard: Ragged, written: pa.Array) -> Mask:
    """A lone number is checked as written too, since a rule pack may make `500 FT SPOOL` a plain length."""
    sized = _has_size(standard)
    lone = np.flatnonzero(sized & (standard.total(kind_of(standard.values) == NUMBER) == 1))
    atoms = atomize(written.take(lone)).terms
    sized[lone] = _has_size(atoms) | (atoms.total(kind_of(atoms.values) == NUMBER) == 0)
    doubted = np.flatnonzero(~sized & (standard.total(kind_of(standard.values) == NUMBER) > 0))
    in_a_code = rf"\pL-?(?:{'|'.join(lexicon().never_sizes)})"
    sized[doubted] = pc.match_substring_regex(written.take(doubted), in_a_code).to_numpy(zero_copy_only=False)
    return sized


def _has_size(atoms: Ragged) -> Mask:
    """Whether a row has a number that is no angle, grade or amount in a pack."""
    is_number = kind_of(atoms.values) == NUMBER
    is_pack = np.isin(atoms.values, terms_of(lexicon().packs))
    leads_to_pack = np.isin(atoms.values, terms_of(lexicon().before_packs))
    continues = np.append(atoms.row[1:] == atoms.row[:-1], False)[: len(is_number)]
    for _ in range(2):  # 50 FT PER BOX
        is_pack |= leads_to_pack & continues & np.roll(is_pack, -1)
    counts_a_pack = continues & np.roll(is_pack, -1)
    is_other = np.isin(atoms.values, terms_of(lexicon().never_sizes))
    is_unit = np.isin(atoms.values, terms_of([unit for unit in lexicon().units if unit != "DEGREE"]))
    is_other &= ~(continues & np.roll(is_unit, -1))
    is_grade = np.roll(np.isin(atoms.values, terms_of(lexicon().grades)) & continues, 1)
    return atoms.total(is_number & ~counts_a_pack & ~is_other & ~is_grade) > 0


def plainly_thin(atoms: Ragged, sized: Mask, category: pa.ChunkedArray, one_per_source: bool) -> Mask:
    """Without a size, a text must be long enough to be a name, and of no goods that come in sizes or packs."""
    if one_per_source:
        return atoms.lengths < _FEWEST_WORDS_IN_A_LISTING
    words = atoms.total(kind_of(atoms.values) == WORD)
    comes_in_sizes = (hash_texts(category) != 0) & (words < _WORDS_ENOUGH_ANYWHERE)
    counts_a_pack = atoms.total(kind_of(atoms.values) == NUMBER) > 0
    return ~sized & (comes_in_sizes | counts_a_pack | (words < _FEWEST_WORDS))


def sizeless_terms(prepared: pa.Table) -> Hashes:
    """Terms that count the rows without a size, and how many of them use each word."""
    words = _words(prepared, np.flatnonzero(~prepared["sized"].to_numpy()))
    return np.append(combine(mix(words.values), 1), np.repeat(_ANY_SIZELESS, len(words)))


def sizes_are_the_rule(counts: TermCounts) -> bool:
    """In such a catalogue even a rare name without a size is a product line, and no one item."""
    return counts.rows >= _ROWS_TO_SHOW_A_RULE and _NEARLY_ALWAYS * int(counts.of(_ANY_SIZELESS)[0]) < counts.rows


def lacks_usual_size(prepared: pa.Table, counts: TermCounts) -> Mask:
    """Whether a text has no size, though half its words nearly always come with one, or though it is no name."""
    rows = np.flatnonzero(~prepared["sized"].to_numpy())
    words = _words(prepared, rows)
    used = counts.of(mix(words.values))
    sizeless = counts.of(combine(mix(words.values), 1))
    is_name = words.total((2 * sizeless >= used) & (used <= _MOST_ROWS_WITH_A_NAME)) > 0
    usually_sized = words.total(_NEARLY_ALWAYS * sizeless < used)
    is_name |= words.lengths >= np.where(usually_sized == 0, _WORDS_ENOUGH_WITHOUT_SIZES, _WORDS_ENOUGH_ANYWHERE)
    thin = np.zeros(len(prepared), bool)
    thin[rows] = ~is_name | (2 * usually_sized >= words.lengths)
    return thin


def _words(prepared: pa.Table, rows: np.ndarray) -> Ragged:
    atoms = Ragged.from_arrow(prepared["atoms"].take(rows))
    words = atoms.where(kind_of(atoms.values) == WORD)
    return Ragged.distinct(words.row, words.values, len(rows))
