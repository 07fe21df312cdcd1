"""Commands that record a person's decisions, and the one that applies them."""

import shlex
from typing import Any

import click

from dq.cli.display import progress, show_frame, show_summary
from dq.cli.options import by_option, output_option, row_arguments, store_argument, with_engine

row_only_option = click.option("--row-only", is_flag=True, help="Answer for this row alone, not its whole group.")


def _confirm(store: str, what: str) -> None:
    click.echo(f"{what} The tables show it after the next run, or after: dq apply {shlex.quote(store)}")


@click.command()
@store_argument
@row_arguments
@click.option("--rank", default=1, metavar="N", show_default=True, help="Which of its candidates.")
@row_only_option
@by_option
def accept(store: str, **given: Any) -> None:
    """Accept a queued row's candidate."""
    from dq.store import deciding

    _confirm(store, f"Stored decision {deciding.accept(store, **given)}.")


@click.command()
@store_argument
@row_arguments
@row_only_option
@by_option
def keep(store: str, **given: Any) -> None:
    """Keep a queued row as a new master."""
    from dq.store import deciding

    _confirm(store, f"Stored decision {deciding.keep(store, **given)}.")


@click.command()
@store_argument
@row_arguments
@by_option
def split(store: str, **given: Any) -> None:
    """Take a row out of its group."""
    from dq.store import deciding

    _confirm(store, f"Stored decision {deciding.split(store, **given)}.")


@click.command()
@store_argument
@click.argument("master_id")
@click.argument("other_master_id")
@by_option
def merge(store: str, **given: Any) -> None:
    """Make two masters one."""
    from dq.store import deciding

    _confirm(store, f"Stored decision {deciding.merge(store, **given)}.")


@click.command()
@store_argument
@click.argument("decision_id", required=False)
@by_option
def undo(store: str, **given: Any) -> None:
    """Undo a decision, the latest by default."""
    from dq.store import deciding

    _confirm(store, f"Undid decision {deciding.undo(store, **given)}.")


@click.command()
@store_argument
@output_option
def decisions(store: str, output: str | None) -> None:
    """List the decisions, newest first."""
    from dq.store import deciding

    show_frame(deciding.decisions(store)[::-1], output, nothing="No decision has been made.")


@click.command()
@with_engine
def apply(store: Any) -> None:
    """Make the tables show every decision so far."""
    from dq.store import deduplicating

    with progress() as on_stage:
        summary = deduplicating.apply(store, on_stage)
    show_summary(summary, store)


COMMANDS = [accept, keep, split, merge, undo, decisions, apply]
