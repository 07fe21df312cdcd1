import base64
import gzip
import json
import time
from datetime import datetime

import pytest

from dq.errors import DqError, InputError
from dq.powerbi.links import api_host, parse_link
from dq.powerbi.report import open_report
from tests.powerbi.stand_in import API_HOST, KEY, LINK, container


def fetch(visual="Orders", timeout=5, **options):
    with open_report(LINK, timeout) as report:
        return report.table(visual, **options)


def test_visuals_with_data_are_listed():
    with open_report(LINK) as report:
        assert [(one.number, one.title, one.columns) for one in report.visuals] == [
            (1, "Orders", ["Shop", "Units", "Day"]),
            (2, "Shops", ["Name"]),
        ]


@pytest.mark.parametrize("page_rows", [2, 4, 10, 11])
def test_every_row_comes_once_whatever_the_page_size(service, page_rows):
    service.page_rows = page_rows
    table = fetch()
    assert table["Units"].to_pylist() == list(range(10))
    assert table.to_pylist()[-1] == {"Shop": "shop 3", "Units": 9, "Day": datetime(1970, 1, 2)}
    assert set(service.hosts) == {"app.powerbi.com", API_HOST}


def test_a_visual_with_no_rows_keeps_its_columns(service):
    service.tables["Shops"][2].clear()
    assert fetch("Shops").to_pydict() == {"Name": []}


@pytest.mark.parametrize("encode", [gzip.compress, lambda body: b"\xef\xbb\xbf" + body])
def test_a_body_may_be_gzipped_or_start_with_a_bom(service, encode):
    service.encode = encode
    assert len(fetch()) == 10


def test_a_token_that_does_not_advance_is_an_error_rather_than_a_loop(service):
    def stuck(reply):
        reply["results"][0]["result"]["data"]["dsr"]["DS"][0] |= {"IC": False, "RT": [["3"]]}
        return reply

    service.change_reply = stuck
    with pytest.raises(DqError, match="more rows after page 2"):
        fetch()


def test_filters_join_the_query_under_its_own_table_names(service):
    def on(alias):
        return {"Condition": {"Column": {"Expression": {"SourceRef": {"Source": alias}}, "Property": "Year"}}}

    same = {"filter": {"From": [{"Name": "o", "Entity": "Orders"}], "Where": [on("o")]}}
    other = {"filter": {"From": [{"Name": "t", "Entity": "Dates"}], "Where": [on("t")]}}
    service.exploration["filters"] = json.dumps([same, {"name": "a filter that is not set"}])
    service.exploration["sections"][0]["filters"] = json.dumps([other])
    fetch()
    assert service.commands[-1]["Query"]["From"][1] == {"Name": "filter1", "Entity": "Dates"}
    assert service.commands[-1]["Query"]["Where"] == [on("t"), on("filter1")]
    fetch(filtered=False)
    assert "Where" not in service.commands[-1]["Query"]


def test_a_failed_query_gives_the_services_reason(service):
    service.exploration["sections"][0]["visualContainers"] = [container("Old", "Gone", ["x"])]
    with pytest.raises(DqError, match="Cannot find table Gone"):
        fetch("Old")


def test_a_withdrawn_report_is_not_asked_for_again(service):
    service.first_answers = [(404, {})]
    with pytest.raises(InputError, match="withdrawn"):
        fetch()
    assert len(service.hosts) == 1


def test_retries_back_off_and_wait_as_long_as_asked(service, pauses):
    service.first_answers = [(503, {}), (429, {"Retry-After": "7"}), (500, {})]
    assert len(fetch()) == 10
    assert pauses == [1, 7, 4]


def test_retries_end(service):
    service.first_answers = [(503, {})] * 9
    with pytest.raises(DqError, match=r"failed 5 times \(HTTP 503\)"):
        fetch()


def test_a_request_to_stay_away_for_long_is_respected(service):
    service.first_answers = [(429, {"Retry-After": "3600"})]
    with pytest.raises(DqError, match="pause of 3600 s"):
        fetch()


def test_a_silent_server_times_out(service):
    service.encode = lambda body: time.sleep(1) or body
    with pytest.raises(DqError, match=r"no answer within 0\.05 s"):
        fetch(timeout=0.05)


def test_a_redirect_elsewhere_is_not_followed(service):
    service.first_answers = [(302, {"Location": "https://sign-in.invalid/"})]
    with pytest.raises(InputError, match="does not call"):
        fetch()
    assert service.hosts == ["app.powerbi.com"]


def test_a_data_server_elsewhere_is_not_called(service):
    service.cluster = "https://data.invalid/"
    with pytest.raises(DqError, match="not Power BI"):
        fetch()
    assert service.hosts == ["app.powerbi.com"]


@pytest.mark.parametrize(
    "cluster",
    [
        "https://a.analysis.windows.net.invalid/",
        "https://x.invalid/a.analysis.windows.net",
        "http://a.analysis.windows.net",
    ],
)
def test_a_host_that_only_looks_like_power_bi_is_refused(cluster):
    with pytest.raises(DqError, match="not Power BI"):
        api_host(f"resolvedClusterUri = '{cluster}'")


@pytest.mark.parametrize("link", [LINK, LINK + "%3D&pageName=a", LINK[8:], LINK.replace("bi.com", "bigov.us")])
def test_a_link_gives_its_key_however_it_was_copied(link):
    assert parse_link(link).resource_key == KEY


@pytest.mark.parametrize(
    "link",
    [
        LINK.replace(".com", ".com.invalid"),
        LINK[:-20],
        "https://app.powerbi.com/groups/me/reports/1",
        "https://app.powerbi.com/view?r=" + base64.b64encode(b'{"k": "../x"}').decode(),
    ],
)
def test_another_link_is_refused(link):
    with pytest.raises(InputError, match="link"):
        parse_link(link)
