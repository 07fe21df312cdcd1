"""The report's figures for some whole groups. Tallies add up, and their size does not grow with the rows."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pydantic import BaseModel

from dq.resolution import links
from dq.resolution.tables import numbers
from dq.text.chunks import flat

COLUMNS = ["row_key", "parent_key", "source", "record_id", "master_id", "size", "score", "matched_by", "question_id"]
COLUMNS += ["links", "category", "attributes", "remaining"]
SCORE_BINS = 100
SIZE_CLASSES = [1, 2, 3, 4, 5, 6, 11, 21, 51, 101]  # where each begins
LISTED = 10
_MEMBERS = 3
_TITLE_LENGTH = 200


class Member(BaseModel):
    source: str
    record_id: str
    title: str
    score: float | None


class Group(BaseModel):
    master_id: str
    size: int
    sources: int
    weakest: float | None
    members: list[Member]  # the parent, then its weakest children


class Tally(BaseModel):
    counts: dict[str, Counter[str]] = {}  # by figure, then by what is counted
    largest: list[Group] = []
    weakest: list[Group] = []

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            counts={name: self.of(name) + other.of(name) for name in self.counts | other.counts},
            largest=sorted(self.largest + other.largest, key=lambda group: (-group.size, group.master_id))[:LISTED],
            weakest=sorted(self.weakest + other.weakest, key=lambda group: (group.weakest, group.master_id))[:LISTED],
        )

    def of(self, figure: str) -> Counter[str]:
        return self.counts.get(figure, Counter())


@dataclass(frozen=True)
class Tallier:
    threshold: float
    sources: list[str]  # those whose overlap is wanted
    title_slots: list[str]

    def __call__(self, rows: pa.Table) -> Tally:
        if not len(rows):
            return Tally()
        is_parent = numbers(rows, "row_key") == numbers(rows, "parent_key")
        parents = rows.select(["master_id", "size", "question_id"]).filter(is_parent)
        size_class = np.searchsorted(SIZE_CLASSES, numbers(parents, "size"), "right") - 1
        counts = {
            "matched_by": _count(rows["matched_by"].filter(~is_parent)),
            "masters": _count(pc.if_else(parents["question_id"].is_valid(), "pending", "settled")),
            "sizes": _count(size_class),
        }
        # What a person joined is not weak, however little the key makes of it.
        automatic = rows.select(["master_id", "score"]).filter(
            pc.is_in(rows["matched_by"], pa.array(["auto", "transitive"]))
        )
        weakest = automatic.group_by("master_id").aggregate([("score", "min")])
        return Tally(
            counts=counts | self._scores(rows) | self._overlap(rows) | _coverage(rows),
            largest=self._groups(rows, _first(parents.filter(pc.field("size") > 1), "size", "descending")),
            weakest=self._groups(rows, _first(weakest, "score_min", "ascending")),
        )

    def _scores(self, rows: pa.Table) -> dict[str, Counter[str]]:
        pairs = links.unpack(rows)
        score, accepted = numbers(pairs, "score"), links.accepted(pairs, self.threshold)
        place = np.minimum((score.astype(float).round(6) * SCORE_BINS + 1e-6).astype(int), SCORE_BINS - 1)
        barred = numbers(pairs, "flags") & (links.VETO | links.THIN) > 0
        kinds = {"accepted": accepted, "barred": barred, "doubtful": ~accepted & ~barred}
        return {f"pairs_{kind}": _count(place[chosen]) for kind, chosen in kinds.items()}

    def _overlap(self, rows: pa.Table) -> dict[str, Counter[str]]:
        """Masters by pair of sources, as "i j", and by the one source that has them."""
        present = rows.select(["parent_key", "source"]).group_by(["parent_key", "source"]).aggregate([])
        _, group, spread = np.unique(numbers(present, "parent_key"), return_inverse=True, return_counts=True)
        source = pc.index_in(present["source"], pa.array(self.sources, pa.string())).fill_null(-1).to_numpy()
        has = np.zeros((len(self.sources), len(spread)), bool)
        has[source[source >= 0], group[source >= 0]] = True
        numbered = list(enumerate(has))
        return {
            "shared": Counter({f"{i} {j}": int((one & other).sum()) for i, one in numbered for j, other in numbered}),
            "alone": Counter({str(i): int((one & (spread == 1)).sum()) for i, one in numbered}),
        }

    def _groups(self, rows: pa.Table, master_ids: list[str]) -> list[Group]:
        shown = rows.select(["master_id", "source", "record_id", "score", "matched_by", *self.title_slots])
        shown = shown.filter(pc.is_in(rows["master_id"], pa.array(master_ids, pa.string())))
        groups = []
        for master_id in master_ids:
            members = shown.filter(pc.field("master_id") == master_id).sort_by(
                [("record_id", "ascending"), ("source", "ascending")]
            )
            manual = pc.equal(members["matched_by"], "manual").fill_null(False).to_numpy()
            score = np.where(manual, 2, numbers(members, "score", null=-1))
            order = np.argsort(score, kind="stable")
            groups.append(
                Group(
                    master_id=master_id,
                    size=len(members),
                    sources=len(pc.unique(members["source"])),
                    weakest=None if manual[order[1]] else score[order[1]],
                    members=[self._member(row) for row in members.take(order[:_MEMBERS]).to_pylist()],
                )
            )
        return groups

    def _member(self, row: dict) -> Member:
        title = " · ".join(filter(None, (row[slot] for slot in self.title_slots)))[:_TITLE_LENGTH]
        return Member(source=row["source"], record_id=row["record_id"], title=title, score=row["score"])


def _coverage(rows: pa.Table) -> dict[str, Counter[str]]:
    category = rows["category"].fill_null("")
    attributes = flat(rows["attributes"])
    stated = np.diff(attributes.offsets.to_numpy()) * attributes.is_valid().to_numpy(zero_copy_only=False) > 0
    understood = pc.equal(rows["remaining"].fill_null(""), "")
    return {
        "category": _count(category),
        "with_attributes": _count(category.filter(stated)),
        "understood": _count(category.filter(understood)),
    }


def _first(groups: pa.Table, by: str, direction: str) -> list[str]:
    return groups.sort_by([(by, direction), ("master_id", "ascending")])["master_id"][:LISTED].to_pylist()


def _count(values: np.ndarray | pa.ChunkedArray) -> Counter[str]:
    return Counter({str(line["values"]): line["counts"] for line in pc.value_counts(values).to_pylist()})
