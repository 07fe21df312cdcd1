"""Options that several commands share."""

import csv
from collections import Counter
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import click

from dq.engine.session import ENGINES, installed

engine_option = click.option(
    "--engine",
    type=click.Choice(ENGINES),
    callback=lambda context, parameter, engine: installed(engine),
    help="The local engine (or set DQ_ENGINE). Sail is faster and needs no Java, but other users of this machine "
    "could reach its port.",
)
store_argument = click.argument("store", metavar="STORE")


def beside_store(context: click.Context, parameter: click.Parameter, path: str | None) -> str | None:
    """A callback that refuses an output among a store's own tables."""
    if path is not None:
        from dq.store.places import refuse_store_tables

        refuse_store_tables(path)
    return path


def table_output(context: click.Context, parameter: click.Parameter, path: str | None) -> str | None:
    """A callback that refuses a name before the work is done."""
    beside_store(context, parameter, path)
    if path is not None:
        from dq.files.write import check_table_output

        check_table_output(path)
    return path


_output = partial(
    click.option,
    "-o",
    "--output",
    metavar="FILE",
    callback=table_output,
    help="Write to a .csv, .xlsx or .parquet file.",
)
output_option, needs_output = _output(), _output(required=True)


def assignments(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    """A callback for options and arguments of the form NAME=VALUE."""
    for text in given:
        if "=" not in text:
            raise click.BadParameter(f'"{text}" is not of the form {parameter.metavar}.')
    pairs = [text.split("=", 1) for text in given]
    for name, times in Counter(name for name, _ in pairs).items():
        if times > 1:
            raise click.BadParameter(f'"{name}" is given more than once.')
    return dict(pairs)


def names(context: click.Context, parameter: click.Parameter, given: str | None) -> list[str] | None:
    """A callback for lists such as COL,COL. A name with a comma in it goes in double quotes."""
    return None if given is None else [name.strip() for name in next(csv.reader([given], skipinitialspace=True), [])]


map_option = click.option(
    "--map", "columns", metavar="THEIRS=OURS", multiple=True, callback=assignments, help="Rename an input's column."
)
by_option = click.option("--by", metavar="NAME", help="Who decides. Your user name by default.")


def row_arguments(command: Callable[..., Any]) -> Callable[..., Any]:
    command = click.option("--source", metavar="NAME", help="Needed only if several sources have that id.")(command)
    return click.argument("record_id", metavar="ID")(command)


def with_engine(command: Callable[..., Any]) -> Callable[..., Any]:
    """STORE and --engine, which the command receives together as `store: Store`."""

    @wraps(command)
    def with_store(store: str, engine: str | None, **named: Any) -> Any:
        from dq.store.store import Store

        return command(store=Store(store, engine=engine), **named)

    return store_argument(engine_option(with_store))
