"""Evidence for chosen pairs as a whole run would see it, with each row's rivals found among the rows at hand."""

import numpy as np
import pyarrow as pa

from dq.matching.arrays import Indexes, order_by, place_in_run, run_starts
from dq.matching.counts import TermCounts
from dq.matching.matcher import Matcher, Positions
from dq.matching.rivalry import rivalry
from dq.matching.windows import Places, slide, sort_places
from dq.text.hashing import mix


def compare_among(matcher: Matcher, prepared: pa.Table, left: Positions, right: Positions, linking: bool) -> pa.Table:
    """`linking` says that each source lists a thing once."""
    if not matcher.uses_rivalry:
        return matcher.compare(prepared, left, right)
    source = prepared["source_key"].to_numpy().view(np.int64) if linking else np.arange(len(prepared))
    chosen = _coded(left, right)
    pairs = np.union1d(chosen, _neighbours(matcher, prepared, np.append(left, right), source))
    first, second = pairs >> 32, pairs & 0xFFFFFFFF
    evidence = matcher.compare(prepared, first, second)
    rows, similarity = mix(np.append(first, second)).view(np.int64), np.tile(evidence["similarity"].to_numpy(), 2)
    for name, values in rivalry(rows, source[np.append(second, first)], similarity, linking).items():
        evidence = evidence.append_column(f"left_{name}", [values[: len(pairs)]])
        evidence = evidence.append_column(f"right_{name}", [values[len(pairs) :]])
    return evidence.take(np.searchsorted(pairs, chosen))


def _neighbours(matcher: Matcher, prepared: pa.Table, rows: Positions, source: Indexes) -> Indexes:
    """The likeliest partners of each of `rows`, from another source."""
    blocking = matcher.block(prepared, TermCounts.tally(matcher.terms(prepared), len(prepared)))
    wanted = np.zeros(len(prepared), bool)
    wanted[rows] = True
    order = sort_places(Places(blocking.key, blocking.row.astype(np.int64)), wanted[blocking.row])
    placed, met = blocking.row[order], [np.zeros(0, np.int64)]
    for before, after in slide(blocking.key[order], matcher.window):
        one, other = placed[before], placed[after]
        met.append(_coded(one, other)[(wanted[one] | wanted[other]) & (source[one] != source[other])])
    pairs = np.unique(np.concatenate(met))
    likeness = np.tile(matcher.likeness(blocking.signature[pairs >> 32], blocking.signature[pairs & 0xFFFFFFFF]), 2)
    row, pairs = np.append(pairs >> 32, pairs & 0xFFFFFFFF), np.tile(pairs, 2)
    order = order_by(row, -likeness, pairs)
    best = order[place_in_run(run_starts(row[order])) < matcher.most_pairs]
    return pairs[best[wanted[row[best]] & (likeness[best] > 0)]]


def _coded(left: Positions, right: Positions) -> Indexes:
    return np.minimum(left, right).astype(np.int64) << 32 | np.maximum(left, right)
