"""The `dq` command, and the one place where errors become messages and exit statuses."""

import atexit
import gc
import pkgutil
import sys
from importlib import import_module

import click

from dq.cli import commands
from dq.cli.display import show_notes_once
from dq.cli.interrupts import interruptible
from dq.errors import DqError, missing_extra

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def build() -> click.Group:
    group = click.Group("dq", help="Profile, parse and deduplicate messy descriptions, on Spark and Delta.")
    for module in pkgutil.iter_modules(commands.__path__):
        for command in import_module(f"{commands.__name__}.{module.name}").COMMANDS:
            group.add_command(command)
    return click.version_option(package_name="dq")(group)


def execute(command: click.Command, arguments: list[str] | None = None) -> None:
    """Run a command and exit with its status."""
    show_notes_once()
    # Importing makes many objects and no garbage. Searching them for cycles, then and at exit, is wasted time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    try:
        with interruptible():
            command.main(arguments, prog_name=command.name, help_option_names=["-h", "--help"])
    except DqError as error:
        click.echo(str(error), err=True)
        sys.exit(error.exit_status)
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in ("pyspark", "py4j"):
            raise
        click.echo(str(missing_extra("spark", error)), err=True)
        sys.exit(1)
    except OSError as error:
        click.echo(f"{error.filename}: {error.strerror}." if error.filename else str(error), err=True)
        sys.exit(1)


def main(arguments: list[str] | None = None) -> None:
    execute(build(), arguments)
