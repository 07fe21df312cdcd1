"""Commands on whole batches and stores."""

from typing import Any

import click

from dq.cli.display import progress, show_frame, show_summary
from dq.cli.options import assignments, map_option, needs_output, output_option, store_argument, with_engine
from dq.cli.reading import read_options

number_argument = click.argument("operation", required=False, type=click.IntRange(1))


@click.command()
@with_engine
@click.argument("other", metavar="STORE_OR_INPUT")
@map_option
@click.option("--id", metavar="COL", help="A file's id column.")
@click.option(
    "--source-name", metavar="NAME", help="A file's source, its name by default; or a prefix for a store's sources."
)
@click.option("--accept-changes", is_flag=True, help="Take changed rows as updates, however much they changed.")
@click.option("--preview", is_flag=True, help="Write nothing to the store.")
@read_options
def combine(store: Any, other: str, columns: dict[str, str], **given: Any) -> None:
    """Match another store or file into this one."""
    from dq.store import combining

    with progress() as on_stage:
        summary = combining.combine(store, other, columns or None, on_stage=on_stage, **given)
    show_summary(summary, store)


@click.command()
@with_engine
@click.argument("data", metavar="INPUT")
@map_option
@needs_output
@read_options
def match(store: Any, data: str, output: str, **given: Any) -> None:
    """Find the store's item for each line of a file, changing nothing."""
    from dq.files.write import check_table_output
    from dq.store import matching

    check_table_output(output, [data])
    with progress() as on_stage:
        lines = matching.match(store, data, on_stage=on_stage, **given)
    statuses = lines.iloc[:, [name.startswith("match_status") for name in lines.columns]].iloc[:, -1]
    click.echo(", ".join(f"{count:,} {status}" for status, count in statuses.value_counts().items()))
    show_frame(lines, output, [data])


@click.command()
@with_engine
@number_argument
@output_option
def changes(store: Any, operation: int | None, output: str | None) -> None:
    """List what a batch added, changed and dropped: the last one by default."""
    from dq.store.changes import changes as changes_of

    show_frame(changes_of(store, operation).toArrow().to_pandas(), output, nothing="Nothing changed.")


@click.command()
@with_engine
@number_argument
def rollback(store: Any, operation: int | None) -> None:
    """Take a batch back: the last one by default."""
    from dq.store import editing

    show_summary(editing.rollback(store, operation), store)


@click.command()
@store_argument
@output_option
def history(store: str, output: str | None) -> None:
    """List the store's operations, newest first. -o adds the key of each."""
    from dq.store import journal

    lines = journal.history(store)[::-1]
    show_frame(lines if output else lines.drop(columns="key"), output)
    for note in journal.warnings(store):
        click.echo(note)


@click.command()
@store_argument
@needs_output
@click.option(
    "--column",
    "columns",
    metavar="THEIRS=OURS",
    multiple=True,
    callback=assignments,
    help="Only these columns, under these names. Ours include supplier_ids, ids.SOURCE and attributes.NAME.",
)
@click.option("--each-row", is_flag=True, help="Every input row with its master's id, rather than the masters.")
def export(store: str, output: str, columns: dict[str, str], each_row: bool) -> None:
    """Write the masters, with their suppliers' ids, to a file."""
    from dq.files.write import write_table
    from dq.store import journal
    from dq.store.export import export_table
    from dq.store.store import Store

    table = export_table(Store(store).snapshot(), columns, each_row)
    write_table(table, output)
    click.echo("\n".join([f"Wrote {len(table):,} rows to {output}.", *journal.warnings(store)]))


COMMANDS = [combine, match, changes, rollback, history, export]
