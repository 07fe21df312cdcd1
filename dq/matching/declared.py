"""Matching by a declared key: score = sum(field score x weight) / sum(weight), over the fields that both rows fill."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.attributes import conflicts, stated_attributes
from dq.matching.comparisons import Comparison, comparison_for, sort_key
from dq.matching.counts import TermCounts
from dq.matching.declared_key import DeclaredKey
from dq.matching.matcher import REASON, Blocking, Positions, Sample, Scores
from dq.matching.term_lists import Features
from dq.settings import validate
from dq.text.hashing import Hashes, combine

_DESCRIBING = ("attributes", "tokens", "harmonic", "edit")
_ALMOST_ONE = np.float32(0.999999)


@dataclass(frozen=True)
class DeclaredMatcher:
    key: DeclaredKey
    identifying: frozenset[str]
    transitive = True
    least_agreement = 0.0
    uses_rivalry = False

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> "DeclaredMatcher":
        declared = {name: value for name, value in plain.items() if name not in ("kind", "identifying")}
        return cls(validate(DeclaredKey, declared, "The key"), frozenset(plain["identifying"]))

    def to_plain(self) -> dict[str, Any]:
        return {"kind": "declared", **self.key.model_dump(exclude_none=True), "identifying": sorted(self.identifying)}

    def declared_fields(self) -> list[dict[str, Any]]:
        return [field.model_dump(exclude_none=True) for field in self.key.fields]

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(field.column for field in self.key.fields))

    @property
    def description_column(self) -> str | None:
        worded = [field for field in self.key.fields if field.method in _DESCRIBING]
        best = min(worded, key=lambda field: (_DESCRIBING.index(field.method), -field.weight), default=None)
        return best.column if best else None

    @property
    def threshold(self) -> float:
        return self.key.threshold

    @property
    def review_floor(self) -> float:
        return self.key.review_floor

    @property
    def window(self) -> int:
        return self.key.window

    @property
    def most_pairs(self) -> int:
        return max(60 if self._seeks_parts else 20, 2 * self.key.window)

    @property
    def _seeks_parts(self) -> bool:
        """A crop shares only a few of an image's many landmarks, so it needs a wider signature and a longer list."""
        return any(field.method == "image_contains" for field in self.key.fields)

    @property
    def _comparisons(self) -> list[Comparison]:
        return [comparison_for(field) for field in self.key.fields]

    def prepare(self, rows: pa.Table) -> pa.Table:
        parts = {"veto": stated_attributes(rows, self.identifying if self.key.attribute_veto else frozenset())}
        digests = []
        for number, comparison in enumerate(self._comparisons):
            column = comparison.field.column
            parsed = rows if column == self.description_column else rows.select([])
            parts[str(number)] = comparison.prepare(rows[column].combine_chunks(), parsed)
            digests.append(parts[str(number)]["digest"].to_numpy())
        content = np.where(np.any(digests, axis=0), combine(digests[0], *digests[1:]), 0)
        return pa.table(_flattened(parts) | {"content": content, "thin": np.zeros(len(rows), bool)})

    def terms(self, prepared: pa.Table) -> Hashes:
        return np.concatenate([each.terms(_part(prepared, number)) for number, each in enumerate(self._comparisons)])

    def weigh(self, prepared: pa.Table, counts: TermCounts) -> pa.Table:
        parts = {str(n): each.weigh(_part(prepared, n), counts) for n, each in enumerate(self._comparisons)}
        return pa.table(dict(zip(prepared.column_names, prepared.columns, strict=True)) | _flattened(parts))

    def block(self, prepared: pa.Table, counts: TermCounts) -> Blocking:
        parts = [_part(prepared, number) for number in range(len(self.key.fields))]
        digests = [part["digest"].to_numpy() for part in parts]
        heaviest = sorted(range(len(parts)), key=lambda number: -self.key.fields[number].weight)
        rows, keys = [], []
        for number, (comparison, part) in enumerate(zip(self._comparisons, parts, strict=True)):
            # Rows with the same value, ordered by the heaviest other fields.
            order = np.zeros(len(prepared), np.uint64)
            for other in [other for other in heaviest if other != number][:2]:
                order = order << np.uint64(16) | digests[other] >> np.uint64(48)
            filled = np.flatnonzero(digests[number])
            for row, key in [(filled, sort_key(digests[number], order)[filled]), *comparison.passes(part, counts)]:
                rows.append(row)
                keys.append(sort_key(combine(key >> np.uint64(32), number), key))
        return Blocking(np.concatenate(rows), np.concatenate(keys), _signatures(parts, 32 if self._seeks_parts else 2))

    def likeness(self, left: Hashes, right: Hashes) -> Scores:
        """Never 0: a declared key is promised its score on any pair, so likeness only ranks them."""
        shared, either = (
            np.unpackbits(bits.view(np.uint8), axis=1).sum(axis=1) for bits in (left & right, left | right)
        )
        return ((shared + 1) / (either + 1)).astype(np.float32)

    def compare(self, prepared: pa.Table, left: Positions, right: Positions) -> pa.Table:
        _, shares, too_little = self._weighed(prepared, left, right)
        score = shares.sum(axis=0).round(6).astype(np.float32)
        content = prepared["content"].to_numpy()
        conflicting = np.bincount(conflicts(_part(prepared, "veto"), left, right)[0], minlength=len(left)) > 0
        score = np.where(conflicting & (content[left] != content[right]), np.minimum(score, _ALMOST_ONE), score)
        return pa.table({"similarity": score, "veto": conflicting | too_little})

    def calibrate(self, sample: Sample) -> "DeclaredMatcher":
        return self

    def judge(self, evidence: pa.Table) -> Scores:
        return evidence["similarity"].to_numpy()

    def explain(self, prepared: pa.Table, left: Positions, right: Positions) -> pa.ListArray:
        scores, shares, too_little = self._weighed(prepared, left, right)
        stated, every = _part(prepared, "veto"), np.arange(len(left))
        pair, one, other = conflicts(stated, left, right)
        mine, theirs = (pc.split_pattern(stated["said"].flatten().take(at), "=", max_splits=1) for at in (one, other))
        lines = [
            {
                "pair": every,
                "field": pa.repeat(field.column, len(left)),
                "similarity": pa.array(score, from_pandas=True),
                "contribution": share,
            }
            for field, score, share in zip(self.key.fields, scores, shares, strict=True)
        ]
        said = {
            "field": pc.list_element(mine, 0),
            "value": pc.list_element(mine, 1),
            "candidate_value": pc.list_element(theirs, 1),
        }
        lines.append({"pair": pair, **said, "veto": pa.repeat("conflicting values", len(pair))})
        thin = every[too_little]
        lines.append(
            {
                "pair": thin,
                "field": pa.repeat("(key)", len(thin)),
                "veto": pa.repeat("too many fields are blank", len(thin)),
            }
        )
        table = pa.concat_tables(map(pa.table, lines), promote_options="default").sort_by("pair").combine_chunks()
        offsets = np.searchsorted(table["pair"].to_numpy(), np.arange(len(left) + 1)).astype(np.int32)
        columns = [table[name].combine_chunks() for name in REASON.names]
        return pa.ListArray.from_arrays(offsets, pa.StructArray.from_arrays(columns, fields=list(REASON)))

    def _weighed(
        self, prepared: pa.Table, left: Positions, right: Positions
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """By field and pair, the score and its share of the total; by pair, whether too little was compared."""
        scores = np.array([each.score(_part(prepared, n), left, right) for n, each in enumerate(self._comparisons)])
        weights = np.array([[field.weight] for field in self.key.fields])
        compared = (weights * ~np.isnan(scores)).sum(axis=0)
        shares = np.nan_to_num(scores) * weights / np.maximum(compared, 1)
        return scores, shares, compared < self.key.least_compared * weights.sum()


def _flattened(parts: dict[str, Features]) -> Features:
    return {f"{owner}.{name}": values for owner, features in parts.items() for name, values in features.items()}


def _part(prepared: pa.Table, owner: int | str) -> Features:
    mine = [name for name in prepared.column_names if name.startswith(f"{owner}.")]
    return {name.split(".")[1]: prepared[name].combine_chunks() for name in mine}


def _signatures(parts: list[Features], words: int) -> Hashes:
    """One bit for each value and each term."""
    size = len(parts[0]["digest"])
    bits = np.zeros((size, words), np.uint64)
    for part in parts:
        marked = [(np.arange(size), part["digest"].to_numpy())]
        if "terms" in part:
            marked.append((pc.list_parent_indices(part["terms"]).to_numpy(), part["terms"].flatten().to_numpy()))
        for row, hashes in marked:
            word, bit = (hashes >> np.uint64(6) & np.uint64(words - 1)).astype(np.intp), hashes & np.uint64(63)
            np.bitwise_or.at(bits, (row, word), (hashes != 0).astype(np.uint64) << bit)
    return bits
