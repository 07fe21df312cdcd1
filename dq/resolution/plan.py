"""What every step of one run knows."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.matcher import Matcher
from dq.resolution.constraints import Constraints
from dq.resolution.policy import Policy
from dq.resolution.schema import Change, Layout
from dq.resolution.tables import numbers

SAMPLE_ROWS = 50_000
SAMPLE_PAIRS = 400_000


@dataclass(frozen=True)
class Plan:
    layout: Layout
    policy: Policy
    matcher: Matcher
    operation: int
    buckets: int
    constraints: Constraints = field(default_factory=Constraints)
    rescore: bool = False  # the key is new, so no stored score holds
    regroup: bool = False  # the scores hold, but the policy for groups has changed
    probing: bool = False  # only pairs of a new row and an old one matter

    def fresh(self, rows: pa.Table) -> np.ndarray:
        """Rows that have no valid scores yet."""
        change = numbers(rows, "change")
        return (change != Change.DELETED) & ((change >= Change.NEW) | self.rescore)

    def unscathed(self, rows: pa.Table) -> np.ndarray:
        """Rows whose stored scores still hold."""
        return (numbers(rows, "change") <= Change.TOUCHED) & (not self.rescore and not self.probing)


def from_sources(rows: pa.Table, sources: list[str]) -> np.ndarray:
    return pc.is_in(rows["source"], pa.array(sources, pa.string())).to_numpy()
