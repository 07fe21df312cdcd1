"""`dq label`, which is also installed as `labeler`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from dq.cli.reading import read_options
from dq.files.options import ReadOptions

if TYPE_CHECKING:
    from dq.labeling.session import Session

_PATH = click.Path(path_type=Path)
_moved_input = click.option("--input", "source", type=_PATH, help="The table, if it has moved or there is a newer one.")


@click.group()
def label() -> None:
    """Label texts: you answer a few, and a model does the rest."""


@label.command()
@click.argument("source", metavar="INPUT", type=_PATH)
@click.argument("column")
@click.argument("labels", metavar="LABEL...", nargs=-1, required=True)
@click.option("-xor", "--xor", "exclusive", is_flag=True, help="Each text has exactly one label.")
@click.option(
    "-ri",
    "--retrain_interval",
    "--retrain-interval",
    type=click.IntRange(1),
    default=10,
    show_default=True,
    help="Retrain after this many answers.",
)
@click.option("--checkpoint", type=_PATH, help="Where answers are saved. Default: INPUT_checkpoint.jsonl.")
@read_options
def start(
    source: Path,
    column: str,
    labels: tuple[str, ...],
    exclusive: bool,
    retrain_interval: int,
    checkpoint: Path | None,
    options: ReadOptions,
) -> None:
    """Begin labeling the texts in COLUMN."""
    from dq.labeling.session import Session
    from dq.labeling.terminal import converse

    converse(Session.start(source, column, labels, exclusive, retrain_interval, checkpoint, options))


@label.command()
@click.argument("checkpoint", type=_PATH)
@_moved_input
def resume(checkpoint: Path, source: Path | None) -> None:
    """Go on from a checkpoint."""
    from dq.labeling.terminal import converse

    converse(_resumed(checkpoint, source))


@label.command()
@click.argument("checkpoint", type=_PATH)
@click.option("-o", "--output", type=_PATH, help="The labeled table. Default: INPUT_labeled.csv.")
@click.option("--model", type=_PATH, help="The model. Default: INPUT_model.npz.")
@_moved_input
def export(checkpoint: Path, output: Path | None, model: Path | None, source: Path | None) -> None:
    """Label the rest and save the table and model, without the menu."""
    session = _resumed(checkpoint, source)
    table_path = session.save_table(True, output)
    click.echo(f"Saved {table_path} and {session.save_model(model, keep=table_path)}.")


@label.command()
@click.argument("model", type=_PATH)
@click.argument("source", metavar="INPUT", type=_PATH)
@click.argument("column")
@click.option("-o", "--output", type=_PATH, required=True, help="The labeled table.")
@read_options
def apply(model: Path, source: Path, column: str, output: Path, options: ReadOptions) -> None:
    """Label another table with a saved model."""
    from dq.files.read import read_batches
    from dq.files.write import write_table
    from dq.labeling.model import load_model
    from dq.labeling.tables import label_batches

    write_table(
        label_batches(read_batches(source, options), column, load_model(model), source), output, [source, model]
    )
    click.echo(f"Saved {output}.")


def _resumed(checkpoint: Path, source: Path | None) -> "Session":
    from dq.labeling.session import Session

    session = Session.resume(checkpoint, source)
    for line in session.damaged_lines:
        click.echo(f"{checkpoint}, line {line}, is cut short or damaged, and is left out.", err=True)
    return session


COMMANDS = [label]


def main(arguments: list[str] | None = None) -> None:
    from dq.cli.main import execute

    execute(click.Group("labeler", label.commands, help=label.help), arguments)
