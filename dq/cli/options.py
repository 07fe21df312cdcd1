"""Options that several commands share."""

import csv
from collections.abc import Callable
from functools import wraps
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
output_option = click.option("-o", "--output", metavar="FILE", help="Write to a .csv, .xlsx or .parquet file.")


def assignments(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    """A callback for options and arguments of the form NAME=VALUE."""
    for text in given:
        if "=" not in text:
            raise click.BadParameter(f'"{text}" is not of the form {parameter.metavar}.')
    return dict(text.split("=", 1) for text in given)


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
