import io
import socket
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pytest
from PIL import Image

import dq
from dq.errors import InputError
from dq.review.desk import Desk
from dq.review.pictures import picture
from dq.review.server import ReviewServer

KEEP = {"operation": 1, "row": ["new", "b"]}


def test_it_listens_on_loopback_under_a_new_token_each_time(serve, store):
    first, second = serve(store), serve(store)
    assert first.startswith("http://127.0.0.1:")
    assert len(first.split("/")[3]) >= 32
    assert first.split("/")[3] != second.split("/")[3]


def test_requests_without_the_token_are_refused(client, store):
    root = str(client.base_url.copy_with(path="/"))
    for path in ("", "static/main.js", "report", "wrong/", "%C3%A9/"):
        assert client.get(root + path).status_code == 403
    assert client.post(root + "api/keep", json=KEEP).status_code == 403
    assert dq.decisions(store).empty


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.invalid"},
        {"Origin": "http://example.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_host_or_origin_is_refused(client, store, headers):
    assert client.get("", headers=headers).status_code == 403
    assert client.post("api/keep", json=KEEP, headers=headers).status_code == 403
    assert dq.decisions(store).empty


def test_a_decision_is_in_delta_when_it_is_confirmed(client, store):
    confirmed = client.post("api/keep", json=KEEP).json()["decision"]
    assert dq.decisions(store)["decision_id"].tolist() == [confirmed]


def test_of_answers_sent_at_once_exactly_one_is_stored(client, store):
    with ThreadPoolExecutor(4) as threads:
        statuses = threads.map(lambda _: client.post("api/keep", json=KEEP).status_code, range(4))
    assert sorted(statuses) == [200, 409, 409, 409]
    assert len(dq.decisions(store)) == 1


def test_bad_requests_get_a_message(client):
    for name, body, message in [
        ("keep", {"operation": 1}, "row: Field required"),
        ("keep", KEEP | {"row": ["new", "zz"]}, 'no row "zz"'),
        ("queue", {"view": {"order": "photo"}}, "cannot be ordered"),
        ("undo", {"decision": "zz"}, "No standing decision"),
        ("edit", KEEP | {"values": {"nme": "x"}, "seen": {}}, 'Did you mean "name"'),
    ]:
        reply = client.post(f"api/{name}", json=body)
        assert (reply.status_code, message in reply.json()["error"]) == (400, True)
    assert client.post("api/keep", content="row=b").status_code == 415


def test_a_binary_column_is_served_only_if_it_is_an_image(client):
    def image(id, column="photo"):
        return client.get("image", params={"source": "old", "id": id, "column": column})

    assert Image.open(io.BytesIO(image("1").content)).getpixel((0, 0)) == (255, 0, 0)
    assert [image("6").status_code, image("7").status_code, image("1", "name").status_code] == [400, 400, 400]


@pytest.mark.slow
def test_a_path_is_served_only_if_it_is_an_image_and_a_url_never(spark, tmp_path):
    Image.new("RGB", (2000, 1000), "green").save(tmp_path / "a.png")
    (tmp_path / "notes.txt").write_text("private")
    paths = [str(tmp_path / "a.png"), str(tmp_path / "notes.txt"), "http://example.invalid/a.png"]
    key = {"fields": [{"column": "photo", "method": "image_exact"}]}
    dq.run({"items": pa.table({"id": list("123"), "photo": paths})}, tmp_path / "store", id="id", key=key)
    index = Desk(tmp_path / "store").index
    assert Image.open(io.BytesIO(picture(index, index.position(("items", "1")), "photo"))).size == (640, 320)
    for id, message in {"2": "not an image", "3": "never fetched"}.items():
        with pytest.raises(InputError, match=message):
            picture(index, index.position(("items", id)), "photo")


def test_a_port_that_is_taken_is_named(store):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="is taken"):
        ReviewServer(store, taken.getsockname()[1])


def test_a_folder_that_is_no_store_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a dq store"):
        ReviewServer(tmp_path)
