import random

import pyarrow as pa
import pytest

from dq.resolution.local import resolve_locally


@pytest.fixture(scope="session")
def resolve_texts():
    return lambda *texts, **given: resolve_locally(pa.table({"description": pa.array(texts, pa.string())}), **given)


@pytest.fixture(scope="session")
def masters_of(resolve_texts):
    return lambda *texts, **given: resolve_texts(*texts, **given).rows["master_id"].to_pylist()


@pytest.fixture(scope="session")
def shops():
    """Invented goods as two shops word them. Goods under 150 are in both; `good` is the truth."""
    chance = random.Random(1)
    brands = ["Norvik", "Altena", "Quillon", "Brightmoor", "Ostrava", "Kestrel", "Zembla", "Harrow"]
    kinds = ["Kettle", "Toaster", "Blender", "Radio", "Lamp", "Heater", "Mixer", "Speaker", "Shaver"]
    praise = ["compact", "quiet", "classic", "modern", "durable", "portable", "premium", "family", "rapid", "smart"]
    sales = ["boxed", "warranty included", "free delivery", "latest range", "genuine", "clearance offer", "retail"]
    rows = []
    for good in range(230):
        brand, kind = chance.choice(brands), chance.choice(kinds)
        series, number = "".join(chance.choices("BCDFGHKLRSTVX", k=3)), chance.randrange(1000, 9999)
        price = chance.randrange(20, 400)
        if good < 190:
            title = f"{brand} {series}-{number} {' '.join(chance.sample(praise, 2))} {kind}"
            rows.append({"shop": "north", "title": title, "price": f"${price}.00", "good": good})
        if not 150 <= good < 190:
            title = f"{kind} {brand} {' '.join(chance.sample(sales, 2))} ({series}{number})"
            rows.append({"shop": "south", "title": title, "price": f"${price * 1.1:.2f}", "good": good})
    return pa.Table.from_pylist(rows)


@pytest.fixture(scope="session")
def linked_shops(shops):
    return resolve_locally(shops.drop_columns("good"), source="shop", one_per_source=True)
