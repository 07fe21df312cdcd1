"""How well two rows agree in each field: a level, and the rarity of what they share."""

from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from dq.matching.arrays import Indexes, Mask, in_pairs
from dq.matching.matcher import Positions
from dq.matching.records.fields import BYTE, STEPS_A_NAT, Field, value_of
from dq.matching.records.words import Overlap, Words, overlaps
from dq.text.hashing import Hashes
from dq.text.values import to_numbers

Bytes = NDArray[np.uint8]

_LONGEST_SPELLED = 300
_CELLS_AT_ONCE = 300_000  # fields times pairs; comparing words takes far more memory than comparing codes


class Level(IntEnum):
    BLANK = 0
    DIFFERENT = 1
    FAINT = 2
    HALF = 3
    OTHER_NUMBER = 4  # alike, but each has a numeral that the other lacks
    MOST = 5
    PART = 6  # one is the other with something left out
    MOVED = 7  # a value stands in another field of the other row
    SWAPPED = 8  # both do
    TYPO = 9
    EQUAL = 10


SIMILARITY = np.array([np.nan, 0, 0.25, 0.5, 0.5, 0.75, 0.8, 0.5, 0.9, 0.9, 1], np.float32)


def compare_fields(fields: list[Field], prepared: pa.Table, left: Positions, right: Positions) -> tuple[Bytes, Bytes]:
    """Levels and rarities, by field and pair."""
    step = _CELLS_AT_ONCE // len(fields) + 1
    if len(left) > step and any(field.by_words for field in fields):
        parts = [
            compare_fields(fields, prepared, left[at : at + step], right[at : at + step])
            for at in range(0, len(left), step)
        ]
        return np.hstack([part[0] for part in parts]), np.hstack([part[1] for part in parts])
    levels, rarities = np.zeros((2, len(fields), len(left)), np.uint8)
    codes = [prepared[f"code{number}"].to_numpy() for number in range(len(fields))]
    mine, theirs = [code[left] for code in codes], [code[right] for code in codes]
    if any(field.by_words for field in fields):
        rows, *places = in_pairs(left, right)
        words = Words.from_arrow(prepared["words"].take(rows))
        shared = overlaps(words, len(fields), *places)
    for number, field in enumerate(fields):
        one, other, level = mine[number], theirs[number], levels[number]
        rarities[number] = np.minimum(one & BYTE, other & BYTE)
        filled, equal = (one != 0) & (other != 0), one == other
        level[filled & equal] = Level.EQUAL
        differ = np.flatnonzero(filled & ~equal)
        level[differ], slips = _spelled(
            field, prepared[f"text{number}"], one[differ], other[differ], left[differ], right[differ]
        )
        if field.by_words:
            _by_words(number, *shared, level, rarities[number])
            if field.principal:
                level[differ[_renamed(number, *shared, differ, slips)]] = Level.DIFFERENT
                level[level == Level.OTHER_NUMBER] = Level.DIFFERENT
        elif field.wordy:
            others = [at for at, each in enumerate(fields) if each.wordy and at != number]
            unsettled = np.flatnonzero((level <= Level.HALF) & ~equal)
            _find_moved(number, others, mine, theirs, unsettled, level, rarities[number])
    return levels, rarities


def _spelled(
    field: Field, texts: pa.ChunkedArray, one: Hashes, other: Hashes, left: Positions, right: Positions
) -> tuple[Bytes, Positions]:
    """Levels of values that differ, and their edits beyond the difference in length."""
    encoded = pa.array(np.concatenate([one, other])).dictionary_encode()
    which = encoded.indices.to_numpy()
    holder = np.empty(len(encoded.dictionary), np.intp)
    holder[which] = np.concatenate([left, right])
    values = texts.take(holder).combine_chunks()
    first, second = which[: len(one)], which[len(one) :]
    if field.kind == "price":
        amounts = np.abs(to_numbers(values))
        ratio = np.minimum(amounts[first], amounts[second]) / (np.maximum(amounts[first], amounts[second]) + 1e-12)
        return np.select([ratio > 0.9, ratio > 0.6], [Level.MOST, Level.HALF], Level.DIFFERENT), np.zeros_like(first)
    values = pc.utf8_slice_codeunits(pc.replace_substring(values, " ", ""), 0, _LONGEST_SPELLED)
    strings, lengths = values.to_numpy(zero_copy_only=False), pc.utf8_length(values).to_numpy()
    edits = cpdist(strings[first], strings[second], scorer=OSA.distance, dtype=np.int32) if len(one) else first
    longer, shorter = np.maximum(lengths[first], lengths[second]), np.minimum(lengths[first], lengths[second])
    alike = 1 - edits / longer
    same_initial = (one ^ other) >> np.uint64(58) == 0
    tests = {
        Level.TYPO: ((edits == 1) & (longer >= 3)) | (alike >= 0.9),
        Level.PART: (edits == longer - shorter) & (same_initial | (shorter >= 4)) & (not field.by_words),
        Level.MOST: alike >= (0.8 if field.by_words else 0.7),
        Level.HALF: alike >= (0.7 if field.by_words else 0.5),
        Level.FAINT: (alike >= 0.55) if field.by_words else (alike >= 0.35) | (same_initial & field.wordy),
    }
    return np.select(list(tests.values()), list(tests), Level.DIFFERENT), edits - (longer - shorter)


