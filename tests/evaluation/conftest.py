import random
import shutil
import string
from pathlib import Path

import pandas as pd
import pytest

import dq

SAMPLE = Path(__file__).parents[2] / "sample"


@pytest.fixture(scope="session")
def make_store(spark, tmp_path_factory):
    def make(rows, **settings):
        folder = tmp_path_factory.mktemp("evaluation") / "store"
        dq.run(rows, dq.Store(folder, spark), conf={"id": "id", **settings})
        return folder

    return make


@pytest.fixture
def copy_of(tmp_path):
    return lambda store: Path(shutil.copytree(store, tmp_path / "copy"))


@pytest.fixture(scope="session")
def truth():
    return pd.read_csv(SAMPLE / "truth.csv", dtype=str)


@pytest.fixture(scope="session")
def catalogue(make_store):
    """The three sample price lists, under the automatic key."""
    return make_store([SAMPLE / f"{name}.csv" for name in ("acme", "northfield", "volta")], match=["description"])


@pytest.fixture(scope="session")
def customers():
    """Each of 30 customers in two sources, with the same tax code. Their towns say nothing, and ids repeat."""
    rng = random.Random(1)
    codes = ["".join(rng.choices(string.ascii_uppercase, k=8)) for _ in range(30)]
    rows = [(f"{n:03}", "east", code, f"town {n}", n) for n, code in enumerate(codes)]
    rows += [(f"{n:03}", "west", code, f"town {n if n < 10 else 10 + (n - 9) % 20}", n) for n, code in enumerate(codes)]
    return pd.DataFrame(rows, columns=["id", "source", "code", "town", "entity"])


@pytest.fixture(scope="session")
def misweighted(make_store, customers):
    """The key trusts the town: it joins 10 customers rightly and 20 wrongly."""
    fields = [{"column": "code", "method": "exact", "weight": 3}, {"column": "town", "method": "exact", "weight": 6}]
    key = {"fields": fields, "threshold": 0.6, "review_floor": 0.3}
    return make_store(customers.drop(columns="entity"), source="source", one_per_source=True, key=key)


@pytest.fixture
def customer_pairs():
    """For each customer, the true pair and the one with the next customer."""
    lines = [("east", f"{(n + step) % 30:03}", "west", f"{n:03}", 1 - step) for n in range(30) for step in (0, 1)]
    return pd.DataFrame(lines, columns=["left_source", "left_id", "right_source", "right_id", "label"])
