"""Harmonizing as steps over buckets of distinct names, which run alike in this process and on an engine."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.harmonizing.joining import join_names
from dq.harmonizing.method import Method
from dq.matching.arrays import run_starts
from dq.matching.harmonic import harmonic_ratio
from dq.resolution.exchange import Exchange, Gathered, Output, Parcels, Routed
from dq.resolution.tables import drawn, numbers, with_columns
from dq.text.chunks import flat
from dq.text.hashing import hash_texts

HARMONIZED = pa.schema(
    [
        ("name", pa.string()),
        ("cleaned", pa.string()),
        ("score", pa.float64()),
        ("id", pa.int64()),
        ("standardized", pa.string()),
    ]
)
_LAST = "\U0010ffff"  # sorts blanks after every name
_NAMES_TO_CUT_BY = 200


def loader(method: Method) -> Callable[[pa.Table], Output]:
    """The first step. It takes each distinct `name`, never null, with the number of its `rows`."""

    def load(names: pa.Table) -> Output:
        names = with_columns(names, {"cleaned": method.clean(flat(names["name"]))})
        return {"names": Routed(names, hash_texts(names["name"]).view(np.int64))}

    return load


def harmonize_names(exchange: Exchange, names: Parcels, method: Method) -> Parcels:
    """Tables of HARMONIZED. A blank's id is the first of as many as it has rows."""
    if method.name == "words":
        names = join_names(exchange, names, method)
    keyed = exchange.step(_Key(_NAMES_TO_CUT_BY * exchange.buckets / max(exchange.count(names), 1)), names=names)
    sample = np.sort(exchange.collect(keyed["sample"])["key"].to_numpy())
    cuts = sample[np.arange(1, exchange.buckets) * len(sample) // exchange.buckets] if len(sample) else sample
    ranged = exchange.step(_ByRange(cuts), names=keyed["names"])
    lasts = np.sort(exchange.collect(ranged["lasts"])["key"].to_numpy())
    marked = exchange.step(_MarkStarts(method, lasts), names=ranged["names"])
    numbered = exchange.step(_Number(exchange.collect(marked["totals"])), names=marked["names"])
    return exchange.step(_standardize, names=numbered["names"])["names"]


@dataclass(frozen=True)
class _Key:
    """Names sort by their group's leader, or else by their own cleaned form."""

    sample_share: float

    def __call__(self, names: pa.Table) -> Output:
        key = names["leader"] if "leader" in names.column_names else names["cleaned"]
        names = with_columns(names, {"key": pc.if_else(pc.equal(names["cleaned"], ""), _LAST, key)})
        sampled = drawn(hash_texts(names["name"]).view(np.int64), self.sample_share)
        return {"names": names, "sample": Gathered(names.select(["key"]).filter(sampled))}


@dataclass(frozen=True)
class _ByRange:
    cuts: np.ndarray

    def __call__(self, names: pa.Table) -> Output:
        ranges = np.searchsorted(self.cuts, names["key"].to_numpy())
        lasts = pa.table({"range": ranges, "key": names["key"]}).group_by("range").aggregate([("key", "max")])
        return {"names": Routed(names, ranges), "lasts": Gathered(pa.table({"key": lasts["key_max"]}))}


@dataclass(frozen=True)
class _MarkStarts:
    """How many new ids each name takes: one if it starts a group, and one for each row of a blank."""

    method: Method
    lasts: np.ndarray  # they include the last key of each range

    def __call__(self, names: pa.Table) -> Output:
        names = names.sort_by([("key", "ascending"), ("name", "ascending")])
        key = flat(names["key"])
        earlier = self.lasts[self.lasts < key[0].as_py()][-1:].tolist() if len(key) else []
        previous = pa.concat_arrays([pa.array(earlier or [""], pa.string()), key]).slice(0, len(key))
        if self.method.name == "previous":
            score = harmonic_ratio(previous, key).round(4)
            starts = (score < self.method.threshold) | pc.equal(previous, "").to_numpy(zero_copy_only=False)
        else:
            score, starts = numbers(names, "score"), pc.not_equal(previous, key).to_numpy(zero_copy_only=False)
        blank = pc.equal(key, _LAST).to_numpy(zero_copy_only=False)
        taken = np.where(blank, numbers(names, "rows"), starts).astype(np.int64)
        names = with_columns(names, {"score": np.where(blank, 0, 100 * score).round(2), "taken": taken})
        totals = pa.table({"key": key.slice(0, 1), "taken": np.full(min(len(key), 1), taken.sum())})
        return {"names": names, "totals": Gathered(totals)}


@dataclass(frozen=True)
class _Number:
    totals: pa.Table

    def __call__(self, names: pa.Table) -> Output:
        earlier = self.totals.filter(pc.less(self.totals["key"], pc.min(names["key"])))
        taken = numbers(names, "taken")
        ids = numbers(earlier, "taken").sum() + np.cumsum(taken) - np.maximum(taken, 1)
        return {"names": Routed(with_columns(names, {"id": ids}), ids)}


def _standardize(names: pa.Table) -> Output:
    """The original with the longest cleaned form; on a tie, the best written."""
    written = names["name"]
    merits = {
        "length": pc.utf8_length(names["cleaned"]),
        "capitalised": pc.match_substring_regex(written, r"\p{Lu}.*\p{Ll}"),
        "calm": pc.negate(pc.count_substring_regex(written, r"\p{Lu}{4,}")),
        "tidy": pc.invert(pc.match_substring_regex(written, r"^[^\pL\pN]|\s\s|\s[,.]|[\s,;]$")),
        "complete": pc.count_substring_regex(written, r"[\pL\pN]+"),
        "accented": pc.invert(pc.string_is_ascii(written)),
        "usual": names["rows"],
        "punctuated": pc.utf8_length(written),
    }
    by = [("id", "ascending"), *((merit, "descending") for merit in merits), ("name", "ascending")]
    names = names.take(pc.sort_indices(with_columns(names, merits), by))
    starts = run_starts(numbers(names, "id"))
    best = np.flatnonzero(starts)[np.cumsum(starts) - 1]
    return {"names": with_columns(names, {"standardized": names["name"].take(best)}).select(HARMONIZED.names)}