def _find_moved(
    number: int,
    others: list[int],
    mine: list[Hashes],
    theirs: list[Hashes],
    pairs: Indexes,
    level: Bytes,
    rarity: Bytes,
) -> None:
    found = np.zeros((2, len(pairs)), np.uint8)
    for side, (own, facing) in enumerate(((mine, theirs), (theirs, mine))):
        code = own[number][pairs]
        value = value_of(code)
        for other in others:
            there = facing[other][pairs]
            hits = np.flatnonzero(value_of(there) == value)
            hits = hits[(code[hits] != 0) & (own[other][pairs[hits]] != there[hits])]
            found[side, hits] = np.maximum(np.minimum(code[hits] & BYTE, there[hits] & BYTE), 1)
    moved = np.flatnonzero(found[0] | found[1])
    level[pairs[moved]] = np.where(found[:, moved].all(axis=0), Level.SWAPPED, Level.MOVED)
    # A moved value is seen from both of its fields, so each takes half.
    rarity[pairs[moved]] = found[:, moved].sum(axis=0) // 2


def _renamed(number: int, one: Overlap, other: Overlap, pairs: Indexes, slips: Positions) -> Mask:
    """Short names with a word replaced, not misspelled or cut short: Ann Lee and Tom Lee are as Ann and Tom."""
    letters = np.minimum(one.absent_letters[number, pairs], other.absent_letters[number, pairs])
    short = np.maximum(one.words[number, pairs], other.words[number, pairs]) <= 3
    in_place = one.elsewhere[number, pairs] + other.elsewhere[number, pairs] == 0
    return short & in_place & (letters >= 2) & (slips > np.maximum(0.4 * letters, 1))


def _by_words(number: int, one: Overlap, other: Overlap, level: Bytes, rarity: Bytes) -> None:
    """Raise the level to what the words say. A word that the other row has in another field is not held against it."""
    shared = one.here[number]
    absent = one.absent[number], other.absent[number]
    dice = 2 * shared / np.maximum(2 * shared + absent[0] + absent[1], 1e-9)
    contained = shared / np.maximum(shared + np.minimum(*absent), 1e-9)
    moved = [
        np.where(side.elsewhere[number] > 2 * side.absent[number], side.elsewhere[number], 0) for side in (one, other)
    ]
    tests = {
        Level.TYPO: dice >= 0.9,
        Level.PART: (contained >= 0.95) & (dice >= 0.4),
        Level.MOST: dice >= 0.7,
        Level.HALF: (dice >= 0.45) | (contained >= 0.7),
        Level.SWAPPED: (moved[0] > 0) & (moved[1] > 0),
        Level.MOVED: (moved[0] > 0) | (moved[1] > 0),
        Level.FAINT: dice >= 0.2,
    }
    said = np.select(list(tests.values()), list(tests), Level.BLANK)
    better = said > level
    is_moved = (said == Level.MOVED) | (said == Level.SWAPPED)
    nats = np.where(is_moved, np.maximum(*moved), shared) * 0.75  # words of one value are far from independent
    most = np.where(level == Level.BLANK, 255, rarity)
    rarity[better] = np.minimum(nats * STEPS_A_NAT, most)[better]
    level[better] = said[better]
    renumbered = (one.absent_numerals[number] > 0) & (other.absent_numerals[number] > 0)
    level[renumbered & np.isin(level, [Level.MOST, Level.PART, Level.TYPO])] = Level.OTHER_NUMBER
