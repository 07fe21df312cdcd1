"""Model numbers, and whether one row's are found anywhere in the other, however they are punctuated."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from dq.matching.descriptions.lexicon import lexicon
from dq.matching.descriptions.ragged import Ragged
from dq.matching.matcher import Positions, Scores
from dq.text.chunks import flat

_MOST_CODES = 8
_RARE = 12  # rows; a code in the square of this many is a specification, such as 1080P
_LONGEST_CODE = 24
_SEARCHED_AT_ONCE = 1 << 24  # bytes


def codes_in(titles: pa.Array | pa.ChunkedArray) -> pa.ListArray:
    """The words of each title that have a digit, and are neither a short number nor a quantity."""
    words = pc.ascii_split_whitespace(flat(titles))
    coded = words.flatten().dictionary_encode()
    units = "|".join([*lexicon().units, *lexicon().spellings, "X", "ST", "ND", "RD", "TH"])
    is_code = pc.and_not(
        pc.match_substring_regex(coded.dictionary, r"\d"),
        pc.match_substring_regex(coded.dictionary, rf"^(?:.{{1,2}}|\d{{1,4}}(?:{units})?|.{{{_LONGEST_CODE + 1},}})$"),
    )
    numbered = Ragged.from_lengths(words.value_lengths().to_numpy(), coded.indices.to_numpy())
    codes = numbered.where(is_code.to_numpy(zero_copy_only=False)[numbered.values])
    first = np.zeros(len(codes.values), bool)
    first[np.unique(codes.row.astype(np.int64) << 32 | codes.values, return_index=True)[1]] = True
    codes = codes.where(first)
    codes = codes.where(codes.rank < _MOST_CODES)
    return pa.ListArray.from_arrays(codes.offsets.astype(np.int32), coded.dictionary.take(codes.values))


class Haystacks:
    """Each row's whole text without spaces or punctuation."""

    def __init__(self, prepared: pa.Table) -> None:
        self._texts = _fixed_width(prepared["squeezed"])

    def hold(self, rows: Positions, needles: pa.Array, which: Positions) -> NDArray[np.bool_]:
        """Whether each of `rows` holds the needle that `which` names."""
        fixed, found = _fixed_width(needles), np.zeros(len(rows), bool)
        step = _SEARCHED_AT_ONCE // self._texts.itemsize
        for start in range(0, len(rows), step):
            part = slice(start, start + step)
            found[part] = np.char.find(self._texts[rows[part]], fixed[which[part]]) >= 0
        return found


def code_evidence(prepared: pa.Table, haystacks: Haystacks, left: Positions, right: Positions) -> dict[str, Scores]:
    """How strong the best code is, of those that the pair shares, shares but for a suffix, or does not share."""
    seen = Ragged.from_arrow(prepared["codes_seen"])
    codes = flat(prepared["codes"]).flatten()
    # A suffix of letters often gives only the colour or the market.
    stems = pc.replace_substring_regex(codes, r"^(.{3,}\d)\D+$", r"\1")
    strength, stem_strength = (_strength(texts, seen.values) for texts in (codes, stems))
    sides, unfound = [], []
    for ours, theirs in ((left, right), (right, left)):
        asked = seen.places(ours)
        code, rows = asked.values, theirs[asked.row]
        stem_found = haystacks.hold(rows, stems, code)
        found = stem_found.copy()
        found[stem_found] = haystacks.hold(rows[stem_found], codes, code[stem_found])
        unfound.append(asked.where(~found))
        measures = strength[code] * found, stem_strength[code] * stem_found, strength[code] * ~stem_found
        sides.append([asked.reduce(np.maximum, measure) for measure in measures])
    shared, stem, absent = np.stack(sides, axis=1)
    return {
        "code_shared": shared.max(axis=0),
        "code_mutual": shared.min(axis=0),
        "code_stem": stem.max(axis=0),
        "code_conflict": absent.min(axis=0),
        "code_missing": absent.max(axis=0),
        "code_sibling": _siblings(codes, *unfound),
    }


def _siblings(codes: pa.Array, ours: Ragged, theirs: Ragged) -> Scores:
    """1 if two unshared codes are of one series: as long as each other, and alike in most places."""
    crossed = theirs.places(ours.row)
    first, second = ours.values[crossed.row], theirs.values[crossed.values]
    length = pc.binary_length(codes).to_numpy()
    at = np.flatnonzero(length[first] == length[second])
    fixed = _fixed_width(codes)
    letters = fixed.view(np.uint8).reshape(len(fixed), fixed.itemsize)
    alike = 2 * (letters[first[at]] != letters[second[at]]).sum(axis=1) < length[first[at]]
    return (np.bincount(ours.row[crossed.row[at[alike]]], minlength=len(ours)) > 0).astype(np.float32)


def _strength(codes: pa.Array, seen: NDArray[np.uint8]) -> Scores:
    """From 0 to 1: the longer and rarer a code, the less likely it is shared by chance."""
    long = np.clip((pc.utf8_length(codes).to_numpy() - 1) / 5, 0, 1)
    return (long * np.clip(2 - np.log(np.maximum(seen.astype(float), 1)) / np.log(_RARE), 0, 1)).astype(np.float32)


def _fixed_width(texts: pa.Array | pa.ChunkedArray) -> NDArray[np.bytes_]:
    return np.array(texts.cast(pa.binary()).fill_null(b"").to_pylist(), dtype=np.bytes_)
