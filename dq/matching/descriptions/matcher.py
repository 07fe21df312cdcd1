"""The automatic key for free text."""

from typing import Any, Literal

import numpy as np
import pyarrow as pa
from scipy.special import expit

from dq.errors import InputError
from dq.matching.arrays import Mask
from dq.matching.counts import TermCounts
from dq.matching.descriptions import (
    blocking,
    calibration,
    explaining,
    learning,
    listings,
    preparing,
    signs,
    verdicts,
)
from dq.matching.descriptions.comparing import Evidence, gather
from dq.matching.descriptions.layout import Layout, draft_layout
from dq.matching.matcher import Blocking, Positions, Sample, Scores
from dq.settings import Settings, validate
from dq.text.hashing import Hashes

# A price is left out: no declared method makes it weak evidence that is never held against a pair.
_DECLARED: dict[str, dict[str, Any]] = {
    "text": {"method": "tokens", "weight": 1},
    "name": {"method": "edit", "weight": 2, "range": 2},
    "identifier": {"method": "exact", "weight": 5},
    "number": {"method": "number", "weight": 1, "range": 0},
    "date": {"method": "date", "weight": 1, "range": 0},
    "category": {"method": "exact", "weight": 1},
}


class DescriptionMatcher(Settings):
    kind: Literal["descriptions"] = "descriptions"
    layout: Layout
    # Listings match from this standing. Without it, the rules for a catalogue hold.
    match_listings_from: float | None = None
    decisive: list[str] = []  # in a catalogue, columns that send a pair to review if they disagree
    threshold: float = verdicts.THRESHOLD
    review_floor: float = verdicts.REVIEW_FLOOR
    learned: learning.Learned | None = None

    @classmethod
    def draft(
        cls,
        sample: pa.Table,
        kinds: dict[str, str],
        identifying: frozenset[str],
        total_rows: int,
        one_per_source: bool = False,
    ) -> "DescriptionMatcher":
        layout = draft_layout(sample, kinds, identifying, total_rows, one_per_source)
        return cls(layout=layout, decisive=layout.about_the_item())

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
    def least_agreement(self) -> float:
        return 0.5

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
        return pa.table(evidence | {"similarity": signs.similarity(self.layout, evidence)})

    def calibrate(self, sample: Sample) -> "DescriptionMatcher":
        if not len(sample.evidence):
            return self
        evidence = _arrays(sample.evidence)
        fitted: dict[str, Any] = {"decisive": calibration.decisive_columns(self.layout, evidence)}
        if calibration.are_listings(self.layout, evidence):
            match_from = calibration.match_from(self.layout, evidence, sample)
            floor = calibration.review_floor(
                evidence, listings.listing_scores(self.layout, evidence, match_from), sample
            )
            fitted |= {"match_listings_from": match_from, "review_floor": floor}
        return self.model_copy(update=fitted)

    def learn(
        self,
        prepared: pa.Table,
        left: Positions,
        right: Positions,
        is_match: Mask,
        evidence: pa.Table | None = None,
        validation: Mask | None = None,
    ) -> "DescriptionMatcher":
        """Fitted to labelled pairs. Those in `validation` only place the threshold.

        `evidence` is what a run found for the pairs, with their rivalry. Without it they are compared here.
        """
        validation = np.zeros(len(is_match), bool) if validation is None else validation
        if validation.all():
            raise InputError("There are no labelled pairs to learn from.")
        found = _arrays(self.compare(prepared, left, right) if evidence is None else evidence)
        rival = learning.usual_rival(found)
        features = learning.features_of(found, self._automatic_scores(found), rival)
        # In a catalogue a wrong merge ships the wrong part. Among listings either mistake costs about the same.
        certainty = verdicts.THRESHOLD if self.match_listings_from is None else 0.5
        learned = learning.fit(features, is_match, validation, certainty).model_copy(update={"usual_rival": rival})
        return self.model_copy(update={"learned": learned})

    def declared_fields(self) -> list[dict[str, Any]]:
        """The nearest declared key."""
        description = self.layout.description
        fields: list[dict[str, Any]] = [{"column": description, "method": "tokens", "weight": 10}]
        if self.layout.identifying:
            fields.append({"column": description, "method": "attributes", "weight": 5})
        return fields + [
            {"column": column, **_DECLARED[kind]} for column, kind in self.layout.others.items() if kind in _DECLARED
        ]

    def judge(self, evidence: pa.Table) -> Scores:
        found = _arrays(evidence)
        scores = self._automatic_scores(found)
        if self.learned is None:
            return scores
        odds = self.learned.log_odds(learning.features_of(found, scores, self.learned.usual_rival))
        return (0.999 * expit(odds) * ~found["veto"]).astype(np.float32)

    def explain(self, prepared: pa.Table, left: Positions, right: Positions) -> pa.ListArray:
        evidence = gather(self.layout, prepared, left, right)
        strict = self._automatic_scores(evidence) if self.match_listings_from is None else None
        return explaining.explain(self.layout, prepared, left, right, evidence, strict)

    def _automatic_scores(self, evidence: Evidence) -> Scores:
        if self.match_listings_from is None:
            return verdicts.catalogue_scores(self.layout, evidence, self.decisive)
        return listings.listing_scores(self.layout, evidence, self.match_listings_from)


def _arrays(evidence: pa.Table) -> Evidence:
    return {name: evidence[name].to_numpy() for name in evidence.column_names}
