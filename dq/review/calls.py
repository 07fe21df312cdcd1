"""What the page can ask of its server. Each call is validated as it arrives, and answered with plain data."""

from pydantic import Field

from dq.review import bulk, panels, showing
from dq.review.desk import Desk
from dq.review.selection import View
from dq.review.showing import Plain, Seek
from dq.settings import Settings
from dq.store.decision_log import RowId


class Call(Settings):
    operation: int | None = None

    def answer(self, desk: Desk) -> Plain:
        """Every reply also carries the overview, which is all that this call asks for."""
        return {}


class Queue(Call):
    view: View = Field(default_factory=View)
    at: int = Field(0, ge=-1, lt=2**31)
    seek: Seek = "open"
    row: RowId | None = None

    def answer(self, desk: Desk) -> Plain:
        return showing.queue(desk, self.view, self.at, self.seek, self.row)


class Columns(Call):
    def answer(self, desk: Desk) -> Plain:
        return panels.settings(desk)


class Group(Call):
    row: RowId
    first: int = Field(0, ge=0)
    copies: bool = False

    def answer(self, desk: Desk) -> Plain:
        return panels.group(desk, self.row, self.first, self.copies)


class Search(Call):
    query: str = Field(max_length=1_000)

    def answer(self, desk: Desk) -> Plain:
        return panels.search(desk, self.query)


class History(Call):
    def answer(self, desk: Desk) -> Plain:
        return panels.history(desk)


class Preview(Call):
    view: View
    doubtful_too: bool = False

    def answer(self, desk: Desk) -> Plain:
        return panels.preview(desk, self.view, self.doubtful_too)


class AcceptAll(Preview):
    operation: int
    seal: str

    def answer(self, desk: Desk) -> Plain:
        return {"decision": bulk.accept_batch(desk, self.view, self.doubtful_too, self.seal)}


class _AboutARow(Call):
    operation: int
    row: RowId


class Accept(_AboutARow):
    candidate: RowId

    def answer(self, desk: Desk) -> Plain:
        return {"decision": desk.accept(self.row, self.candidate)}


class Keep(_AboutARow):
    def answer(self, desk: Desk) -> Plain:
        return {"decision": desk.keep(self.row)}


class Split(_AboutARow):
    def answer(self, desk: Desk) -> Plain:
        return {"decision": desk.split(self.row)}


class Edit(_AboutARow):
    values: dict[str, str | None]
    seen: dict[str, str | None]

    def answer(self, desk: Desk) -> Plain:
        return {"decision": desk.edit(self.row, self.values, self.seen)}


class Undo(Call):
    decision: str

    def answer(self, desk: Desk) -> Plain:
        return {"decision": desk.undo(self.decision)}


CALLS: dict[str, type[Call]] = {
    "overview": Call,
    "queue": Queue,
    "columns": Columns,
    "group": Group,
    "search": Search,
    "history": History,
    "preview": Preview,
    "accept-all": AcceptAll,
    "accept": Accept,
    "keep": Keep,
    "split": Split,
    "edit": Edit,
    "undo": Undo,
}
