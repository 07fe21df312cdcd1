import pytest

from dq.cli.commands.profile import profile_command
from dq.cli.main import execute
from dq.profiling.profile import profile
from dq.profiling.summary import summarize

SCRIPT = "<script>document.title='x'</script><img src=x>"
ITEMS = f"id,description,note\n1,HEX CAP SCREW M8X20,\n2,HEX CAP SCREW M8X20,\n3,HEX NUT M8,\n4,{SCRIPT},\n"


def run(*arguments):
    with pytest.raises(SystemExit) as ended:
        execute(profile_command, [str(argument) for argument in arguments])
    return ended.value.code


@pytest.fixture(scope="module")
def report(spark, tmp_path_factory):
    folder = tmp_path_factory.mktemp("profile")
    (folder / "items.csv").write_text(ITEMS)
    assert run(folder / "items.csv", "--text", "Description", "-o", folder / "report.html") == 0
    return folder / "report.html"


def shown_ids(page):
    return page.locator(":popover-open tbody td:first-child").all_inner_texts()


def test_a_click_on_a_count_shows_its_rows(page, report):
    page.goto(report.as_uri())
    assert shown_ids(page) == []
    page.locator(".stats tr", has_text="description").locator("td:nth-child(7) button").click()
    assert shown_ids(page) == ["1", "2"]
    page.get_by_role("button", name="Close").click()
    assert shown_ids(page) == []


@pytest.mark.parametrize(
    ("chart", "label", "ids"), [("Phrases of 2 words", "HEX CAP", ["1", "2"]), ("Categories", "NUT", ["3"])]
)
def test_a_click_in_a_chart_shows_its_rows(page, report, chart, label, ids):
    page.goto(report.as_uri())
    page.get_by_label(chart).locator("tr", has_text=label).get_by_role("button").click()
    assert shown_ids(page) == ids


def test_the_report_fetches_nothing_and_shows_markup_as_text(page, report):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    assert requests == [report.as_uri()]
    assert page.locator("script, img").count() == 0
    assert SCRIPT in page.locator(".extremes").nth(1).inner_text()


@pytest.mark.slow
def test_a_summary_is_small_and_the_same_under_any_partitioning(spark):
    rows = spark.range(3000).selectExpr("cast(id as string) id", "concat('PIN ', id % 500) text")
    one, several = (summarize(profile(rows.repartition(parts)), top=3) for parts in (1, 3))
    assert one == several
    assert one.columns[1].top["value", 0] == [("PIN 0", 6), ("PIN 1", 6), ("PIN 10", 6)]
    assert max(len(rows) for rows in one.columns[1].examples.values()) == 5


def test_a_table_with_no_rows_is_no_failure(spark, tmp_path, capsys):
    (tmp_path / "items.csv").write_text("id,description\n")
    assert run(tmp_path / "items.csv", "-o", tmp_path / "report.html") == 0
    assert "items has no rows" in capsys.readouterr().out
    assert "0 rows" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_misspelt_column_is_refused(tmp_path, capsys):
    (tmp_path / "items.csv").write_text(ITEMS)
    assert run(tmp_path / "items.csv", "--column", "descripton") == 2
    assert 'Did you mean "description"' in capsys.readouterr().err
