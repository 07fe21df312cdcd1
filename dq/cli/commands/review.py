"""Commands that put a store in front of a person: the review page, the run report and the queue as a workbook."""

import shlex
from contextlib import suppress
from typing import Any

import click

from dq.cli.display import show_frame
from dq.cli.options import beside_store, by_option, with_engine
from dq.cli.reading import read_options
from dq.errors import CheckFailed


@click.command()
@with_engine
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="A free one by default.")
@by_option
def review(store: Any, port: int, by: str | None) -> None:
    """Clear the review queue on a page, from the keyboard."""
    from dq.review import server

    def announce(address: str) -> None:
        click.echo(address)
        click.echo("Open that address in a browser. Each decision is stored at once; Ctrl-C stops.", err=True)

    with suppress(KeyboardInterrupt):
        server.review(store, port, by=by, on_ready=announce)


@click.command()
@with_engine
@click.option("-o", "--output", metavar="FILE", callback=beside_store, default="report.html", show_default=True)
def report(store: Any, output: str) -> None:
    """Write a store's report, as one HTML file."""
    from dq.reporting.report import run_report

    run_report(store).save(output)
    click.echo(f"Wrote {output}.")


@click.command("queue-out")
@with_engine
@click.option("-o", "--output", metavar="FILE.xlsx", callback=beside_store, required=True)
@click.option("--candidates", type=click.IntRange(1), default=10, metavar="N", help="At most, for each question.")
def queue_out(store: Any, output: str, candidates: int) -> None:
    """Write the open questions to a workbook, to be answered there."""
    from dq.review import sheet

    count = sheet.queue_out(store, output, candidates)
    click.echo(f"Wrote {count:,} questions to {output}. Put yes beside the right candidate, or new if none is.")
    click.echo(f"Next: dq queue-in {shlex.quote(str(store))} {shlex.quote(output)}")


@click.command("queue-in")
@with_engine
@click.argument("path", metavar="FILE.xlsx")
@by_option
@read_options
def queue_in(store: Any, **given: Any) -> None:
    """Store the answers in a workbook from queue-out."""
    from dq.review import sheet_answers

    outcomes = sheet_answers.queue_in(store, **given)
    if outcomes.empty:
        click.echo(f"{given['path']} has no answers. Was it saved?")
    for outcome, count in outcomes["outcome"].value_counts().sort_index().items():
        click.echo(f"{count:>7,} {outcome}")
    if (outcomes["outcome"] == sheet_answers.STORED).any():
        click.echo(f"The tables show them after the next run, or after: dq apply {shlex.quote(str(store))}")
    if len(refused := outcomes[outcomes["outcome"].str.startswith("not stored")]):
        show_frame(refused)
        raise CheckFailed(f"Answers that were not stored: {len(refused):,}. `dq queue-out` writes what is open now.")


COMMANDS = [review, report, queue_out, queue_in]
