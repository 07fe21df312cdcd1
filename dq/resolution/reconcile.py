"""The first step: set a batch against the rows already stored, and refuse one that cannot be right."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz import fuzz, process, utils

from dq.errors import InputError
from dq.matching.arrays import ascending, run_starts
from dq.resolution.exchange import Gathered, Output, Routed
from dq.resolution.schema import INPUT_BITS, Change, Layout, row_keys
from dq.resolution.tables import RowIndex, conform, drawn, numbers, take_or_null, with_columns
from dq.text.hashing import Hashes, combine, hash_texts

_MOST_EXAMPLES = 2_000
_ANOTHER_THING = 55  # token similarity, out of 100, under which new values do not read as an update


def address_incoming(rows: pa.Table) -> Output:
    """`rows` has source, record_id, input (the number of its input), deleted and the value columns."""
    keys = row_keys(rows["source"], rows["record_id"])
    return {"incoming": Routed(with_columns(rows, {"row_key": keys}), keys)}


def address_previous(rows: pa.Table) -> Output:
    return {"previous": Routed(rows, numbers(rows, "row_key"))}


@dataclass(frozen=True)
class Reconcile:
    layout: Layout
    operation: int
    compared: list[str]  # the columns that say what a row is
    sample_share: float

    def __call__(self, incoming: pa.Table | None = None, previous: pa.Table | None = None) -> Output:
        state = self.layout.state
        old = state.empty_table() if previous is None else conform(previous, state)
        old = with_columns(old, {"change": np.zeros(len(old), np.int32), "previous_master_id": old["master_id"]})
        output: dict[str, pa.Table | Gathered] = {}
        rows = old
        if incoming is not None and len(incoming):
            incoming, output["clashes"] = self._once_each(incoming)
            rows, output["updates"] = self._apply(incoming, old)
        live = numbers(rows, "change") != Change.DELETED
        sample = rows.select(["row_key", *self.layout.slots]).filter(
            live & drawn(numbers(rows, "row_key"), self.sample_share)
        )
        tally = rows.select(["source", "change", "last_seen"]).group_by(["source", "change", "last_seen"])
        return output | {
            "rows": rows,
            "sample": Gathered(sample),
            "tally": Gathered(tally.aggregate([([], "count_all")])),
        }

    def _once_each(self, incoming: pa.Table) -> tuple[pa.Table, Gathered]:
        """A row repeated word for word counts once. Any other repeated id, or a blank one, is a clash."""
        keys = numbers(incoming, "row_key")
        order = ascending(keys)
        first = run_starts(keys[order])
        again = np.flatnonzero(~first)
        columns = ["source", "record_id", *self.layout.slots]
        one, other = incoming.take(order[again - 1]), incoming.take(order[again])
        differs = _digest(one, columns) != _digest(other, columns)
        blank = pc.equal(pc.utf8_trim_whitespace(incoming["record_id"].fill_null("")), "")
        clashes = [table.slice(0, 10) for table in (one.filter(differs), other.filter(differs), incoming.filter(blank))]
        unique = incoming if first.all() else incoming.take(order[first])
        return unique, Gathered(pa.concat_tables(clashes).select(["row_key", *columns]))

    def _apply(self, incoming: pa.Table, old: pa.Table) -> tuple[pa.Table, Gathered]:
        at, known = RowIndex(numbers(old, "row_key")).find(numbers(incoming, "row_key"))
        deleted = numbers(incoming, "deleted")
        if (deleted & ~known).any():
            incoming, at, known, deleted = (
                incoming.filter(known | ~deleted),
                *(values[known | ~deleted] for values in (at, known, deleted)),
            )
        before = take_or_null(old, at, known) if len(old) else conform(incoming.select([]), old.schema)
        same = np.zeros(len(incoming), bool)
        same[known] = _digest(incoming.filter(known), self.layout.slots) == _digest(
            before.filter(known), self.layout.slots
        )
        change = np.select([deleted, ~known, same], [Change.DELETED, Change.NEW, Change.TOUCHED], Change.CHANGED)
        arrival = (self.operation << INPUT_BITS) + numbers(incoming, "input").astype(np.int64)
        stamps = {
            "change": change,
            "arrival": np.where(known, numbers(before, "arrival"), arrival),
            "updated_in": np.where(same, numbers(before, "updated_in"), self.operation),
            "last_seen": np.full(len(incoming), self.operation),
        }
        sent = conform(with_columns(with_columns(before, incoming), stamps), old.schema)
        absent = np.ones(len(old), bool)
        absent[at[known]] = False
        changed = change == Change.CHANGED
        updates = self._updates(before.filter(changed), sent.filter(changed))
        return pa.concat_tables([old.filter(absent), sent]).combine_chunks(), Gathered(updates)

    def _updates(self, before: pa.Table, after: pa.Table) -> pa.Table:
        """Examples of updates, each weighted by how many it stands for."""
        chosen = np.argsort(numbers(after, "row_key"))[:_MOST_EXAMPLES]
        texts = [slot for slot in map(self.layout.slot, self.compared) if pa.types.is_string(after[slot].type)]
        said = {
            name: pc.binary_join_element_wise(
                "", *(table[slot].take(chosen) for slot in texts), " ", null_handling="replace"
            )
            if texts
            else pa.array([""] * len(chosen), pa.string())
            for name, table in (("before", before), ("after", after))
        }
        weight = np.full(len(chosen), len(after) / max(len(chosen), 1))
        return with_columns(after.select(["source", "record_id"]).take(chosen), said | {"weight": weight})


def refuse_clashes(clashes: pa.Table, layout: Layout) -> None:
    if not len(clashes):
        return
    rows = sorted(clashes.to_pylist(), key=lambda row: (row["source"], row["record_id"] or "", str(row)))
    source, record_id = rows[0]["source"], rows[0]["record_id"]
    shown = [row for row in rows if row["row_key"] == rows[0]["row_key"]]
    lines = dict.fromkeys(
        ", ".join(str(row[slot])[:80] for slot in layout.slots if isinstance(row[slot], str)) for row in shown
    )
    cause = f'holds the id "{record_id}" more than once, with different values' if (record_id or "").strip() else ""
    raise InputError(
        "\n  ".join([f"{source} {cause or 'has rows with a blank id'}:", *list(lines)[:5]])
        + "\nGive each row its own id, or leave out --id and dq will derive one. The store is unchanged."
    )


def refuse_reused_ids(updates: pa.Table, resent: dict[str, int]) -> None:
    """Ids that are line numbers make next month's file look like updates to this month's."""
    for source in sorted(set(updates["source"].to_pylist())):
        mine = updates.filter(pc.field("source") == source).sort_by("record_id").to_pydict()
        before, after, weight = mine["before"], mine["after"], np.array(mine["weight"])
        similarity = process.cpdist(before, after, scorer=fuzz.token_set_ratio, processor=utils.default_process)
        filled = np.array(
            [bool(old.strip() and new.strip()) and old != new for old, new in zip(before, after, strict=True)]
        )
        vacated = {old for old, new in zip(before, after, strict=True) if old != new}
        moved = filled & np.array([text in vacated for text in after])
        other = filled & (similarity < _ANOTHER_THING)
        numbered = all(
            record_id.isdecimal() and int(record_id) <= 2 * resent[source] for record_id in mine["record_id"]
        )
        if numbered and resent[source] >= 3:
            other = filled & ((similarity < 85) | (filled.sum() >= 20))
        if weight[other | moved].sum() > resent[source] / 2 or moved.sum() > max(2, filled.sum() / 2):
            example = int(np.argmax(other | moved))
            raise InputError(
                f"The ids in {source} now name other things: id {mine['record_id'][example]} was "
                f'"{before[example].strip()[:80]}" and is now "{after[example].strip()[:80]}". If the ids are line '
                "numbers, load the file under a new --source-name. If these are real updates, add --accept-changes. "
                "The store is unchanged."
            )


def _digest(rows: pa.Table, columns: list[str]) -> Hashes:
    return combine(np.zeros(len(rows), np.uint64), *(hash_texts(rows[name]) for name in columns))
