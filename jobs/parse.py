"""Parsing under spark-submit, into a Delta table: sample/acme.csv --text description --store parsed --table acme"""

from pathlib import Path

import click

from dq.cli.commands.parse import rules_option, text_option
from dq.cli.main import execute
from dq.cli.reading import read_options
from dq.engine.reading import read_frame
from dq.engine.scratch import scratch_space
from dq.engine.session import session
from dq.errors import InputError
from dq.files.options import ReadOptions
from dq.parsing.frames import parse
from dq.store.location import Location


@click.command("parse.py")
@click.argument("source", metavar="INPUT")
@text_option
@click.option("--store", required=True, metavar="PLACE", help="A folder, a URI or catalog.schema.")
@click.option("--table", required=True, metavar="NAME", help="A new Delta table there.")
@rules_option
@read_options
def job(source: str, text: str, store: str, table: str, rules: tuple[Path, ...], options: ReadOptions) -> None:
    spark, place = session(), Location.of(store)
    if place.exists(spark, table):
        raise InputError(f"{place.table(table)} already exists. Drop it, or choose another --table.")
    with scratch_space(spark, place) as scratch:
        place.write_once(parse(read_frame(scratch, source, options), text, rules=rules), table, "error")
    click.echo(f"Wrote {place.table(table)}.")


execute(job)
