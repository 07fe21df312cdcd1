"""The automatic key for free text."""

from typing import Any, Literal

import numpy as np
import pyarrow as pa
from scipy.special import expit

from dq.matching.counts import TermCounts
from dq.matching.descriptions import blocking, explaining, preparing, signs, verdicts
from dq.matching.descriptions.comparing import gather
from dq.matching.descriptions.layout import Layout, draft_layout
from dq.matching.matcher import Blocking, Positions, Sample, Scores
from dq.settings import Settings, validate
from dq.text.hashing import Hashes


class DescriptionMatcher(Settings):
    kind: Literal["descriptions"] = "descriptions"
    layout: Layout
    listings: bool = False
    threshold: float = verdicts.THRESHOLD
    review_floor: float = verdicts.REVIEW_FLOOR

    @classmethod
    def draft(
        cls,
        sample: pa.Table,
        kinds: dict[str, str],
        identifying: frozenset[str],
        total_rows: int,
        one_per_source: bool = False,
    ) -> "DescriptionMatcher":
        return cls(layout=draft_layout(sample, kinds, identifying, one_per_source))

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> "DescriptionMatcher":
        return validate(cls, plain, "The key")

    def to_plain(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    @property
    def columns(self) -> list[str]:
        return [self.layout.description, *self.layout.others]

    @property
    def description_column(self) -> str:
        return self.layout.description

    @property
    def window(self) -> int:
        return 24 if self.layout.wide_search else 6

    @property
    def most_pairs(self) -> int:
        return 24 if self.layout.wide_search else 6

    @property
    def transitive(self) -> bool:
        return False

    @property
    def uses_rivalry(self) -> bool:
        return self.layout.wide_search

    def prepare(self, rows: pa.Table) -> pa.Table:
        return preparing.prepare(self.layout, rows)

    def terms(self, prepared: pa.Table) -> Hashes:
        return preparing.terms(prepared)

    def weigh(self, prepared: pa.Table, counts: TermCounts) -> pa.Table:
        return preparing.weigh(self.layout, prepared, counts)

    def block(self, prepared: pa.Table, counts: TermCounts) -> Blocking:
        return blocking.block(self.layout, prepared, counts)

    def likeness(self, left: Hashes, right: Hashes) -> Scores:
        return blocking.likeness(self.layout, left, right)

    def compare(self, prepared: pa.Table, left: Positions, right: Positions) -> pa.Table:
        evidence = gather(self.layout, prepared, left, right)
        wide = self.layout.wide_search
        return pa.table(
            evidence | {"similarity": signs.similarity(self.layout, evidence) if wide else evidence["less_covered"]}
        )

    def calibrate(self, sample: Sample) -> "DescriptionMatcher":
        return self.model_copy(update={"listings": sample.one_per_source and sample.total_rows >= 500})

    def judge(self, evidence: pa.Table) -> Scores:
        found = {name: evidence[name].to_numpy() for name in evidence.column_names}
        if not self.listings:
            return verdicts.catalogue_scores(self.layout, found, self.layout.of_kind("identifier", "name"))
        similarity = found["similarity"]
        margin = similarity - np.maximum(found["left_rival"], found["right_rival"]) if "left_rival" in found else 0
        return expit(12 * (similarity - 0.35) + 20 * margin).astype(np.float32)

    def explain(self, prepared: pa.Table, left: Positions, right: Positions) -> pa.ListArray:
        return explaining.explain(self.layout, gather(self.layout, prepared, left, right))
