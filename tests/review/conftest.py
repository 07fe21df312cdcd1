import io
import shutil
import threading
from pathlib import Path

import httpx
import pyarrow as pa
import pytest
from PIL import Image

import dq
from dq.review.desk import Desk
from dq.review.server import ReviewServer

# Under a declared key the scores are plain arithmetic, so the queue does not move when the automatic key improves.
KEY = {"fields": [{"column": "name", "method": "edit", "range": 20}], "threshold": 0.97, "review_floor": 0.8}
HOSTILE = "<img src=x onerror=alert(1)></td> gadget"
OLD = {
    "1": ("brass garden hose coupling", "5"),
    "2": ("brass garden hose coupling", "5"),
    "3": ("oak step ladder model ab", "7"),
    "4": ("oak step ladder model cd", "8"),
    "5": ("SCR HX HD CAP 1/2-13X4 GR 2", "9"),
    "6": (f"{HOSTILE} aa", "=1+1"),
    "7": ("quartz wall clock", "3"),
}
NEW = {
    "007": ("brass garden hose cuplings", "$1,200"),  # may be 1 and 2
    "008": ("brass garden hose cuplings", "10"),  # a copy of 007
    "b": ("oak step ladder model ad", "90"),  # as near to 3 as to 4
    "c": ("SCR HX HD CAP 1/2-13X4 GR 8", "300"),  # conflicts with 5
    "d": (f"{HOSTILE} bb", "=1+1"),
}


def png(colour):
    encoded = io.BytesIO()
    Image.new("RGB", (40, 30), colour).save(encoded, "PNG")
    return encoded.getvalue()


def table(rows, photos):
    names, spend = zip(*rows.values(), strict=True)
    photo = pa.array([photos.get(id) for id in rows], pa.binary())
    return pa.table({"id": list(rows), "name": names, "spend": spend, "photo": photo})


@pytest.fixture(scope="session")
def built(spark, tmp_path_factory):
    """Five questions: on 007 (with 008), b, c, d and 4."""
    store = tmp_path_factory.mktemp("review") / "store"
    inputs = {"old": table(OLD, {"1": png("red"), "6": b"<svg/>"}), "new": table(NEW, {"007": png("blue")})}
    fields = [*KEY["fields"], {"column": "name", "method": "attributes", "weight": 1}]
    dq.run(inputs, store, id="id", key=KEY | {"fields": fields})
    return store


@pytest.fixture
def store(built, tmp_path):
    return Path(shutil.copytree(built, tmp_path / "my store"))


@pytest.fixture
def desk(store):
    return Desk(store, by="steward")


@pytest.fixture
def open_rows():
    """The ids of the rows whose questions a fresh start finds open."""

    def of(store):
        desk = Desk(store)
        return {id for _, id in desk.index.ids(desk.index.asker[desk.answers.is_open])}

    return of


@pytest.fixture
def serve():
    running = []

    def start(store):
        server = ReviewServer(store, by="steward")
        running.append((server, threading.Thread(target=server.run)))
        running[-1][1].start()
        return server.address

    yield start
    for server, thread in running:
        server.stop()
        thread.join()


@pytest.fixture
def client(serve, store):
    with httpx.Client(base_url=serve(store), trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture
def masters():
    return lambda store: dq.export(store, each_row=True).set_index("record_id")["master_id"].to_dict()
