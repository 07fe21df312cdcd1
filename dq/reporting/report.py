"""The report on a store: how its rows became masters, and where to look for mistakes."""

from dataclasses import dataclass, field
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from dq.files.replacing import Inputs
from dq.matching.keys import matcher_from
from dq.pages.render import render, write_page
from dq.reporting.gathering import MOST_SOURCES, gather
from dq.reporting.tally import SCORE_BINS, SIZE_CLASSES, Tally
from dq.store import journal
from dq.store.deciding import editable_columns
from dq.store.store import StoreLike, as_store

_MOST_CATEGORIES = 30


@dataclass(frozen=True)
class Report:
    tally: Tally = field(repr=False)
    html: str = field(repr=False)

    def save(self, path: str | Path, inputs: Inputs = ()) -> None:
        write_page(self.html, path, inputs)

    def _repr_html_(self) -> str:
        """In a frame, so that its styles and the notebook's leave each other alone."""
        style = "width: 100%; height: 80vh; border: 0"
        return f'<iframe sandbox title="dq report" style="{style}" srcdoc="{escape(self.html)}"></iframe>'


class Bin(NamedTuple):
    low: float
    high: float
    accepted: int
    doubtful: int
    barred: int

    @property
    def pairs(self) -> int:
        return self.accepted + self.doubtful + self.barred


def run_report(store: StoreLike) -> Report:
    """On the store as its last operation left it."""
    snapshot = as_store(store).snapshot()
    header, matcher, editable = snapshot.header, matcher_from(snapshot.header.key), editable_columns(snapshot)
    texts = [name for name in dict.fromkeys(matcher.columns) if name in editable] or editable
    titles = [matcher.description_column] if matcher.description_column else texts[:4]
    tally, sources = gather(snapshot, matcher.threshold, list(map(snapshot.layout.slot, titles)))
    html = render(
        "dq.reporting",
        "report.html",
        name=Path(snapshot.store.location.address).name,
        header=header,
        matcher=matcher,
        warnings=journal.warnings(snapshot.store),
        tally=tally,
        funnel=_funnel(tally),
        bins=_bins(tally, min(matcher.review_floor, matcher.threshold)),
        sizes=_sizes(tally),
        sources=sources,
        most_sources=MOST_SOURCES,
        categories=sorted(tally.of("category").items(), key=lambda line: (line[0] != "", -line[1], line[0])),
        most_categories=_MOST_CATEGORIES,
    )
    return Report(tally, html)


def _funnel(tally: Tally) -> list[tuple[str, int]]:
    children, masters = tally.of("matched_by"), tally.of("masters")
    left = children.total() + masters.total()
    steps = [("Rows", left)]
    for label, kinds in {
        "After identical copies": ["identical"],
        "After the key's matches": ["auto", "transitive"],
        "After decisions: masters": ["manual"],
    }.items():
        left -= sum(children[kind] for kind in kinds)
        steps.append((label, left))
    return [*steps, ("Settled masters", masters["settled"])]


def _bins(tally: Tally, floor: float) -> list[Bin]:
    """From a little under the review floor, since lower pairs are not stored."""
    kinds = [tally.of(f"pairs_{kind}") for kind in Bin._fields[2:]]
    lowest = min([int(floor * SCORE_BINS), *(int(place) for kind in kinds for place in kind)])
    start = max(lowest - 1, 0) // 10 * 10
    width = 2 if start >= 50 else 5
    return [
        Bin(low / SCORE_BINS, high / SCORE_BINS, *(sum(kind[str(at)] for at in range(low, high)) for kind in kinds))
        for low, high in pairwise(range(start, SCORE_BINS + 1, width))
    ]


def _sizes(tally: Tally) -> list[tuple[str, int]]:
    labels = [str(low) if high == low + 1 else f"{low} to {high - 1}" for low, high in pairwise(SIZE_CLASSES)]
    labels.append(f"over {SIZE_CLASSES[-1] - 1}")
    counts = tally.of("sizes")
    shown = labels[: max(map(int, counts), default=0) + 1]
    return [(f"{label} row{'s' * bool(at)}", counts[str(at)]) for at, label in enumerate(shown)]
