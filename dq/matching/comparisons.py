"""The comparison methods of a declared key. Each scores pairs from 0 to 1, or NaN where either side is blank."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz.distance import DamerauLevenshtein
from rapidfuzz.process import cpdist

from dq.matching.arrays import Indexes, order_by, place_in_run, run_starts
from dq.matching.attributes import stated_attributes
from dq.matching.counts import TermCounts
from dq.matching.declared_key import KeyField
from dq.matching.harmonic import harmonic_ratio
from dq.matching.matcher import Positions
from dq.matching.term_lists import Features, digest_of, listed, row_of_items, shared_items
from dq.text.hashing import Hashes, combine, hash_texts
from dq.text.normalize import fold
from dq.text.values import to_dates, to_numbers

Pass = tuple[Indexes, Hashes]  # rows and their sort keys

_HIGH, _LOW = np.uint64(0xFFFFFFFF00000000), np.uint64(0xFFFFFFFF)
_LEAD_TERMS = 4


def sort_key(block: Hashes, order: Hashes) -> Hashes:
    return block & _HIGH | order & _LOW


@dataclass(frozen=True)
class Comparison(ABC):
    field: KeyField

    @abstractmethod
    def prepare(self, values: pa.Array, parsed: pa.Table) -> Features:
        """At least `digest`: equal for values that score 1, and 0 for a blank."""

    @abstractmethod
    def between(self, features: Features, left: Positions, right: Positions) -> np.ndarray:
        """Scores of filled values that differ."""

    def score(self, features: Features, left: Positions, right: Positions) -> np.ndarray:
        digest = features["digest"].to_numpy()
        filled = (digest[left] != 0) & (digest[right] != 0)
        scores = np.where(filled, 1.0, np.nan)
        differ = filled & (digest[left] != digest[right])
        scores[differ] = self.between(features, left[differ], right[differ])
        return scores

    def terms(self, features: Features) -> Hashes:
        return np.zeros(0, np.uint64)

    def weigh(self, features: Features, counts: TermCounts) -> Features:
        return features

    def passes(self, features: Features, counts: TermCounts) -> list[Pass]:
        """Ways to bring near values together. The key itself adds a pass on equal ones."""
        return []


class Exact(Comparison):
    def prepare(self, values: pa.Array, parsed: pa.Table) -> Features:
        return {"digest": pa.array(hash_texts(fold(values)))}

    def between(self, features: Features, left: Positions, right: Positions) -> np.ndarray:
        return np.zeros(len(left))


class Number(Comparison):
    def prepare(self, values: pa.Array, parsed: pa.Table) -> Features:
        if self.field.method == "date":
            days = pc.strptime(to_dates(values), "%Y-%m-%d", "s", error_is_null=True).cast(pa.int64())
            number = days.to_numpy(zero_copy_only=False) / 86_400
        else:
            number = to_numbers(values) + 0.0  # so that -0 is 0
        digest = np.where(np.isnan(number), 0, combine(number.view(np.uint64), 1))
        return {"number": pa.array(number), "digest": pa.array(digest)}

    def between(self, features: Features, left: Positions, right: Positions) -> np.ndarray:
        number, reach = features["number"].to_numpy(), self.field.range
        return np.maximum(1 - np.abs(number[left] - number[right]) / reach, 0) if reach else np.zeros(len(left))

    def passes(self, features: Features, counts: TermCounts) -> list[Pass]:
        rows = np.flatnonzero(features["digest"].to_numpy())
        bits = features["number"].to_numpy()[rows].view(np.uint64)
        ascending = np.where(bits >> np.uint64(63), ~bits, bits | np.uint64(1 << 63))
        return [(rows, ascending >> np.uint64(32))]


class Terms(Comparison):
    """A comparison of things that hold terms, which block by their rarest ones."""

    def terms(self, features: Features) -> Hashes:
        return features["terms"].flatten().to_numpy()

    def passes(self, features: Features, counts: TermCounts) -> list[Pass]:
        row, term = pc.list_parent_indices(features["terms"]).to_numpy(), self.terms(features)
        seen = counts.of(term)
        row, term, seen = row[seen > 1], term[seen > 1], seen[seen > 1]
        order = order_by(row, seen, term)
        row, term = row[order], term[order]
        place = place_in_run(run_starts(row))
        first, size = np.arange(len(row)) - place, np.bincount(row)[row]
        following = np.zeros(len(row), np.uint64)
        for step in range(3):
            other = step + (step >= place)
            byte = np.where(other < size, term[np.minimum(first + other, len(row) - 1)] >> np.uint64(54), 0)
            following = following << np.uint64(10) | byte
        lead = place < _LEAD_TERMS
        return [(row[lead], sort_key(term[lead], following[lead]))]


class Tokens(Terms):
    """The cosine of the two sets of words, each word weighted by its rarity."""

    def prepare(self, values: pa.Array, parsed: pa.Table) -> Features:
        text = fold(parsed["standard_text"] if "standard_text" in parsed.column_names else values)
        terms = _words(text)
        return {"terms": terms, "digest": digest_of(terms)}

    def weigh(self, features: Features, counts: TermCounts) -> Features:
        return features | {
            "weights": listed(row_of_items(features["terms"]), counts.idf(self.terms(features)), len(features["terms"]))
        }

    def between(self, features: Features, left: Positions, right: Positions) -> np.ndarray:
        square = features["weights"].flatten().to_numpy().astype(np.float64) ** 2
        length = np.sqrt(np.bincount(row_of_items(features["terms"]), square, len(features["terms"])))
        pair, place, _ = shared_items(features["terms"], left, right)
        return np.bincount(pair, square[place], len(left)) / (length[left] * length[right])


class Attributes(Terms):
    """Of the attributes that either description states, the share on which both agree."""

    def prepare(self, values: pa.Array, parsed: pa.Table) -> Features:
        terms = stated_attributes(parsed)["values"]
        return {"terms": terms, "names": stated_attributes(parsed)["names"], "digest": digest_of(terms)}

    def between(self, features: Features, left: Positions, right: Positions) -> np.ndarray:
        agreed, both = (
            np.bincount(shared_items(features[n], left, right)[0], minlength=len(left)) for n in ("terms", "names")
        )
        stated = features["names"].value_lengths().to_numpy()
        return agreed / (stated[left] + stated[right] - both)


class Spelling(Terms):
    """Damerau-Levenshtein within a range, or the harmonic mean of the partial and token-sort ratios."""

    def prepare(self, values: pa.Array, parsed: pa.Table) -> Features:
        text = fold(values)
        return {"text": text, "terms": _words(text), "digest": pa.array(hash_texts(text))}

    def between(self, features: Features, left: Positions, right: Positions) -> np.ndarray:
        one, other = features["text"].take(left), features["text"].take(right)
        if self.field.method == "harmonic":
            return harmonic_ratio(one, other)
        reach = 2 if self.field.range is None else int(self.field.range)
        texts = (side.to_numpy(zero_copy_only=False) for side in (one, other))
        return 1 - cpdist(*texts, scorer=DamerauLevenshtein.distance, score_cutoff=reach) / (reach + 1)

    def passes(self, features: Features, counts: TermCounts) -> list[Pass]:
        """Also by the text forwards and backwards, for a slip can be at either end."""
        rows = np.flatnonzero(features["digest"].to_numpy())
        text = features["text"].take(rows)
        ends = [(rows, _alphabetical(way, salt)) for salt, way in enumerate((text, pc.utf8_reverse(text)))]
        return [*ends, *super().passes(features, counts)]


class Image(Comparison):
    @property
    def _mode(self) -> Any:
        return self.field.method.removeprefix("image_")

    def prepare(self, values: pa.Array, parsed: pa.Table) -> Features:
        from dq.matching.images import image_terms, prepare_images

        images = prepare_images(values, self._mode)
        return {
            "image": images.to_struct_array().combine_chunks(),
            "digest": pa.array(hash_texts(images["digest"])),
            "problem": images["problem"].combine_chunks(),
            "terms": image_terms(images, self._mode),
        }

    def between(self, features: Features, left: Positions, right: Positions) -> np.ndarray:
        from dq.matching.images import compare_images

        images = pa.Table.from_struct_array(features["image"])
        return compare_images(images, left, right, self._mode, self.field.range)

    def passes(self, features: Features, counts: TermCounts) -> list[Pass]:
        from dq.matching.images import image_sort_keys

        keys = image_sort_keys(pa.Table.from_struct_array(features["image"]), self._mode)
        return [(np.flatnonzero(key), key[key != 0]) for key in keys]


_METHODS: dict[str, Callable[[KeyField], Comparison]] = {
    "exact": Exact,
    "number": Number,
    "date": Number,
    "tokens": Tokens,
    "attributes": Attributes,
    "edit": Spelling,
    "harmonic": Spelling,
}


def comparison_for(field: KeyField) -> Comparison:
    return _METHODS.get(field.method, Image)(field)


def _words(text: pa.Array) -> pa.Array:
    """Each row's distinct words, hashed. A sign between digits stays, since `1.5` is not `1 5`."""
    spaced = pc.replace_substring_regex(text.fill_null(""), r"[^\pL\pN\pM./#%-]+|[./-]+(\s|$)|\s[/-]+", " ")
    words = pc.ascii_split_whitespace(spaced)
    row, word = row_of_items(words), hash_texts(words.flatten())
    order = order_by(row, word)
    order = order[run_starts(row[order], word[order]) & (word[order] != 0)]
    return listed(row[order], word[order], len(text))


def _alphabetical(text: pa.Array, salt: int) -> Hashes:
    """A block for each first byte, ordered by the next five."""
    head = pc.binary_slice(pc.utf8_rpad(pc.utf8_slice_codeunits(text, 0, 6), 6).cast(pa.binary()), 0, 6).cast(
        pa.binary(6)
    )
    letters = np.frombuffer(head.buffers()[1] or b"", np.uint8, 6 * len(head)).reshape(-1, 6).astype(np.uint64)
    order = ((letters[:, 1:] - np.uint64(32) & np.uint64(63)) << np.arange(24, -1, -6, dtype=np.uint64)).sum(axis=1)
    return sort_key(combine(letters[:, 0], salt), order)
