"""Commands on single rows."""

from typing import Any

import click

from dq.cli.display import show_frame, show_summary
from dq.cli.options import assignments, by_option, output_option, row_arguments, store_argument, with_engine
from dq.cli.terminal import inert

values_argument = click.argument("values", metavar="COLUMN=VALUE...", nargs=-1, required=True, callback=assignments)


@click.command()
@with_engine
@values_argument
@click.option("--id", "record_id", metavar="ID", help="Derived from the values if there is none.")
@click.option("--source", default="manual", metavar="NAME", show_default=True)
def insert(store: Any, values: dict[str, str], record_id: str | None, source: str) -> None:
    """Add one row, and match it."""
    from dq.store import editing

    show_summary(editing.insert(store, values, record_id, source), store)


@click.command()
@store_argument
@row_arguments
@output_option
def show(store: str, record_id: str, source: str | None, output: str | None) -> None:
    """Show the group of a row, or of a master id."""
    from dq.store.export import view

    show_frame(view(store, record_id, source), output)


@click.command()
@with_engine
@row_arguments
@values_argument
@by_option
def edit(store: Any, record_id: str, source: str | None, values: dict[str, str], by: str | None) -> None:
    """Change a row's values, and match it again."""
    from dq.store import editing

    show_summary(editing.update(store, record_id, values, source, by=by), store)


@click.command()
@with_engine
@row_arguments
def delete(store: Any, record_id: str, source: str | None) -> None:
    """Remove a row. A deleted parent's place goes to a child."""
    from dq.store import editing

    show_summary(editing.delete(store, record_id, source), store)


@click.command()
@with_engine
@click.argument("text", required=False)
@click.option("--value", "values", metavar="COLUMN=VALUE", multiple=True, callback=assignments, help="Instead of TEXT.")
@click.option("--insert", is_flag=True, help="Add it as a row unless it is matched. This starts the engine.")
@output_option
def lookup(store: Any, text: str | None, values: dict[str, str], insert: bool, output: str | None) -> None:
    """Find the master of a description."""
    from dq.store.lookup import lookup as look_up

    if (text is None) == (not values):
        raise click.UsageError("Give either TEXT or --value.")
    found = look_up(store, values if text is None else text, insert=insert)
    if found.attrs.get("inserted"):
        click.echo("It was not in the store, and has been added.")
    elif found.empty:
        click.echo(f"Not found: {inert(text or ', '.join(values.values()))}")
    show_frame(found, output)


COMMANDS = [insert, show, edit, delete, lookup]
