"""A published report: its visuals, and every row behind each."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from urllib.parse import urlencode

import pyarrow as pa

from dq.errors import DqError, InputError, did_you_mean
from dq.files.columns import name_key
from dq.powerbi.decoding import BadReply, Page, decode_page, join_pages
from dq.powerbi.links import Link, api_host, parse_link
from dq.powerbi.service import Service
from dq.powerbi.visuals import Visual, list_visuals, rows_request

_MOST_PAGES = 1_000


@contextmanager
def open_report(url: str, timeout: float = 60) -> Iterator["Report"]:
    """Connect to the report behind a "publish to web" link. `timeout` is for each call, in seconds."""
    link = parse_link(url)
    with closing(Service(link.resource_key, timeout)) as service:
        yield Report(link, service)


class Report:
    def __init__(self, link: Link, service: Service) -> None:
        self._service = service
        viewer_page = service.text(f"https://{link.host}/view?{urlencode({'r': link.token})}")
        self._api = f"https://{api_host(viewer_page)}/public/reports"
        layout = service.json(f"{self._api}/{link.resource_key}/modelsAndExploration?preferReadOnlySession=true")
        try:
            self._model_id = layout["models"][0]["id"]
            self.visuals = list_visuals(layout["exploration"])
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise DqError(f"The report's layout has a form that dq does not know ({error!r}).") from error

    def visual(self, wanted: int | str) -> Visual:
        """The visual with this number or title."""
        found = [one for one in self.visuals if str(one.number) == str(wanted)]
        found = found or [one for one in self.visuals if one.title and name_key(one.title) == name_key(str(wanted))]
        if len(found) > 1:
            numbers = " or ".join(str(one.number) for one in found)
            raise InputError(f'Several visuals are called "{wanted}". Give its number: {numbers}.')
        if not found:
            known = [one.title or str(one.number) for one in self.visuals]
            raise InputError(f'The report has no visual "{wanted}". {did_you_mean(str(wanted), known)}')
        return found[0]

    def table(self, visual: Visual | int | str, *, filtered: bool = True, typed: bool = True) -> pa.Table:
        """All of a visual's rows, under the filters of its report, its page and its own."""
        chosen = visual if isinstance(visual, Visual) else self.visual(visual)
        table = join_pages(self._pages(chosen, filtered), typed)
        return table if table.num_columns else pa.schema([(name, pa.string()) for name in chosen.columns]).empty_table()

    def _pages(self, visual: Visual, filtered: bool) -> Iterator[Page]:
        tokens = [None]
        for _ in range(_MOST_PAGES):
            request = rows_request(visual, self._model_id, filtered, tokens[-1])
            page = decode_page(self._service.json(f"{self._api}/querydata?synchronous=true", request))
            yield page
            nothing_new = len(page.rows) <= page.repeats_last_row
            if page.complete or (nothing_new and page.restart_tokens == tokens[-1]):
                return
            if not page.restart_tokens or page.restart_tokens in tokens:
                raise BadReply(f"Power BI says there are more rows after page {len(tokens)}, but will not send them.")
            tokens.append(page.restart_tokens)
        raise BadReply(f"The visual has more than {_MOST_PAGES:,} pages of rows, which is the limit.")
