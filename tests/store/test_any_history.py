"""Random operations on a real store, checked after each against a plain model of what must hold."""

import random
from dataclasses import dataclass, field

import pandas as pd
import pytest

import dq

KEYS = [{"fields": [{"column": "n", "method": "number", "range": 10}], "threshold": cut} for cut in (0.3, 0.6, 0.9)]


@dataclass
class Model:
    """Each decision is a list of (row, other row, whether they are the same), newest last."""

    store: str
    chance: random.Random
    rows: dict = field(default_factory=dict)
    decisions: list = field(default_factory=list)
    ids_given: int = 0

    def value(self):
        return str(self.chance.randrange(40))

    def add(self):
        batch = {f"r{self.ids_given + n}": self.value() for n in range(self.chance.randint(2, 6))}
        batch |= {known: self.value() for known in self.chance.sample(sorted(self.rows), min(len(self.rows), 1))}
        self.ids_given += len(batch)
        frame = pd.DataFrame({"id": list(batch), "n": list(batch.values())})
        key = None if self.rows else KEYS[1]
        dq.run({"s": frame}, self.store, id="id", key=key, accept_changes=True, buckets=self.chance.randint(1, 3))
        self.rows |= batch

    def edit(self):
        self.rows[row := self.chance.choice(sorted(self.rows))] = self.value()
        dq.update(self.store, row, {"n": self.rows[row]})

    def delete(self):
        if len(self.rows) > 2:
            dq.delete(self.store, row := self.chance.choice(sorted(self.rows)))
            del self.rows[row]

    def change_key(self):
        dq.deduplicate(self.store, key=self.chance.choice(KEYS))

    def decide(self):
        group = dq.view(self.store, row := self.chance.choice(sorted(self.rows)))
        other = dq.view(self.store, self.chance.choice(sorted(self.rows)))
        queue = dq.Store(self.store).snapshot().queue(master_id=[group.master_id[0]], rank=[1]).to_pylist()
        if queue and self.chance.random() < 0.7:
            same = self.chance.random() < 0.5
            (dq.accept if same else dq.keep)(self.store, row)
            self.decisions.append([(member, queue[0]["candidate_id"], same) for member in group.record_id])
        elif len(group) > 1 and self.chance.random() < 0.7:
            dq.split(self.store, row)
            self.decisions.append([(row, mate, False) for mate in group.record_id if mate != row])
        elif group.master_id[0] != other.master_id[0]:
            dq.merge(self.store, group.master_id[0], other.master_id[0])
            self.decisions.append([(group.record_id[0], other.record_id[0], True)])
        else:
            return
        self.decisions[-1] = (dq.decisions(self.store).decision_id.iloc[-1], self.decisions[-1])
        dq.apply(self.store)

    def undo(self):
        if self.decisions:
            dq.undo(self.store, self.decisions.pop(self.chance.randrange(len(self.decisions)))[0])
            dq.apply(self.store)

    def binding_claims(self):
        """Those that no chain of later decisions could have overruled."""
        later = set()
        for _, claims in reversed(self.decisions):
            for one, other, same in claims:
                if one in self.rows and other in self.rows and not {one, other} & later:
                    yield one, other, same
            later |= {row for one, other, _ in claims for row in (one, other)}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_invariants_hold_after_any_history(spark, tmp_path, public, seed):
    model = Model(str(tmp_path / "store"), random.Random(seed))
    steps = [model.add, model.edit, model.delete, model.change_key, model.decide, model.undo]
    for step in [model.add, model.add, *model.chance.choices(steps, [2, 2, 1, 2, 6, 1], k=18)]:
        step()
        tables = public(model.store)
        masters, everyone = tables["masters"], tables["masters"] + tables["children"]
        master_of = {row["record_id"]: row["master_id"] for row in everyone}
        assert sorted((row["record_id"], row["n"]) for row in everyone) == sorted(model.rows.items())
        assert sorted(row["master_id"] for row in masters) == sorted(set(master_of.values()))
        assert all(row["size"] == list(master_of.values()).count(row["master_id"]) for row in masters)
        assert {line["master_id"] for line in tables["review_queue"]} == {
            row["master_id"] for row in masters if row["status"] == "pending"
        }
        assert all(
            master_of[line["candidate_id"]] == line["candidate_master_id"] != line["master_id"]
            for line in tables["review_queue"]
        )
        for one, other, same in model.binding_claims():
            assert (master_of[one] == master_of[other]) == same, (step.__name__, one, other)
    assert model.decisions
