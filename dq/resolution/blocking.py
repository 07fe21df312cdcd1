"""Candidate pairs: each row's likeliest neighbours in the sorted order."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from dq.matching.arrays import Indexes, ascending, dense_rank, order_by, place_in_run, run_starts
from dq.matching.counts import TermCounts
from dq.matching.matcher import Blocking
from dq.matching.windows import Places, assign_ranges, at_block_starts, choose_cuts, reach, slide, sort_places
from dq.resolution import links
from dq.resolution.exchange import Output, Routed
from dq.resolution.plan import Plan
from dq.resolution.schema import Change, Keys
from dq.resolution.tables import numbers, with_columns
from dq.text.chunks import flat
from dq.text.hashing import Hashes, combine

_ROWS_TO_CUT_BY = 10_000
_FRESH, _COPY, _OVERLAP = 1, 2, 4


def weigh(plan: Plan, prepared: pa.Table, counts: TermCounts) -> pa.Table:
    return with_columns(plan.matcher.weigh(prepared, counts), prepared.select(["row_key", "source_key"]))


def cuts_from(plan: Plan, sample: pa.Table, counts: TermCounts) -> Places:
    """`sample` is weighed. Any cuts give the same pairs; good ones share the work evenly."""
    few = sample.slice(0, _ROWS_TO_CUT_BY if plan.buckets > 1 else 0)
    if not len(few):
        return Places(np.zeros(0, np.uint64), np.zeros(0, np.int64))
    blocking, _ = _with_copies(plan, few, counts)
    cuts = choose_cuts(Places(blocking.key, numbers(few, "row_key")[blocking.row]), plan.buckets)
    return at_block_starts(cuts) if plan.probing else cuts


@dataclass(frozen=True)
class PlaceRows:
    plan: Plan
    frozen: TermCounts
    current: TermCounts
    cuts: Places

    def __call__(self, rows: pa.Table, prepared: pa.Table) -> Output:
        weighed = weigh(self.plan, prepared, self.frozen)
        blocking, is_copy = _with_copies(self.plan, weighed, self.current)
        live = np.flatnonzero((numbers(rows, "change") != Change.DELETED)[blocking.row])
        row, key = blocking.row[live], blocking.key[live]
        row_key = numbers(rows, "row_key")
        sent, ranges, overlap = assign_ranges(Places(key, row_key[row]), self.cuts, self.plan.matcher.window)
        row = row[sent]
        flags = self.plan.fresh(rows)[row] * _FRESH + is_copy[live[sent]] * _COPY + overlap * _OVERLAP
        places = {"key": key[sent], "row_key": row_key[row], "flags": flags.astype(np.uint8)}
        places["signature"] = _packed(blocking.signature.take(row, axis=0))
        if self.plan.policy.one_per_source:
            places["kin"] = numbers(weighed, "source_key")[row]
        else:
            places["kin"] = numbers(weighed, "content").astype(np.uint32)[row]
        # A stored link whose left row is as it was goes to its right row, which may have changed.
        stored = links.unpack(rows.select(["row_key", "links"]).filter(self.plan.unscathed(rows)))
        return {
            "prepared": weighed,
            "places": Routed(pa.table(places), ranges),
            "stored": Routed(stored, numbers(stored, "right")),
        }


@dataclass(frozen=True)
class SlideWindow:
    plan: Plan

    def __call__(self, places: pa.Table) -> Output:
        wanted = numbers(places, "flags") & _FRESH
        places = places.take(sort_places(Places(numbers(places, "key"), numbers(places, "row_key")), wanted > 0))
        key, row_key, flags = (numbers(places, name) for name in ("key", "row_key", "flags"))
        signature = _unpacked(flat(places["signature"]))
        kin, fresh, ours = numbers(places, "kin"), flags & _FRESH > 0, flags & _OVERLAP == 0
        plan, found = self.plan, [(row_key[:0], row_key[:0], np.zeros(0, np.float32))]
        for first, second in (
            reach(key, fresh, plan.matcher.window) if plan.probing else slide(key, plan.matcher.window)
        ):
            needed = (fresh[first] | fresh[second]) & ours[second] & (ours[first] | (not plan.probing))
            first, second = first[needed], second[needed]
            # Kin do not meet: rows of one source that lists a thing once, or copies, but for each with the next.
            copies = (flags[first] & _COPY > 0) & (key[first] == key[second])
            next_copy = copies & ((second - first == 1) | plan.probing)
            needed = (kin[first] != kin[second]) | (next_copy & (not plan.policy.one_per_source))
            needed &= row_key[first] != row_key[second]
            first, second, next_copy = first[needed], second[needed], next_copy[needed]
            likeness = plan.matcher.likeness(signature.take(first, axis=0), signature.take(second, axis=0))
            likeness = np.where(next_copy, np.inf, likeness).astype(np.float32)
            likely = likeness > 0
            found.append((row_key[first[likely]], row_key[second[likely]], likeness[likely]))
        one, other, likeness = map(np.concatenate, zip(*found, strict=True))
        once = _likeliest_of_each(np.minimum(one, other), np.maximum(one, other), likeness)
        one, other, likeness = one[once], other[once], likeness[once]
        row = np.concatenate([one, other])
        pairs = pa.table({"row": row, "partner": np.concatenate([other, one]), "likeness": np.tile(likeness, 2)})
        return {"pairs": Routed(pairs, row)}


@dataclass(frozen=True)
class Shortlist:
    plan: Plan

    def __call__(self, pairs: pa.Table) -> Output:
        row, partner, likeness = (numbers(pairs, name) for name in ("row", "partner", "likeness"))
        once = _likeliest_of_each(row, partner, likeness)
        row, partner, likeness = row[once], partner[once], likeness[once]
        most, owner = self.plan.matcher.most_pairs, dense_rank(row)
        crowded = np.flatnonzero(np.bincount(owner)[owner] > most)
        crowded = crowded[order_by(owner[crowded], -likeness[crowded], pair_codes(row[crowded], partner[crowded]))]
        kept = np.ones(len(row), bool)
        kept[crowded] = place_in_run(run_starts(owner[crowded])) < most
        left, right = np.minimum(row, partner)[kept], np.maximum(row, partner)[kept]
        return {"pairs": Routed(pa.table({"left": left, "right": right}), right)}


def pair_codes(left: Keys, right: Keys) -> Hashes:
    return combine(left.view(np.uint64), right.view(np.uint64))


def _likeliest_of_each(left: Keys, right: Keys, likeness: np.ndarray) -> Indexes:
    """One position for each distinct pair. A pair has one likeness, unless it is also a pair of next copies."""
    codes = pair_codes(left, right) >> np.uint64(1)
    order = ascending(codes << np.uint64(1) | np.isfinite(likeness))
    return order[run_starts(codes[order])]


def _with_copies(plan: Plan, prepared: pa.Table, counts: TermCounts) -> tuple[Blocking, np.ndarray]:
    """The matcher's passes, and one more that brings together the rows that say the same."""
    blocking, content = plan.matcher.block(prepared, counts), numbers(prepared, "content")
    filled = np.flatnonzero(content)
    row, key = np.concatenate([blocking.row, filled]), np.concatenate([blocking.key, content[filled]])
    return Blocking(row, key, blocking.signature), np.arange(len(row)) >= len(blocking.row)


def _packed(signatures: Hashes) -> pa.Array:
    words = np.ascontiguousarray(signatures)
    return pa.Array.from_buffers(pa.binary(8 * words.shape[1]), len(words), [None, pa.py_buffer(words.ravel())])


def _unpacked(signatures: pa.Array) -> Hashes:
    width = signatures.type.byte_width
    data = signatures.buffers()[1] or b""
    return np.frombuffer(data, np.uint64, len(signatures) * width // 8, signatures.offset * width).reshape(
        -1, width // 8
    )
