import csv
from itertools import product

import pandas as pd
import pytest

from dq.labeling.tables import train_model

THINGS = {
    "drinks": ["beer", "vodka", "red wine", "whisky"],
    "drugs": ["cocaine", "heroin", "cannabis", "pills"],
    "weapons": ["knife", "pistol", "ammunition", "rifle"],
}
PLACES = ["in the trunk", "under a seat", "in a backpack", "in the glove box", "in a coat", "behind the door"]


@pytest.fixture(scope="session")
def truth():
    """Invented notes of what a search found, each with its label."""
    return {
        f"{verb} {thing} {place}": label
        for label, things in THINGS.items()
        for thing, place, verb in product(things, PLACES, ["Found", "Seized"])
    }


@pytest.fixture(scope="session")
def model(truth):
    return train_model(pd.DataFrame({"note": list(truth)}), "note", dict(list(truth.items())[::3]))


@pytest.fixture
def notes(tmp_path, truth):
    path = tmp_path / "notes.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "Note"), *((f"{number:04}", text) for number, text in enumerate(truth))])
    return path
