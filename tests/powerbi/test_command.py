import json

import pytest

from dq.cli.commands.powerbi import powerbi
from dq.cli.main import execute
from dq.files.read import read_table
from tests.powerbi.stand_in import LINK, container, pack


def run(*arguments):
    with pytest.raises(SystemExit) as ended:
        execute(powerbi, [str(argument) for argument in arguments])
    return ended.value.code


def test_a_link_alone_lists_pages_and_visuals_as_plain_text(service, capsys):
    service.exploration["sections"][0]["displayName"] = "[red]Sales\x1b[2J"
    assert run(LINK) == 0
    listing = capsys.readouterr().out
    assert "[red]Sales" in listing
    assert "Shop, Units, Day" in listing
    assert "\x1b" not in listing


@pytest.mark.parametrize("ending", ["csv", "parquet", "delta", "xlsx"])
def test_one_visual_is_saved_by_its_number(tmp_path, ending):
    assert run(LINK, "--visual", 1, "-o", tmp_path / f"orders.{ending}") == 0
    assert read_table(tmp_path / f"orders.{ending}").to_pylist()[-1] == {
        "Shop": "shop 3",
        "Units": "9",
        "Day": "1970-01-02",
    }


def test_all_visuals_are_saved_in_the_folder_despite_one_failed_query(service, tmp_path, capsys):
    service.exploration["sections"][0]["visualContainers"].insert(0, container("Old", "Gone", ["x"]))
    assert run(LINK, "--all", "-o", tmp_path / "out") == 1
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["02-sales-orders.csv", "03-sales-shops.csv"]
    assert "Visual 1 was not saved" in capsys.readouterr().err


def test_a_saved_reply_is_decoded_with_no_call(service, tmp_path):
    (tmp_path / "reply.json").write_text(json.dumps(pack(["Shop", "Share"], [1, 3], [["a", "0.10000000000000001"]])))
    assert run(tmp_path / "reply.json", "-o", tmp_path / "rows.csv") == 0
    assert (tmp_path / "rows.csv").read_text() == "Shop,Share\na,0.10000000000000001\n"
    assert service.hosts == []


@pytest.mark.parametrize(
    "arguments", [[LINK, "--all"], [LINK, "--visual", "Ordrs", "-o", "a.csv"], ["no.json", "-o", "a.csv"]]
)
def test_bad_usage_exits_with_2(arguments):
    assert run(*arguments) == 2
