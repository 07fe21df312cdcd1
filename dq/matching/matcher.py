"""What every kind of key does. The pipeline calls these steps in order, each on a bucket of rows or pairs.

A step's answer for a row or pair depends only on that row or pair and on the matcher, never on what else is in
the bucket. That is why the tables do not depend on how the data is partitioned.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from dq.matching.counts import TermCounts
from dq.text.hashing import Hashes

Positions = NDArray[np.integer]
Scores = NDArray[np.float32]

REASON = pa.struct(
    [
        ("field", pa.string()),
        ("value", pa.string()),
        ("candidate_value", pa.string()),
        ("similarity", pa.float64()),
        ("contribution", pa.float64()),
        ("veto", pa.string()),
    ]
)


class Blocking(NamedTuple):
    """Places in one sorted order. A row takes several, one for each pass that applies to it."""

    row: Positions
    key: Hashes  # The high 32 bits name a block; the low 32 order it. A window never leaves its block.
    signature: Hashes  # One line of 64-bit words for each row of the table, for `likeness`.


@dataclass(frozen=True)
class Sample:
    """What calibration sees: a bounded, repeatable part of the run."""

    evidence: pa.Table  # `compare`'s columns for sampled pairs, with `left` and `right` row keys and their rivalry
    prepared: pa.Table  # weighed rows, drawn at random
    total_rows: int
    total_pairs: int
    source_sizes: list[int]
    one_per_source: bool


class Matcher(Protocol):
    """An immutable value that can be sent to executors."""

    @property
    def columns(self) -> list[str]:
        """The input columns that it reads."""

    @property
    def description_column(self) -> str | None:
        """The column to parse with the rule packs, if one holds descriptions."""

    @property
    def threshold(self) -> float:
        """The score from which a pair is a match."""

    @property
    def review_floor(self) -> float:
        """The score under which a pair is not worth a person's time."""

    @property
    def window(self) -> int:
        """How many following rows each row meets in a block."""

    @property
    def most_pairs(self) -> int:
        """A pair is compared only if it is among this many likeliest of one of its rows."""

    @property
    def transitive(self) -> bool:
        """Whether groups follow the declared key's product rule, rather than their average agreement."""

    @property
    def least_agreement(self) -> float:
        """The mean score that two groups need between them to merge, as a share of the threshold."""

    @property
    def uses_rivalry(self) -> bool:
        """Whether `judge` needs the columns from dq.matching.rivalry, which cost two more shuffles."""

    def prepare(self, rows: pa.Table) -> pa.Table:
        """One row of features for each row. `rows` has `columns` and the parsed description's columns.

        The result has at least `content` (uint64: equal for rows that say the same, 0 for a blank row) and `thin`
        (bool: says too little to identify anything; `weigh` may revise it).
        """

    def terms(self, prepared: pa.Table) -> Hashes:
        """The hashes to count over all rows, each at most once for a row."""

    def weigh(self, prepared: pa.Table, counts: TermCounts) -> pa.Table:
        """Add what depends on rarity. `counts` are frozen with the key, so later rows may hold unseen terms."""

    def block(self, prepared: pa.Table, counts: TermCounts) -> Blocking:
        """Sort keys for weighed rows. `counts` are of the rows as they are now."""

    def likeness(self, left: Hashes, right: Hashes) -> Scores:
        """A cheap, symmetric guess from two arrays of signatures. At 0 or less the pair is dropped."""

    def compare(self, prepared: pa.Table, left: Positions, right: Positions) -> pa.Table:
        """Symmetric evidence for each pair, in narrow numeric columns. It does not depend on calibration.

        The result has at least `similarity` (float32, 0 to 1) and `veto` (bool: never in one group unless a person
        says so).
        """

    def calibrate(self, sample: Sample) -> "Matcher":
        """The matcher fitted to this data. It is called once, and its result is frozen in the store."""

    def judge(self, evidence: pa.Table) -> Scores:
        """Scores from 0 to 1, where 1 is identical. Pairs that grouping asks about come without rivalry."""

    def explain(self, prepared: pa.Table, left: Positions, right: Positions) -> pa.ListArray:
        """A list of REASON for each pair. The pipeline fills in the values of reasons that name an input column."""

    def declared_fields(self) -> list[Any]:
        """The fields of the nearest declared key, as plain data."""

    def to_plain(self) -> dict[str, Any]:
        """Everything but the term counts, as readable YAML data with a `kind` that dq.matching.keys knows."""


@runtime_checkable
class Learner(Protocol):
    """An automatic key that can be fitted to labelled pairs. This runs on the driver."""

    def learn(
        self,
        prepared: pa.Table,
        left: Positions,
        right: Positions,
        is_match: NDArray[np.bool_],
        evidence: pa.Table | None = None,
        validation: NDArray[np.bool_] | None = None,
    ) -> Matcher:
        """The matcher fitted to these pairs of weighed rows, in place of anything that it learned before.

        `evidence` is what a run finds for the pairs, with their rivalry. Pairs in `validation` only place the
        threshold. Learning changes how evidence is judged, never how rows are blocked or compared.
        """
