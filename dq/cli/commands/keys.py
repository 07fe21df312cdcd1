"""Commands that show and change the key."""

import shlex
from collections.abc import Callable
from typing import Any

import click

from dq.cli.display import progress, show_frame, show_summary
from dq.cli.options import names, output_option, store_argument, with_engine


def key_options(command: Callable[..., Any]) -> Callable[..., Any]:
    command = click.option("--match", metavar="COL,COL", callback=names, help="An automatic key on these columns.")(
        command
    )
    return click.option("--conf", metavar="FILE", help="A configuration whose matching settings are to hold.")(command)


@click.command()
@store_argument
@click.option("--declared", is_flag=True, help="The nearest declared key, as a configuration to edit.")
def key(store: str, declared: bool) -> None:
    """Print the key in force, as YAML."""
    from dq.matching.keys import as_yaml
    from dq.store import journal, keys

    click.echo(as_yaml(keys.stored_key(store, declared)), nl=False)
    for note in journal.warnings(store):
        click.echo(note, err=True)


@click.command("set-key")
@store_argument
@key_options
def set_key(store: str, conf: str | None, match: list[str] | None) -> None:
    """Change the key now, and deduplicate later."""
    from dq.store import keys

    if not conf and not match:
        raise click.UsageError("Give --conf or --match.")
    keys.set_key(store, conf, match=match)
    click.echo(
        f"The store is out of step with its key. See what would change: dq dedupe {shlex.quote(store)} --preview"
    )


@click.command()
@with_engine
@key_options
@click.option("--refit", is_flag=True, help="Calibrate an automatic key afresh.")
@click.option("--preview", is_flag=True, help="Show what would merge and split, and write nothing to the store.")
@output_option
def dedupe(store: Any, output: str | None, **given: Any) -> None:
    """Deduplicate the store again, by its changed key."""
    from dq.store.deduplicating import deduplicate

    if output and not given["preview"]:
        raise click.UsageError("-o is for --preview.")
    with progress() as on_stage:
        summary = deduplicate(store, on_stage=on_stage, **given)
    show_summary(summary, store)
    if summary.moves is not None:
        show_frame(summary.moves, output, nothing="No master would merge or split.")


COMMANDS = [key, set_key, dedupe]
