from dataclasses import replace
from types import SimpleNamespace

import pyarrow as pa
import pytest

import dq
from dq.reporting import gathering
from dq.reporting.report import run_report
from dq.reporting.tally import Tally

SCRIPT = "<script>document.title = 1</script> widget"
KEY = {
    "fields": [
        {"column": "text", "method": "edit", "range": 20, "weight": 10},
        {"column": "text", "method": "attributes"},
    ],
    "threshold": 0.9,
    "review_floor": 0.7,
}
ROWS = [
    ("a", "brass garden hose coupling"),
    ("b", "brass garden hose coupling"),
    ("c", "brass garden hose cupling"),
    ("a", f"{SCRIPT} x"),
    ("b", f"{SCRIPT} y"),
    ("a", "SCR HX HD CAP 1/2-13X4 GR 2"),
    ("a", "SCR HX HD CAP 1/2-13X4 GR 8"),
    ("c", "quartz clock"),
]


@pytest.fixture(scope="module")
def store(spark, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    rows = pa.table([list("12345678"), *zip(*ROWS, strict=True)], names=["id", "from", "text"])
    dq.run({"rows": rows}, folder / "store", id="id", source="from", key=KEY, report=str(folder / "report.html"))
    return folder / "store"


@pytest.fixture
def shown(page, store):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((store.parent / "report.html").as_uri())
    yield page
    assert len(requests) == 1


def cells(page, selector):
    return [line.split() for line in page.locator(selector).all_inner_texts()]


def test_the_funnel_runs_from_rows_to_settled_masters(shown):
    assert [line[-2] for line in cells(shown, "[aria-label='From rows to masters'] tr")] == ["8", "7", "5", "5", "4"]


def test_groups_are_counted_by_size(shown):
    assert [line[-2] for line in cells(shown, "[aria-label='Group sizes'] tr")] == ["3", "1", "1"]


def test_the_overlap_counts_masters_that_two_sources_share(shown):
    assert cells(shown, ".overlap tbody tr")[0] == ["a", "4", "4", "2", "50%", "2", "50%", "1", "25%"]


def test_the_histogram_shows_both_thresholds_and_the_barred_pair(shown, store):
    assert {"review floor 0.70", "match threshold 0.90"} <= set(shown.locator(".histogram text").all_text_contents())
    assert run_report(store).tally.of("pairs_barred").total() == 1


def test_parsing_coverage_is_by_category(shown):
    assert [line[:3] for line in cells(shown, ".coverage tbody tr")] == [
        ["No", "category", "6"],
        ["SCREW", "2", "100%"],
    ]


def test_the_weakest_group_comes_first_with_its_weakest_child(store):
    tally = run_report(store).tally
    assert [member.record_id for member in tally.weakest[0].members] == ["1", "3", "2"]
    assert [group.size for group in tally.largest] == [3, 2]


def test_in_a_notebook_it_shows_in_a_frame_and_users_text_stays_text(page, store):
    page.set_content(run_report(store)._repr_html_())
    frame = page.frame_locator("iframe")
    assert f"{SCRIPT} x" in frame.locator(".groups").first.inner_text()
    assert frame.locator("script").count() == page.locator("script").count() == 0


def test_tallies_from_the_engines_buckets_add_up_to_the_local_one(store, monkeypatch):
    snapshot = dq.Store(store).snapshot()
    local, sources = gathering.gather(snapshot, 0.9, ["value_2"])
    remote = dq.Store(store)
    remote.folder = None
    monkeypatch.setattr(gathering, "_ROWS_A_BUCKET", 3)
    # With no table to read, it cannot be that the rows came to the driver.
    unreadable = replace(snapshot, store=remote, grouping=SimpleNamespace(frame=snapshot.frame()))
    assert gathering.gather(unreadable, 0.9, ["value_2"]) == (local + Tally(), sources)


@pytest.mark.slow
def test_a_store_with_no_duplicates_and_no_description_has_a_report(spark, tmp_path):
    key = {"fields": [{"column": "n", "method": "exact"}]}
    dq.run({"rows": pa.table({"n": ["1"]})}, tmp_path / "store", key=key)
    html = run_report(tmp_path / "store").html
    assert "Every row is alone" in html
    assert "nothing was parsed" in html
