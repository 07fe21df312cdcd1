"""Reasons, in words, for a pair's score."""

import numpy as np
import pyarrow as pa

from dq.matching.descriptions.comparing import Evidence
from dq.matching.descriptions.layout import Layout
from dq.matching.matcher import REASON


def explain(layout: Layout, evidence: Evidence) -> pa.ListArray:
    count = len(evidence["veto"])
    nothing = pa.nulls(count, pa.string())
    covered = pa.array(evidence["less_covered"], pa.float64())
    parts = [pa.repeat(layout.description, count), nothing, nothing, covered, covered, nothing]
    return pa.ListArray.from_arrays(np.arange(count + 1), pa.StructArray.from_arrays(parts, fields=list(REASON)))
