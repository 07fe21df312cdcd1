"""Progress, summaries and small tables in the terminal."""

import logging
import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from dq.cli.terminal import inert, print_table

if TYPE_CHECKING:
    import pandas as pd

    from dq.store.summary import Summary

_DOING = {
    "start": "Starting the engine",
    "read": "Reading",
    "check": "Checking the rows",
    "parse": "Parsing",
    "block": "Finding candidate pairs",
    "score": "Scoring",
    "group": "Grouping",
    "queue": "Building the review queue",
    "write": "Committing",
    "publish": "Writing masters, children and review_queue",
}
_MOST_LINES = 40


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """A spinner on a terminal, and a line for each stage in a log."""
    if not sys.stderr.isatty():
        yield lambda stage: click.echo(f"{_DOING[stage]}...", err=True)
        return
    from rich.console import Console

    with Console(stderr=True).status("") as status:
        yield lambda stage: status.update(f"{_DOING[stage]}...")


def show_notes_once() -> None:
    """dq's warnings as plain lines. A file may be opened twice, but its title row is worth only one remark."""
    said: set[str] = set()

    def is_news(record: logging.LogRecord) -> bool:
        news = record.getMessage() not in said
        said.add(record.getMessage())
        return news

    logger = logging.getLogger("dq")
    logger.handlers = [logging.StreamHandler()]
    logger.handlers[0].addFilter(is_news)
    logger.setLevel(logging.INFO)


def show_frame(frame: "pd.DataFrame", output: str | None = None, inputs: Sequence[str] = (), nothing: str = "") -> None:
    """Write the frame to `output`, or else show its first lines."""
    if output:
        import pyarrow as pa

        from dq.files.write import write_table

        write_table(pa.Table.from_pandas(frame, preserve_index=False), output, inputs)
        click.echo(f"Wrote {len(frame):,} rows to {output}.")
    elif len(frame):
        first = frame.head(_MOST_LINES).astype(object)
        print_table(list(frame.columns), first.where(first.notna(), None).itertuples(index=False))
        if len(frame) > _MOST_LINES:
            click.echo(f"...and {len(frame) - _MOST_LINES:,} more. -o FILE writes them all.")
    elif nothing:
        click.echo(nothing)


def show_summary(summary: "Summary", store: object) -> None:
    counts = summary.counts
    batch = ", ".join(f"{counts[n]:,} {n}" for n in ("new", "changed", "unchanged", "deleted", "dropped") if counts[n])
    waiting = f" ({summary.pending:,} masters wait on them)" if summary.pending != summary.queued else ""
    lines = {
        "Rows": f"{summary.rows:,}" + (f" ({batch})" if batch else ""),
        "Masters": f"{summary.masters:,}",
        "Children": f"{summary.children:,}",
        "Queued": f"{summary.queued:,}{waiting}",
        "Moved": f"{summary.moved:,} stored rows changed master" if summary.moved else "",
        "Pairs": f"{summary.pairs:,} compared",
        "Seconds": ", ".join(f"{stage} {seconds:.1f}" for stage, seconds in summary.seconds.items()),
    }
    click.echo(
        "Preview: nothing was written."
        if summary.operation is None
        else f"Operation {summary.operation} is in {store}."
    )
    for name, text in lines.items():
        if text:
            click.echo(f"  {name:<9} {text}")
    for note in summary.notes:
        click.echo(inert(note))
    if summary.operation is not None:
        quoted = shlex.quote(str(store))
        steps = [f"dq review {quoted}"] * bool(summary.queued) + [f"dq changes {quoted}"] * bool(
            summary.changed + summary.dropped
        )
        click.echo("Next: " + ", or ".join([*steps, f"dq export {quoted} -o masters.xlsx"]))
