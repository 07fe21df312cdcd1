import shutil
from pathlib import Path

import pytest

import dq

ITEMS = """id,description,price
1,1/2-13X4 HX HD CAP SCR GR 8 ZINC PL,1.10
2,HEX HEAD CAP SCREW 1/2-13 X 4 GRADE 8 ZINC PLATED,1.20
3,1/2-13X4 HX HD CAP SCR GR 2 ZINC PL,0.80
4,CAP CER 0.1UF 50V X7R 0603,0.01
5,BULB,2.00
6,BULB,3.00
7,BULB,4.00
"""


@pytest.fixture
def write(tmp_path):
    def written(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return written


@pytest.fixture(scope="session")
def loaded(spark, tmp_path_factory):
    folder = tmp_path_factory.mktemp("loaded")
    (folder / "items.csv").write_text(ITEMS)
    summary = dq.run(folder / "items.csv", folder / "store", id="id", match=["description"])
    return folder / "store", summary


@pytest.fixture
def store(loaded, tmp_path):
    """A store of ITEMS that a test may change."""
    return Path(shutil.copytree(loaded[0], tmp_path / "my store"))


@pytest.fixture
def groups():
    def of(store):
        rows = dq.export(store, each_row=True)
        return sorted(sorted(ids) for ids in rows.groupby("master_id")["record_id"].apply(list))

    return of


@pytest.fixture
def public():
    """The three public tables, as an outside reader sees them."""
    from dq.files.typed import delta_batches

    def of(store):
        names = ("masters", "children", "review_queue")
        return {name: sorted(delta_batches(Path(store, name)).read_all().to_pylist(), key=repr) for name in names}

    return of


@pytest.fixture
def files():
    return lambda folder: {path: path.stat().st_size for path in Path(folder).rglob("*") if path.name != "_lock"}
