"""Model numbers, and whether one row's are found anywhere in the other, however they are punctuated."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from dq.matching.descriptions.lexicon import lexicon
from dq.matching.descriptions.ragged import Ragged, spans, whole
from dq.matching.matcher import Positions, Scores

_MOST_CODES = 8
_LONGEST_CODE = 24
_SEARCHED_AT_ONCE = 1 << 24  # bytes


def codes_in(titles: pa.Array | pa.ChunkedArray) -> pa.ListArray:
    """The words of each title that have a digit, and are neither a short number nor a quantity."""
    words = pc.ascii_split_whitespace(whole(titles))
    flat = words.flatten().dictionary_encode()
    units = "|".join([*lexicon().units, *lexicon().spellings, "X", "ST", "ND", "RD", "TH"])
    is_code = pc.and_not(
        pc.match_substring_regex(flat.dictionary, r"\d"),
        pc.match_substring_regex(flat.dictionary, rf"^(?:.{{1,2}}|\d{{1,4}}(?:{units})?|.{{{_LONGEST_CODE + 1},}})$"),
    )
    numbered = Ragged.from_lengths(words.value_lengths().to_numpy(), flat.indices.to_numpy())
    codes = numbered.where(is_code.to_numpy(zero_copy_only=False)[numbered.values])
    first = np.zeros(len(codes.values), bool)
    first[np.unique(codes.row.astype(np.int64) << 32 | codes.values, return_index=True)[1]] = True
    codes = codes.where(first)
    codes = codes.where(np.arange(len(codes.values)) - codes.offsets[codes.row] < _MOST_CODES)
    return pa.ListArray.from_arrays(codes.offsets.astype(np.int32), flat.dictionary.take(codes.values))


class Haystacks:
    """Each row's whole text without spaces or punctuation."""

    def __init__(self, prepared: pa.Table) -> None:
        title = pc.replace_substring(prepared["title"], " ", "")
        self._texts = _fixed_width(pc.binary_join_element_wise(title, prepared["small_print"], " "))

    def hold(self, rows: Positions, needles: pa.Array, which: Positions) -> NDArray[np.bool_]:
        """Whether each of `rows` holds the needle that `which` names."""
        fixed, found = _fixed_width(needles), np.zeros(len(rows), bool)
        step = _SEARCHED_AT_ONCE // self._texts.itemsize
        for start in range(0, len(rows), step):
            part = slice(start, start + step)
            found[part] = np.strings.find(self._texts[rows[part]], fixed[which[part]]) >= 0
        return found


def code_evidence(prepared: pa.Table, haystacks: Haystacks, left: Positions, right: Positions) -> dict[str, Scores]:
    lists = codes_in(prepared["title"])
    codes = lists.flatten()
    offsets = lists.offsets.to_numpy()
    # A suffix of letters often gives only the colour or the market.
    stems = pc.replace_substring_regex(codes, r"^(.{3,}\d)\D+$", r"\1")
    strength, stem_strength = (_strength(texts) for texts in (codes, stems))
    sides = []
    for ours, theirs in ((left, right), (right, left)):
        asked = spans(offsets[ours], np.diff(offsets)[ours])
        code, rows = asked.values, theirs[asked.row]
        stem_found = haystacks.hold(rows, stems, code)
        found = stem_found.copy()
        found[stem_found] = haystacks.hold(rows[stem_found], codes, code[stem_found])
        sides.append(
            [
                asked.reduce(np.maximum, strength[code] * found),
                asked.reduce(np.maximum, stem_strength[code] * stem_found),
                asked.reduce(np.maximum, strength[code] * ~stem_found),
                asked.reduce(np.maximum, strength[code] * ~found),
            ]
        )
    shared, stem, absent, inexact = np.stack(sides, axis=1)
    return {
        "code_shared": shared.max(axis=0),
        "code_mutual": shared.min(axis=0),
        "code_stem": stem.max(axis=0),
        "code_conflict": absent.min(axis=0),
        "code_missing": absent.max(axis=0),
        "code_differs": inexact.min(axis=0),
    }


def _strength(codes: pa.Array) -> Scores:
    """From 0 to 1: the longer a code, the less likely it is shared by chance."""
    return np.clip((pc.utf8_length(codes).to_numpy() - 2) / 6, 0, 1).astype(np.float32)


def _fixed_width(texts: pa.Array | pa.ChunkedArray) -> NDArray[np.bytes_]:
    return np.array(texts.cast(pa.binary()).fill_null(b"").to_pylist(), dtype=np.bytes_)
