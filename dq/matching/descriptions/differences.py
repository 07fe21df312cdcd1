"""What each text of a pair says that the other does not, once spelling is allowed for."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from dq.matching.descriptions.lexicon import OPTIONAL, WORD, Terms, kind_of
from dq.matching.descriptions.ragged import Ragged, spans
from dq.matching.descriptions.spelling import WordPairs, share_an_end
from dq.matching.matcher import Positions
from dq.text.chunks import flat

_MOST_WORD_PAIRS = 36  # texts that differ by more are not the same text respelled
_LOPSIDED = 20  # in steps of rarity: seven times as common


class Wording:
    """The atoms of a bucket's rows, numbered from 0 in a vocabulary of the bucket's own."""

    def __init__(self, terms: Ragged, spelled: pa.Array, rarity: NDArray[np.uint8]) -> None:
        self.terms, self._spelled = terms, spelled
        numbered, self.vocabulary = pd.factorize(self.terms.values)
        self.atoms = self.terms.holding(numbered.astype(np.int32))
        self._example = np.zeros(len(self.vocabulary), np.int64)
        self._example[numbered] = np.arange(len(numbered))
        self.rarity = rarity[self._example].astype(np.float32)
        self.required = self.atoms.where(kind_of(self.terms.values) != OPTIONAL)

    @classmethod
    def standard(cls, prepared: pa.Table) -> "Wording":
        rarity = Ragged.from_arrow(prepared["atoms_rarity"]).values
        return cls(Ragged.from_arrow(prepared["atoms"]), flat(prepared["spelled"]), rarity)

    @cached_property
    def weights(self) -> NDArray[np.float32]:
        """How much each row says."""
        return self.required.total(self.rarity[self.required.values])

    def spell(self, atoms: Positions) -> pa.Array:
        distinct, places = np.unique(atoms, return_inverse=True)
        at = self._example[distinct]
        rows, row_of = np.unique(np.searchsorted(self.terms.offsets, at, side="right") - 1, return_inverse=True)
        words = pc.split_pattern(self._spelled.take(rows), " ")
        within = at - self.terms.offsets[rows[row_of]]
        return words.flatten().take(words.offsets.to_numpy()[row_of] + within).take(places)


@dataclass(frozen=True)
class Differences:
    """For each pair, atoms that only one side has."""

    left: Ragged
    right: Ragged
    respelled: NDArray[np.int32]


def differences(wording: Wording, left: Positions, right: Positions) -> Differences:
    counted = wording.required.matrix(np.ones(len(wording.required.values), np.int16))
    surplus = counted[left] - counted[right]
    listed = Ragged(surplus.indptr, surplus.indices)
    ours, theirs = listed.where(surplus.data > 0), listed.where(surplus.data < 0)
    ours_met, theirs_met = _respelled(wording, ours, theirs)
    return Differences(
        ours.where(~ours_met), theirs.where(~theirs_met), np.maximum(ours.total(ours_met), theirs.total(theirs_met))
    )


def _respelled(wording: Wording, ours: Ragged, theirs: Ragged) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which leftover words the other side has in another spelling, or as two words."""
    our_at, their_at = _word_pairs(wording.vocabulary, ours, theirs)
    met = np.zeros(len(ours.values) + len(theirs.values), bool)
    if len(our_at):
        atoms = np.concatenate([ours.values, theirs.values]).astype(np.int64)
        their_at = their_at + len(ours.values)
        paired = np.zeros(len(wording.vocabulary), bool)
        paired[atoms[our_at]] = paired[atoms[their_at]] = True
        words, word_of = np.flatnonzero(paired), (np.cumsum(paired) - 1)[atoms]
        spelled = wording.spell(words)
        length = pc.utf8_length(spelled).to_numpy()[word_of]
        related = share_an_end(spelled, word_of[our_at], word_of[their_at])
        our_at, their_at = our_at[related], their_at[related]
        size = length.astype(np.int64) << 32 | wording.vocabulary[atoms]  # the term breaks a tie, whichever is left
        turned = size[our_at] > size[their_at]
        short, long = np.where(turned, their_at, our_at), np.where(turned, our_at, their_at)
        which, distinct = pd.factorize(word_of[short] << 32 | word_of[long])
        first, second = distinct >> 32, distinct & 0xFFFFFFFF
        lopsided = np.abs(wording.rarity[words[first]] - wording.rarity[words[second]]) >= _LOPSIDED
        pairs = WordPairs(spelled.take(first), spelled.take(second), lopsided)
        same = pairs.same_word()[which]
        met[short[same]] = met[long[same]] = True
        _meet_halves(met, short, long, length, pairs.starts[which], pairs.ends[which])
    return met[: len(ours.values)], met[len(ours.values) :]


def _meet_halves(
    met: NDArray[np.bool_],
    short: Positions,
    long: Positions,
    length: Positions,
    starts: NDArray[np.bool_],
    ends: NDArray[np.bool_],
) -> None:
    """CAPSCREW meets CAP and SCREW."""
    covered = np.zeros((2, len(met)), np.int32)
    for half, fits in zip(covered, (starts, ends), strict=True):
        np.maximum.at(half, long[fits], length[short[fits]])
    joined = (starts | ends) & ((covered.sum(axis=0) == length) & covered.all(axis=0))[long]
    met[short[joined]] = met[long[joined]] = True


def _word_pairs(vocabulary: Terms, ours: Ragged, theirs: Ragged) -> tuple[Positions, Positions]:
    """Each leftover word of one side with each of the other, as places in the two lists."""
    ours, theirs = (
        side.holding(np.arange(len(side.values))).where(kind_of(vocabulary[side.values]) == WORD)
        for side in (ours, theirs)
    )
    partners = np.where(ours.lengths * theirs.lengths <= _MOST_WORD_PAIRS, theirs.lengths, 0)
    crossed = spans(theirs.offsets[ours.row], partners[ours.row])
    return ours.values[crossed.row], theirs.values[crossed.values]
