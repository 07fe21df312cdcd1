"""Texts as weighted, hashed terms. Saved models keep these hashes, so a change here needs a new model format."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from dq.text.hashing import Hashes, combine, hash_texts
from dq.text.normalize import repair

CHARACTERS_READ = 2_000
MOST_TERMS = 60_000
_PIECE_LENGTHS = range(2, 6)
# The share of a text's squared length held by pieces of words, by words and their pairs, and by its opening words.
_SHARES = (0.6, 0.3, 0.1)


def plain(texts: pa.Array | pa.ChunkedArray) -> pa.Array:
    """The form under which texts count as one, or null for a blank. `None` and `N/A` are texts worth a label."""
    lowered = pc.utf8_lower(repair(texts))
    return pc.if_else(pc.equal(lowered, ""), None, lowered)


@dataclass(frozen=True)
class Vocabulary:
    terms: Hashes  # sorted
    rarity: NDArray[np.float32]  # inverse document frequency

    @classmethod
    def learn(cls, texts: pa.Array) -> "Vocabulary":
        families = _count_terms(texts)
        terms = np.concatenate([hashes for _, hashes in families])
        frequency = np.concatenate([counts.getnnz(axis=0) for counts, _ in families])
        kept = np.lexsort((terms, -frequency))[:MOST_TERMS]
        kept = kept[np.argsort(terms[kept])]
        return cls(terms[kept], (1 + np.log((1 + len(texts)) / (1 + frequency[kept]))).astype(np.float32))

    def vectors(self, texts: pa.Array) -> sparse.csr_matrix:
        """TF-IDF rows. Unknown terms count towards a row's length, so a text from another world scores near zero."""
        vectors = sparse.csr_matrix((len(texts), len(self.terms)), dtype=np.float32)
        if not len(self.terms):
            return vectors
        for share, (counts, hashes) in zip(_SHARES, _count_terms(texts), strict=True):
            place = np.minimum(np.searchsorted(self.terms, hashes), len(self.terms) - 1)
            known = self.terms[place] == hashes
            rarity = np.where(known, self.rarity[place], self.rarity.max())
            weights = (1 + np.log(counts.data)) * rarity[counts.indices]
            rows = np.repeat(np.arange(len(texts)), np.diff(counts.indptr))
            weights *= np.sqrt(share / np.bincount(rows, weights**2)[rows])
            weights *= known[counts.indices]
            vectors += sparse.csr_matrix((weights, place[counts.indices], counts.indptr), vectors.shape)
        return vectors


def _count_terms(texts: pa.Array) -> list[tuple[sparse.csr_matrix, Hashes]]:
    """For each family of terms, a matrix of texts by terms and the hash of each of its columns."""
    opening = pc.utf8_slice_codeunits(texts.fill_null(""), 0, CHARACTERS_READ)
    split = pc.split_pattern_regex(opening, r"[^\pL\pN\pM\p{So}]+")
    is_word = pc.not_equal(split.flatten(), "")
    rows = pc.list_parent_indices(split).filter(is_word).to_numpy()
    encoded = split.flatten().filter(is_word).dictionary_encode()
    word_ids = encoded.indices.to_numpy()
    words = hash_texts(encoded.dictionary)[word_ids]

    second = np.flatnonzero(rows[1:] == rows[:-1]) + 1
    pairs = combine(words[second - 1], words[second])
    is_first = np.diff(rows, prepend=-1) > 0
    opens = is_first[second - 1]
    openings = combine(np.concatenate([words[is_first], pairs[opens]]), 1)

    # Words repeat, so each distinct word is cut into pieces only once.
    pieces_of_words, pieces = _pieces(encoded.dictionary)
    words_of_texts = _tally(rows, word_ids, (len(texts), len(encoded.dictionary)))
    return [
        (words_of_texts @ pieces_of_words, pieces),
        _by_hash(np.concatenate([rows, rows[second]]), np.concatenate([words, pairs]), len(texts)),
        _by_hash(np.concatenate([rows[is_first], rows[second][opens]]), openings, len(texts)),
    ]


def _pieces(words: pa.Array) -> tuple[sparse.csr_matrix, Hashes]:
    padded = "".join(f" {word} " for word in words.to_pylist())
    letters = np.frombuffer(padded.encode("utf-32-le"), "<u4").astype(np.uint64)
    owners = np.repeat(np.arange(len(words)), pc.utf8_length(words).to_numpy() + 2)
    running, rows, hashes = combine(letters, 0), [], []
    for length in _PIECE_LENGTHS:
        running = combine(running[:-1], letters[length - 1 :])
        inside = owners[: len(running)] == owners[length - 1 :]
        rows.append(owners[: len(running)][inside])
        hashes.append(running[inside])
    return _by_hash(np.concatenate(rows), np.concatenate(hashes), len(words))


def _by_hash(rows: NDArray[np.integer], hashes: Hashes, height: int) -> tuple[sparse.csr_matrix, Hashes]:
    distinct, columns = np.unique(hashes, return_inverse=True)
    return _tally(rows, columns, (height, len(distinct))), distinct


def _tally(rows: NDArray[np.integer], columns: NDArray[np.integer], shape: tuple[int, int]) -> sparse.csr_matrix:
    return sparse.csr_matrix((np.ones(len(rows), np.float32), (rows, columns)), shape)
