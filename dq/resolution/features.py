"""Parse each row's description, prepare its features and count its terms."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from dq.matching.counts import TermCounts, slot_of, slots_for
from dq.parsing.parser import Parser
from dq.resolution.exchange import Exchange, Gathered, Output, Parcels, Routed
from dq.resolution.plan import SAMPLE_ROWS, Plan
from dq.resolution.schema import PARSED, Change
from dq.resolution.tables import conform, drawn, numbers, with_columns
from dq.text.chunks import flat
from dq.text.hashing import hash_texts

_MOST_TALLIES_TO_THE_DRIVER = 8
_PROBLEMS = pa.schema([("count", pa.int64()), ("example", pa.string())])


@dataclass(frozen=True)
class Describe:
    plan: Plan
    parser: Parser
    total_rows: int

    def __call__(self, rows: pa.Table) -> Output:
        matcher = self.plan.matcher
        parsed = self._parsed(rows)
        prepared = matcher.prepare(with_columns(self.plan.layout.named(rows, matcher.columns), parsed))
        ours = {"row_key": rows["row_key"], "source_key": hash_texts(rows["source"]).view(np.int64)}
        prepared = with_columns(prepared, ours)
        live = numbers(rows, "change") != Change.DELETED
        terms = matcher.terms(prepared if live.all() else prepared.filter(live))
        slots, counts = np.unique(slot_of(terms, slots_for(self.total_rows)).astype(np.int32), return_counts=True)
        sampled = live & drawn(numbers(rows, "row_key"), SAMPLE_ROWS / max(self.total_rows, 1))
        return {
            "parsed": parsed,
            "problems": Gathered(_problems(rows, prepared, self.plan.fresh(rows))),
            "prepared": prepared,
            "terms": pa.table({"slot": slots, "count": counts.astype(np.uint32)}),
            "sample": Gathered(prepared.filter(sampled)),
        }

    def _parsed(self, rows: pa.Table) -> pa.Table:
        """Only what is new is parsed; the rest keeps its stored reading."""
        column = self.plan.matcher.description_column
        if column is None:
            return conform(rows.select([]), PARSED)
        fresh = self.plan.fresh(rows)
        parsed = conform(self.parser.parse(flat(rows[self.plan.layout.slot(column)].filter(fresh))), PARSED)
        if fresh.all():
            return parsed
        both = pa.concat_tables([rows.select(PARSED.names), parsed])
        return both.take(np.where(fresh, len(rows) + np.cumsum(fresh) - 1, np.arange(len(rows))))


def count_terms(exchange: Exchange, terms: Parcels, total_rows: int) -> TermCounts:
    if exchange.buckets > _MOST_TALLIES_TO_THE_DRIVER:
        terms = exchange.step(_add_up, terms=exchange.step(_by_slot, terms=terms)["terms"])["terms"]
    tallies = exchange.collect(terms)
    counts = np.zeros(slots_for(total_rows), np.uint32)
    np.add.at(counts, numbers(tallies, "slot"), numbers(tallies, "count").astype(np.uint32))
    return TermCounts(counts, total_rows)


def _problems(rows: pa.Table, prepared: pa.Table, fresh: np.ndarray) -> pa.Table:
    """How many values could not be read, and an example. A matcher names them in columns that end in `problem`."""
    found = []
    for name in (name for name in prepared.column_names if name.endswith("problem")):
        said = pa.table([rows["source"], rows["record_id"], prepared[name]], ["source", "id", "problem"])
        said = said.filter(fresh).drop_null().sort_by([("source", "ascending"), ("id", "ascending")])
        found += [(len(said), "{source} {id}: {problem}".format(**first)) for first in said.slice(0, 1).to_pylist()]
    return pa.Table.from_pylist([{"count": count, "example": example} for count, example in found], _PROBLEMS)


def _by_slot(terms: pa.Table) -> Output:
    return {"terms": Routed(terms, numbers(terms, "slot"))}


def _add_up(terms: pa.Table) -> Output:
    return {"terms": terms.group_by("slot").aggregate([("count", "sum")]).rename_columns({"count_sum": "count"})}
