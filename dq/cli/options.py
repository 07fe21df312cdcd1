"""Options that several commands share."""

import click

from dq.engine.session import ENGINES

engine_option = click.option(
    "--engine",
    type=click.Choice(ENGINES),
    help="The local engine (or set DQ_ENGINE). Sail is faster and needs no Java, but other users of this machine "
    "could reach its port.",
)
store_argument = click.argument("store", metavar="STORE")
