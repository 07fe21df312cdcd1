"""The key for one column of names. It needs no calibration: a score of 0.85 means the same in every file."""

from typing import Any, ClassVar, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.arrays import Indexes, Mask, expand, order_by, place_in_run, run_starts
from dq.matching.counts import TermCounts
from dq.matching.matcher import REASON, Blocking, Positions, Sample, Scores
from dq.matching.names.cleaning import are_affiliations, core_names, cut_width, known, legal_forms, without
from dq.matching.names.comparing import MOST_WORDS, differences
from dq.matching.records.blocking import count_bits
from dq.settings import Settings, validate
from dq.text.hashing import Hashes, combine, hash_texts, mix

_HALF = np.uint64(32)
_LEADS = 3
_PAIRS_AT_ONCE = 30_000  # each word of a name meets each word of the other
_SIGNED_BYTES = 64


class NameMatcher(Settings):
    kind: Literal["names"] = "names"
    column: str
    threshold: float = 0.85
    review_floor: float = 0.75
    stop_words: list[str]
    width: int | None = None  # at which the names were cut off
    roll_up: bool = False  # divisions count as their parent
    affiliations: bool = False  # only the organisation counts, not its department or address

    description_column: ClassVar[None] = None
    window: ClassVar[int] = 8
    most_pairs: ClassVar[int] = 10
    least_agreement: ClassVar[float] = 0.92
    transitive: ClassVar[bool] = False
    uses_rivalry: ClassVar[bool] = False

    @classmethod
    def draft(cls, column: str, sample: pa.ChunkedArray) -> "NameMatcher":
        names = sample.combine_chunks().drop_null()
        width, affiliations = cut_width(pc.utf8_length(names.unique())), are_affiliations(names)
        return cls(column=column, stop_words=legal_forms(), width=width, affiliations=affiliations)

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> "NameMatcher":
        return validate(cls, plain, "The key")

    def to_plain(self) -> dict[str, Any]:
        return self.model_dump()

    def declared_fields(self) -> list[dict[str, Any]]:
        return [{"column": self.column, "method": "harmonic", "weight": 10}]

    @property
    def columns(self) -> list[str]:
        return [self.column]

    def prepare(self, rows: pa.Table) -> pa.Table:
        words = core_names(rows[self.column].combine_chunks(), self.width, self.roll_up, self.affiliations)
        core = without(words, self.stop_words + known("linking_words"), known("initials"))
        has_comma = pc.match_substring_regex(rows[self.column], r"^[^,]+, *[^,.]{4}").fill_null(False)
        has_of, content = pc.match_substring(words, " OF "), hash_texts(core)
        return pa.table(
            {"core": core, "has_of": has_of, "has_comma": has_comma, "content": content, "thin": content == 0}
        )

    def terms(self, prepared: pa.Table) -> Hashes:
        row, words = _words(prepared)
        return words[np.unique(combine(words, row.astype(np.uint64)), return_index=True)[1]]

    def weigh(self, prepared: pa.Table, counts: TermCounts) -> pa.Table:
        row, words = _words(prepared)
        offsets = np.searchsorted(row, np.arange(len(prepared) + 1)).astype(np.int32)
        seen = pa.ListArray.from_arrays(offsets, np.maximum(counts.of(words), 1).astype(np.int32))
        return prepared.select(["core", "has_of", "has_comma", "content", "thin"]).append_column("seen", seen)

    def block(self, prepared: pa.Table, counts: TermCounts) -> Blocking:
        """In order of the first letters, of the last letters, and under each of the rarest words."""
        letters = pc.replace_substring(prepared["core"].combine_chunks(), " ", "")
        filled = np.flatnonzero(prepared["content"].to_numpy())
        forward, backward = _alphabetical(letters), _alphabetical(pc.utf8_reverse(letters))
        row, words = _words(prepared)
        seen = counts.of(words)
        order = order_by(row, np.where(seen > 1, seen, 1 << 31), words)
        leads = order[(place_in_run(run_starts(row[order])) < _LEADS) & (seen[order] > 1)]
        others = np.zeros(len(prepared), np.uint64)
        np.add.at(others, row, words)
        # The same words in any order sort together, and then names that begin alike.
        within = np.where(
            leads == leads[np.searchsorted(row[leads], row[leads])],
            others[row[leads]],
            forward[row[leads]] >> np.uint64(8),
        )
        keys = [
            forward[filled],
            backward[filled] ^ np.uint64(1 << 63),
            words[leads] << _HALF | within & np.uint64(0xFFFFFFFF),
        ]
        return Blocking(np.concatenate([filled, filled, row[leads]]), np.concatenate(keys), _signatures(letters))

    def likeness(self, left: Hashes, right: Hashes) -> Scores:
        shared, one, other = count_bits(left & right), count_bits(left), count_bits(right)
        return np.where(shared >= 0.6 * np.minimum(one, other), (shared + 1) / (one + other + 2) - 0.25, 0)

    def compare(self, prepared: pa.Table, left: Positions, right: Positions) -> pa.Table:
        content = prepared["content"].to_numpy()
        filled = (content[left] != 0) & (content[right] != 0)
        score = np.maximum(1 - sum(self._differences(prepared, left, right).values()), 0) * filled
        return pa.table({"similarity": score.round(4).astype(np.float32), "veto": np.zeros(len(left), bool)})

    def calibrate(self, sample: Sample) -> "NameMatcher":
        return self

    def learn(
        self,
        prepared: pa.Table,
        left: Positions,
        right: Positions,
        is_match: Mask,
        evidence: pa.Table | None = None,
        validation: Mask | None = None,
    ) -> "NameMatcher":
        """Labels move only the threshold: to the best F1, and of several to the nearest to the default."""
        score = self.judge(self.compare(prepared, left, right) if evidence is None else evidence)
        cuts = np.array(sorted(range(40, 100), key=lambda cut: abs(cut - 85))) / 100
        accepted = score >= cuts[:, None].astype(np.float32)
        best = cuts[np.argmax((accepted & is_match).sum(axis=1) / np.maximum(accepted.sum(axis=1) + is_match.sum(), 1))]
        return self.model_copy(update={"threshold": float(best), "review_floor": round(float(best) - 0.1, 2)})

    def judge(self, evidence: pa.Table) -> Scores:
        return evidence["similarity"].to_numpy()

    def explain(self, prepared: pa.Table, left: Positions, right: Positions) -> pa.ListArray:
        """The names, and then what each kind of difference took off their score."""
        found, core = self._differences(prepared, left, right), prepared["core"].combine_chunks()
        costs = np.column_stack([np.full(len(left), -1.0), *found.values()]).round(4)
        pair, kind = np.nonzero(costs)
        score = self.judge(self.compare(prepared, left, right)).astype(np.float64).round(4)
        parts = [
            pa.array([self.column, *(f"({name})" for name in found)]).take(kind),
            *(core.take(pa.array(side[pair], mask=kind == 0)) for side in (left, right)),
            pa.array(score[pair], mask=kind != 0),
            pa.array(-costs[pair, kind]),
            pa.nulls(len(pair), pa.string()),
        ]
        offsets = np.searchsorted(pair, np.arange(len(left) + 1)).astype(np.int32)
        return pa.ListArray.from_arrays(offsets, pa.StructArray.from_arrays(parts, fields=list(REASON)))

    def _differences(self, prepared: pa.Table, left: Positions, right: Positions) -> dict[str, np.ndarray]:
        content = prepared["content"].to_numpy()
        differ = np.flatnonzero(content[left] != content[right])
        found: dict[str, np.ndarray] = {}
        for some in np.array_split(differ, len(differ) // _PAIRS_AT_ONCE + 1):
            for name, costs in differences(prepared, left[some], right[some], not self.affiliations).items():
                found.setdefault(name, np.zeros(len(left)))[some] = costs
        return found


def _words(prepared: pa.Table) -> tuple[Indexes, Hashes]:
    lists = pc.list_slice(pc.ascii_split_whitespace(prepared["core"].combine_chunks()), 0, MOST_WORDS)
    return pc.list_parent_indices(lists).to_numpy(), hash_texts(lists.flatten())


def _leading_bytes(letters: pa.Array, count: int) -> np.ndarray:
    return np.array(letters.cast(pa.binary()).to_pylist(), f"S{count}").view(np.uint8).reshape(len(letters), count)


def _alphabetical(letters: pa.Array) -> Hashes:
    """Two letters name the block, and the next eight order it."""
    nibbles = _leading_bytes(letters, 10).astype(np.uint64)
    order = ((nibbles[:, 2:] % np.uint64(16)) << np.arange(28, -1, -4, dtype=np.uint64)).sum(axis=1, dtype=np.uint64)
    return (nibbles[:, 0] << np.uint64(8) | nibbles[:, 1]) << _HALF | order


def _signatures(letters: pa.Array) -> Hashes:
    """A bit for each pair of neighbouring bytes."""
    raw = _leading_bytes(letters, _SIGNED_BYTES)
    row, at = expand(np.zeros(len(raw), np.intp), np.maximum((raw != 0).sum(axis=1) - 1, 0))
    bits = np.zeros((len(raw), 128), bool)
    bits[row, (mix(raw[row, at].astype(np.int64) << 8 | raw[row, at + 1]) >> np.uint64(57)).astype(np.intp)] = True
    return np.packbits(bits, axis=1).view(np.uint64)
