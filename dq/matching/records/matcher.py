"""The automatic key for rows of several fields: people, companies, publications, tracks."""

from typing import Any, ClassVar, Literal

import numpy as np
import pyarrow as pa
from scipy.special import expit

from dq.matching.arrays import Mask
from dq.matching.column_kinds import ColumnTraits
from dq.matching.counts import TermCounts
from dq.matching.matcher import REASON, Blocking, Positions, Sample, Scores
from dq.matching.records import fitting
from dq.matching.records.blocking import MANY_ROWS, ByValues, ByWords, alphabetical
from dq.matching.records.drafting import draft_fields, plan_blocking
from dq.matching.records.fields import (
    BYTE,
    STEPS_A_NAT,
    USUAL_CHANCE,
    Field,
    principal_of,
    rarity_of,
    read_field,
    terms_of,
    value_of,
)
from dq.matching.records.levels import SIMILARITY, Bytes, Level, compare_fields
from dq.matching.records.model import Model
from dq.matching.records.words import MOST_FIELDS, Words
from dq.settings import Settings, validate
from dq.text.hashing import Hashes, combine, mix

_RANDOM_PAIRS, _FITTED_PAIRS = 40_000, 40_000
_NATS_A_SCORE = 3.0  # flattens the probability, so that sure matches can still be ranked
_ALMOST_ONE = np.float32(0.9999)


