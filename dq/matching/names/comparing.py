"""What separates two names. Every word must be found in the other name: as it is, misspelled or cut short."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, Prefix
from rapidfuzz.process import cpdist

from dq.matching.arrays import Indexes, expand, in_pairs
from dq.matching.matcher import Positions

Costs = NDArray[np.float64]

MOST_WORDS = 24  # that are compared one by one; longer names must agree in all their letters
# Each is taken off a score of 1, of which the default threshold spares 0.15.
_MANGLED_WORD, _MISSING_WORD, _MISSING_RARE_WORD = 0.17, 0.2, 0.3
_SHORT_FORM, _SPACING, _ORDER, _MEANINGFUL_ORDER = 0.05, 0.02, 0.04, 0.2
_TYPO_BESIDE_A_RARE_WORD, _TYPO = 0.5, 1.6  # times the share of the word's letters that changed
_FEW_NAMES = 20  # a word in no more names than this is rare
_LOPSIDED = 4  # a spelling this many times rarer than another is probably a slip


@dataclass(frozen=True)
class _Side:
    """The words of one name of each pair."""

    pair: Indexes
    word: Indexes  # in the vocabulary
    place: Indexes
    seen: NDArray[np.int32]


def differences(prepared: pa.Table, left: Positions, right: Positions, order_matters: bool) -> dict[str, Costs]:
    """By kind of difference, what each pair loses."""
    rows, left, right = in_pairs(left, right)
    prepared, pairs = prepared.take(rows).combine_chunks(), len(left)
    lists = pc.list_slice(pc.ascii_split_whitespace(prepared["core"].combine_chunks()), 0, MOST_WORDS)
    encoded, offsets = lists.flatten().dictionary_encode(), lists.offsets.to_numpy()
    seen, sizes = prepared["seen"].combine_chunks().flatten().to_numpy(), np.diff(offsets)

    def side(names: Positions) -> _Side:
        pair, at = expand(offsets[names], sizes[names])
        return _Side(pair, encoded.indices.to_numpy()[at], at - offsets[names][pair], seen[at])

    one, other = side(left), side(right)
    mine, theirs = expand((np.cumsum(sizes[right]) - sizes[right])[one.pair], sizes[right][one.pair])
    equal = one.word[mine] == other.word[theirs]
    lone = [np.bincount(at[equal], minlength=len(each.pair)) == 0 for at, each in ((mine, one), (theirs, other))]
    anchor = np.full(pairs, np.inf)
    np.minimum.at(anchor, one.pair[~lone[0]], one.seen[~lone[0]])
    open_ = lone[0][mine] & lone[1][theirs]
    mine, theirs = mine[open_], theirs[open_]
    cost = _respelling(encoded.dictionary, one, other, mine, theirs, anchor[one.pair[mine]])

    spelling, missing, letters_left = np.zeros((3, 2, pairs))
    lengths = pc.utf8_length(encoded.dictionary).to_numpy()
    for number, (each, at, is_lone) in enumerate(((one, mine, lone[0]), (other, theirs, lone[1]))):
        best = np.where(is_lone, np.inf, 0)
        np.minimum.at(best, at, cost)
        absent = np.where(each.seen <= _FEW_NAMES, _MISSING_RARE_WORD, _MISSING_WORD)
        spelling[number] = np.bincount(each.pair, np.where(best < absent, best, 0), pairs)
        missing[number] = np.bincount(each.pair, np.where(best < absent, 0, absent), pairs)
        letters_left[number] = np.bincount(each.pair, is_lone * lengths[each.word], pairs)
    # Two misspellings of one name are far from each other, but that must not split their group.
    found = {"spelling": np.minimum(spelling.max(axis=0), _MANGLED_WORD), "words": missing.sum(axis=0)}

    letters = pc.replace_substring(prepared["core"], " ", "").to_numpy()
    same_letters = letters[left] == letters[right]
    found["words"] += _MISSING_WORD * (np.maximum(sizes[left], sizes[right]) == MOST_WORDS)
    # A word that one name repeats is one word more.
    found["words"] += _MISSING_WORD * ((sizes[left] != sizes[right]) & (found["words"] == 0))
    first = [each.word[each.place == 0] for each in (one, other)]
    reordered = (letters_left.sum(axis=0) == 0) | ((first[0] != first[1]) & ~lone[0][one.place == 0])
    reordered |= (first[0] != first[1]) & ~lone[1][other.place == 0]
    has_of, has_comma = (prepared[name].to_numpy() for name in ("has_of", "has_comma"))
    # University of Miami is not Miami University, and two firms may well choose the same few common words.
    meaningful = has_of[left] | has_of[right] | (anchor > _FEW_NAMES)
    meaningful &= order_matters & ~(has_comma[left] | has_comma[right])
    found["order"] = reordered * np.where(meaningful, _MEANINGFUL_ORDER, _ORDER) * (found["words"] == 0)

    respaced = np.flatnonzero(same_letters | ((sizes[left] != sizes[right]) & (letters_left.min(axis=0) >= 12)))
    edits = _edits(letters[left[respaced]], letters[right[respaced]], 3)
    as_letters = _SPACING + _TYPO * edits / np.maximum(letters_left.max(axis=0)[respaced], 1)
    better = (edits < 3) & (as_letters < np.sum(list(found.values()), axis=0)[respaced])
    for costs in found.values():
        costs[respaced[better]] = 0
    found["spelling"][respaced[better]] = as_letters[better]
    return found


def _respelling(vocabulary: pa.Array, one: _Side, other: _Side, mine: Indexes, theirs: Indexes, anchor: Costs) -> Costs:
    """The cost of reading one word as the other, or infinity. `anchor` counts the rarest word that agrees."""
    words, lengths = vocabulary.to_numpy(zero_copy_only=False), pc.utf8_length(vocabulary).to_numpy()
    has_digit = pc.match_substring_regex(vocabulary, r"\pN|^[IVX]+$").to_numpy(zero_copy_only=False)
    initial = pc.utf8_slice_codeunits(vocabulary, 0, 1).dictionary_encode().indices.to_numpy()
    first, second = one.word[mine], other.word[theirs]
    longer, shorter = np.maximum(lengths[first], lengths[second]), np.minimum(lengths[first], lengths[second])
    edits = _edits(words[first], words[second], 16)
    commoner, rarer = np.maximum(one.seen[mine], other.seen[theirs]), np.minimum(one.seen[mine], other.seen[theirs])
    leads = (one.place[mine] == 0) | (other.place[theirs] == 0)
    lopsided, same_initial = commoner >= _LOPSIDED * rarer, initial[first] == initial[second]
    # The first word is usually what tells firms apart, so it needs more to pass for a slip.
    supported = np.isfinite(anchor) & (~leads | (shorter >= 9) | (lopsided & (anchor <= 2 * commoner)))
    most_edits = 1 + same_initial * (((shorter >= 10) | (lopsided & (shorter >= 8))).astype(int) + (shorter >= 12))
    # Nobody names a firm by turning or doubling two letters of another's long name.
    near = np.flatnonzero((edits == 1) & (shorter >= 7))
    stumbled = np.zeros(len(edits), bool)
    stumbled[near] = _letter_sets(words[first[near]]) == _letter_sets(words[second[near]])
    slip = np.where(supported | stumbled, _TYPO_BESIDE_A_RARE_WORD, _TYPO) * edits / longer
    cost = np.where((longer >= 5) & (edits <= most_edits), slip, np.inf)
    cost = np.minimum(cost, np.where((shorter >= 8) & (3 * edits <= longer), _MANGLED_WORD, np.inf))

    short = (edits == longer - shorter) & same_initial & (shorter >= 3) & supported & (~leads | (anchor <= _FEW_NAMES))
    # HART is a name of its own beside HARTFORD, but TECH beside TECHNOLOGY is short for a common word.
    first_is_longer = lengths[first] > lengths[second]
    of_longer = np.where(first_is_longer, one.seen[mine], other.seen[theirs])
    short = np.flatnonzero(short & ((edits == 1) | (of_longer > _FEW_NAMES) | (longer >= 9)))
    cut = np.where(first_is_longer, second, first)[short]
    begins = cpdist(words[first[short]], words[second[short]], scorer=Prefix.similarity) == shorter[short]
    short = short[begins | ~pc.match_substring_regex(vocabulary.take(cut), ".[AEIOU]").to_numpy(zero_copy_only=False)]
    cost[short] = np.minimum(cost[short], _SHORT_FORM)
    return np.where(has_digit[first] | has_digit[second], np.inf, cost)


def _letter_sets(words: np.ndarray) -> np.ndarray:
    return np.array([frozenset(word) for word in words], object)


def _edits(one: np.ndarray, other: np.ndarray, most: int) -> NDArray[np.int32]:
    if not len(one):
        return np.zeros(0, np.int32)
    return cpdist(one, other, scorer=OSA.distance, score_cutoff=most, dtype=np.int32)
