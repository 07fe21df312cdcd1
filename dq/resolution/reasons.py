"""A matcher's reasons for some pairs, with the values as the user wrote them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.arrays import Indexes
from dq.matching.matcher import REASON
from dq.resolution.plan import Plan
from dq.text.chunks import flat


def reasons(plan: Plan, rows: pa.Table, prepared: pa.Table, left: Indexes, right: Indexes) -> pa.Array:
    """`rows` and `prepared` are in the same order."""
    if not len(left):
        return pa.array([], pa.list_(REASON))
    lists = flat(plan.matcher.explain(prepared, left, right)).cast(pa.list_(REASON))
    pair = pc.list_parent_indices(lists).to_numpy()
    fields = dict(zip(REASON.names, lists.flatten().flatten(), strict=True))
    for name in dict.fromkeys(plan.matcher.columns):
        values = flat(rows[plan.layout.slot(name)])
        if pa.types.is_string(values.type):
            about_it = pc.equal(fields["field"], name).fill_null(False)
            owner = pair[about_it.to_numpy(zero_copy_only=False)]
            for field, side in (("value", left), ("candidate_value", right)):
                fields[field] = pc.replace_with_mask(fields[field], about_it, values.take(side[owner]))
    for field in ("similarity", "contribution"):
        fields[field] = pc.round(fields[field], 4)
    offsets = np.append(0, np.cumsum(np.bincount(pair, minlength=len(left)))).astype(np.int32)
    return pa.ListArray.from_arrays(offsets, pa.StructArray.from_arrays(list(fields.values()), fields=list(REASON)))
