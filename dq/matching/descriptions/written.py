"""The text as it was written. A typo or a moved word can change what the rule packs read in it, but not this."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.descriptions.atoms import atomize
from dq.matching.descriptions.differences import Wording
from dq.matching.descriptions.ragged import Ragged, bytes_of
from dq.text.hashing import Hashes, mix


def digits_of(written: pa.Array) -> Hashes:
    """A hash that is equal for texts with the same runs of digits, in any order."""
    text = bytes_of(written.fill_null(""))
    digit = np.zeros(len(text.values) + 2, np.uint8)
    digit[1:-1] = text.values * (text.values - np.uint8(ord("0")) < 10)
    at = np.flatnonzero(digit) - 1
    digits = Ragged(np.searchsorted(at, text.offsets), at)
    before = digit[at] * (at > text.offsets[digits.row])
    after = digit[at + 2] * (at + 1 < text.offsets[digits.row + 1])
    return digits.total(mix(before.astype(np.int32) << 16 | digit[at + 1].astype(np.int32) << 8 | after))


def written_wording(written: pa.Array) -> Wording:
    # Folding would make mΩ into MΩ.
    atoms = atomize(pc.replace_substring_regex(written, r"(\d ?)m([\x{3A9}\x{2126}]|[Oo]hm|OHM)", r"\1MILLI\2"))
    return Wording(atoms.terms, atoms.spelled, np.ones(len(atoms.terms.values), np.uint8))