class RecordMatcher(Settings):
    kind: Literal["records"] = "records"
    threshold: float = 0.5
    review_floor: float = 0.25
    window: int
    most_pairs: int
    fields: list[Field]
    blocking: ByValues | ByWords
    model: Model

    description_column: ClassVar[None] = None
    least_agreement: ClassVar[float] = 0.8  # less lets a row with no given name join two relatives
    transitive: ClassVar[bool] = False
    uses_rivalry: ClassVar[bool] = False

    @classmethod
    def draft(cls, sample: pa.Table, traits: dict[str, ColumnTraits], total_rows: int) -> "RecordMatcher":
        fields, codes = draft_fields(sample, traits)
        no_pairs = np.zeros((len(fields), 0), np.uint8)
        unseen = fitting.Pairs(no_pairs, no_pairs, 1, total_rows**2 / 2, total_rows)
        return cls(
            window=6 if total_rows > MANY_ROWS else 15,
            most_pairs=10 if total_rows > MANY_ROWS else 20,
            fields=fields,
            blocking=plan_blocking(fields, codes, total_rows),
            model=fitting.fit(fields, fitting.chance_levels(fields, no_pairs), unseen),
        )

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> "RecordMatcher":
        return validate(cls, plain, "The key")

    def to_plain(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def declared_fields(self) -> list[dict[str, Any]]:
        """The nearest declared key. A field weighs by how seldom it agrees by chance."""
        nats = [1.0 if field.kind == "price" else -np.log(field.chance) for field in self.fields]
        return [
            {"column": field.column, **_declared_method(field), "weight": max(round(10 * own / max(*nats, 1)), 1)}
            for field, own in zip(self.fields, nats, strict=True)
        ]

    @property
    def columns(self) -> list[str]:
        return [field.column for field in self.fields]

    def prepare(self, rows: pa.Table) -> pa.Table:
        texts, codes = zip(*(read_field(field, rows[field.column]) for field in self.fields), strict=True)
        columns = {f"text{number}": text for number, text in enumerate(texts)}
        columns |= {f"code{number}": code for number, code in enumerate(codes)}
        by_words = isinstance(self.blocking, ByWords)
        if listed := [n for n, field in enumerate(self.fields[:MOST_FIELDS]) if by_words or field.by_words]:
            columns["words"] = Words.split({number: texts[number] for number in listed}, len(rows)).to_arrow()
        content = np.where(np.any(codes, axis=0), combine(mix(codes[0]), *codes[1:]), np.uint64(0))
        return pa.table(columns | {"content": content, "thin": content == 0})

    def terms(self, prepared: pa.Table) -> Hashes:
        terms = [terms_of(code[code != 0], number) for number, code in enumerate(self._codes(prepared))]
        if "words" in prepared.column_names:
            terms.append(Words.from_arrow(prepared["words"]).distinct().terms)
        return np.concatenate(terms)

    def weigh(self, prepared: pa.Table, counts: TermCounts) -> pa.Table:
        columns = dict(zip(prepared.column_names, prepared.columns, strict=True))
        said, filled = np.zeros(len(prepared), np.int32), np.zeros(len(prepared), np.int32)
        before = np.zeros(len(prepared), np.uint64)
        for number, (field, code) in enumerate(zip(self.fields, self._codes(prepared), strict=True)):
            # A long text that no third row holds is rarer than this many rows can show.
            least = 0.1 if field.kind == "text" else 1
            rarity = rarity_of(terms_of(code, number), counts, USUAL_CHANCE[field.kind], least) * (code != 0)
            columns[f"code{number}"] = code & ~BYTE | rarity
            said += rarity * (2 if field.kind == "identifier" or field.by_words else 1 * (field.kind != "price"))
            filled += (code != 0) & (value_of(code) != before)  # MISC in every field says one thing
            before = value_of(code)
        if "words" in columns:
            columns["words"] = Words.from_arrow(prepared["words"]).weighed(counts).to_arrow()
        # However often a full row repeats, it is not thin; a sparse one is, unless few rows could share it.
        full = max(min(4, sum(field.chance < 1 for field in self.fields)), 1)
        columns["thin"] = (filled < full) & (said < STEPS_A_NAT * np.log(counts.rows + 500))
        return pa.table(columns)

    def block(self, prepared: pa.Table, counts: TermCounts) -> Blocking:
        codes = self._codes(prepared)
        if isinstance(self.blocking, ByWords):
            found = self.blocking.block(Words.from_arrow(prepared["words"]), counts)
        else:
            found = self.blocking.block(codes, counts)
        rows, keys = alphabetical(codes[principal_of(self.fields)], counts.rows)
        return Blocking(np.append(found.row, rows), np.append(found.key, keys), found.signature)

    def likeness(self, left: Hashes, right: Hashes) -> Scores:
        return self.blocking.likeness(left, right)

    def compare(self, prepared: pa.Table, left: Positions, right: Positions) -> pa.Table:
        levels, rarities = compare_fields(self.fields, prepared, left, right)
        content = prepared["content"].to_numpy()
        agreement = np.nan_to_num(SIMILARITY).take(levels).sum(axis=0) / np.maximum((levels != 0).sum(axis=0), 1)
        identical = (content[left] == content[right]) & (content[left] != 0)
        packed = {f"field{n}": levels[n].astype(np.int16) << 8 | rarities[n] for n in range(len(self.fields))}
        similarity = np.where(identical, 1, np.minimum(agreement, _ALMOST_ONE)).astype(np.float32)
        return pa.table(packed | {"similarity": similarity, "veto": np.zeros(len(left), bool)})

    def calibrate(self, sample: Sample) -> "RecordMatcher":
        size, evidence = len(sample.prepared), sample.evidence
        drawn = mix(np.arange(1, 2 * min(_RANDOM_PAIRS, size * (size - 1) // 2) + 1)) % np.uint64(max(size, 1))
        left, right = drawn.astype(np.intp).reshape(2, -1)
        random = compare_fields(self.fields, sample.prepared, left[left != right], right[left != right])
        evidence = evidence.take(np.arange(0, len(evidence), len(evidence) // _FITTED_PAIRS + 1))
        within = sum(size**2 for size in sample.source_sizes) if sample.one_per_source else sample.total_rows
        possible, stand_for = (sample.total_rows**2 - within) / 2, sample.total_pairs / max(len(evidence), 1)
        # Copies say nothing of how duplicates differ, and a value that repeats thousands of times would swamp the rest.
        levels, rarities = self._unpacked(evidence.filter(evidence["similarity"].to_numpy() < 1))
        pairs = fitting.Pairs(levels, rarities, stand_for, possible, sample.total_rows)
        model = fitting.fit(self.fields, fitting.chance_levels(self.fields, random[0]), pairs)
        # In a small file, most random pairs that look alike are matches.
        if (matches := model.log_odds(self.fields, *random) > -2).any():
            model = fitting.fit(self.fields, fitting.chance_levels(self.fields, random[0][:, ~matches]), pairs)
        return self.model_copy(update={"model": model})

    def learn(
        self,
        prepared: pa.Table,
        left: Positions,
        right: Positions,
        is_match: Mask,
        evidence: pa.Table | None = None,
        validation: Mask | None = None,
    ) -> "RecordMatcher":
        """Fitted to labelled pairs. Those in `validation` only place the threshold."""
        from dq.matching.records.learning import learn

        levels, rarities = self._unpacked(self.compare(prepared, left, right) if evidence is None else evidence)
        held_out = np.zeros(len(is_match), bool) if validation is None else validation
        return self.model_copy(update={"model": learn(self.model, self.fields, levels, rarities, is_match, held_out)})

    def judge(self, evidence: pa.Table) -> Scores:
        levels, rarities = self._unpacked(evidence)
        scores = np.minimum(expit(self.model.log_odds(self.fields, levels, rarities) / _NATS_A_SCORE), _ALMOST_ONE)
        scores *= (levels > Level.DIFFERENT).any(axis=0)
        return np.where(evidence["similarity"].to_numpy() == 1, 1, scores).astype(np.float32)

    def explain(self, prepared: pa.Table, left: Positions, right: Positions) -> pa.ListArray:
        """Contributions are in nats, and add up to the log odds of a match."""
        levels, rarities = compare_fields(self.fields, prepared, left, right)
        weights = self.model.trust * self.model.weights(self.fields, levels, rarities)
        weights += self.model.learned(self.fields, levels)
        prior = np.full(len(left), self.model.trust * np.log(self.model.relations[0].share) + self.model.bias)
        rest = self.model.log_odds(self.fields, levels, rarities) - weights.sum(axis=0) - prior
        names = pa.array([*self.columns, "(prior odds)", "(dependent fields)"])
        similarity = np.vstack([SIMILARITY.take(levels), np.full((2, len(left)), np.nan)]).round(2)
        blank = pa.nulls(len(names) * len(left), pa.string())
        parts = [
            names.take(np.tile(np.arange(len(names)), len(left))),
            blank,
            blank,
            pa.array(similarity.T.ravel(), from_pandas=True),
            pa.array(np.vstack([weights, prior, rest]).T.ravel().round(2) + 0.0),
            blank,
        ]
        offsets = np.arange(len(left) + 1, dtype=np.int32) * len(names)
        return pa.ListArray.from_arrays(offsets, pa.StructArray.from_arrays(parts, fields=list(REASON)))

    def _codes(self, prepared: pa.Table) -> list[Hashes]:
        return [prepared[f"code{number}"].to_numpy() for number in range(len(self.fields))]

    def _unpacked(self, evidence: pa.Table) -> tuple[Bytes, Bytes]:
        packed = np.array([evidence[f"field{number}"].to_numpy() for number in range(len(self.fields))])
        return (packed >> 8).astype(np.uint8), packed.astype(np.uint8)


def _declared_method(field: Field) -> dict[str, Any]:
    if field.by_words:
        return {"method": "tokens"}
    if field.wordy:
        return {"method": "edit", "range": 3}
    if field.kind in ("date", "number", "price"):
        return {"method": "date" if field.kind == "date" else "number", "range": 0}
    return {"method": "exact"}
