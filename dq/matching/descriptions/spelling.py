"""Whether two different words are one word, misspelt or shortened."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, LCSseq, Postfix, Prefix
from rapidfuzz.process import cpdist

from dq.matching.descriptions.lexicon import contrast_set_of, lexicon, terms_of
from dq.matching.descriptions.ragged import bytes_of
from dq.matching.matcher import Positions

_UNPRONOUNCEABLE = "[B-DF-HJ-NP-TV-XZ]{4}"
_SHORTEST_WITH_TYPO = 6
_SHORTEST_WITH_RARE_TYPO = 5


class WordPairs:
    """Pairs of words, the shorter first. `lopsided` says that one of the two is far rarer than the other."""

    def __init__(self, short: pa.Array, long: pa.Array, lopsided: NDArray[np.bool_]) -> None:
        self.short, self.long, self.lopsided = short, long, lopsided
        self.short_length, self.long_length = (pc.utf8_length(words).to_numpy() for words in (short, long))
        self._lists = short.to_pylist(), long.to_pylist()
        self.starts = self._measure(Prefix.similarity) == self.short_length
        self.ends = self._measure(Postfix.similarity) == self.short_length

    def same_word(self) -> NDArray[np.bool_]:
        sets = [contrast_set_of(terms_of(words)) for words in (self.short, self.long)]
        contrasting = (sets[0] > 0) & (sets[1] > 0)
        negated = self.ends & _matches(self.long, f"^(?:{'|'.join(lexicon().negations)})")
        compound = self.starts & _matches(self.long, f"(?:{'|'.join(lexicon().endings)})$")
        # Letters that cannot be pronounced are a code, and no letter of a code is a slip.
        is_word = ~_matches(self.long, "^[^AEIOUY]*$") | ~_matches(self.long, "^[A-Z]*$")
        return is_word & ~contrasting & ~negated & ~compound & (self._typo() | self._plural() | self._shortened())

    def _typo(self) -> NDArray[np.bool_]:
        shortest = np.where(self.lopsided, _SHORTEST_WITH_RARE_TYPO, _SHORTEST_WITH_TYPO)
        code = _matches(self.short, _UNPRONOUNCEABLE) & _matches(self.long, _UNPRONOUNCEABLE) & ~self.lopsided
        return (self._measure(OSA.distance) == 1) & (self.long_length >= shortest) & ~code

    def _plural(self) -> NDArray[np.bool_]:
        ending = np.where(self.long_length - self.short_length == 1, _matches(self.long, "[^S]S$"), False)
        ending |= (self.long_length - self.short_length == 2) & _matches(self.long, "[SXH]E[SD]$|ED$")
        y_to_ies = pc.equal(pc.replace_substring_regex(self.long, "IES$", "Y"), self.short)
        return (self.short_length >= 3) & ((self.starts & ending) | y_to_ies.to_numpy(zero_copy_only=False))

    def _shortened(self) -> NDArray[np.bool_]:
        """Cut short (DIAM), or with its vowels and perhaps more left out (WSHR, BRG)."""
        cut = self.starts & (self.short_length >= 3) & (self.long_length >= self.short_length + 3)
        within = (self._measure(LCSseq.similarity) == self.short_length) & (self._measure(Prefix.similarity) > 0)
        consonants = _matches(self.short, "^.[^AEIOU]+$")
        skeleton = pc.replace_substring_regex(pc.utf8_slice_codeunits(self.long, 1), "[AEIOU]", "")
        complete = pc.utf8_length(skeleton).to_numpy() + 1 == self.short_length
        ends_alike = self._measure(Postfix.similarity) > 0
        enough = np.where(complete, self.long_length + self.short_length >= 8, (self.short_length >= 3) & ends_alike)
        return cut | (within & consonants & enough & (self.long_length >= 5))

    def _measure(self, scorer: Any) -> NDArray[np.int32]:
        return cpdist(*self._lists, scorer=scorer, dtype=np.int32)


def share_an_end(words: pa.Array, one: Positions, other: Positions) -> NDArray[np.bool_]:
    """A quick test that every respelling passes: the first letter or the last is kept."""
    text = bytes_of(words)
    first, last = text.values[text.offsets[:-1]], text.values[text.offsets[1:] - 1]
    return (first[one] == first[other]) | (last[one] == last[other])


def _matches(words: pa.Array, pattern: str) -> NDArray[np.bool_]:
    return pc.match_substring_regex(words, pattern).to_numpy(zero_copy_only=False)
