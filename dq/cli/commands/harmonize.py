"""`dq harmonize` and `dq stop_words`, which are also the two commands of `harmonizer`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from dq.cli.options import engine_option
from dq.cli.reading import read_options
from dq.errors import InputError
from dq.files.options import ReadOptions

if TYPE_CHECKING:
    import pyarrow as pa

PATH = click.Path(path_type=Path)
STOP_WORDS = Path("stop_words.csv")


@click.command()
@click.argument("source", metavar="INPUT")
@click.argument("column")
@click.option("-t", "--threshold", default=0.85, show_default=True, help="From 0 to 1. Higher is stricter.")
@click.option(
    "-sw",
    "--stop_words",
    "--stop-words",
    "stop_words",
    type=PATH,
    metavar="FILE",
    help="Words to ignore. Default: stop_words.csv if it is here, or else common legal forms.",
)
@click.option("-o", "--output_csv", "--output", "output", type=PATH, help="Default: <input>_harmonized.csv.")
@click.option(
    "--method",
    type=click.Choice(["words", "previous"]),
    default="words",
    help="Compare similar names word by word (default), or sort and compare each row with the previous.",
)
@click.option("--roll-up", is_flag=True, help='Put divisions such as "ACME / REAL ESTATE" with their parent.')
@engine_option
@read_options
def harmonize(
    source: str,
    column: str,
    threshold: float,
    stop_words: Path | None,
    output: Path | None,
    method: str,
    roll_up: bool,
    engine: str | None,
    options: ReadOptions,
) -> None:
    """Give the spellings of one name one id and one standard form.

    Local files need no Java.
    """
    from dq.files.write import check_table_output, write_table
    from dq.harmonizing import frames
    from dq.harmonizing.stop_words import read_stop_words
    from dq.parsing.frames import text_column

    stop_words = stop_words or (STOP_WORDS if STOP_WORDS.exists() else None)
    output = output or _default_output(source)
    inputs = [Path(source.removeprefix("file:")), *([stop_words] if stop_words else [])]
    check_table_output(output, inputs)
    ignored = read_stop_words(stop_words) if stop_words else None
    table = _read(source, options, engine)
    column = text_column(column, table.schema, source)
    table = frames.harmonize(table, column, threshold, ignored, method=method, roll_up=roll_up)
    write_table(table, output, inputs)
    groups = len(table[f"{column}_harmonizer_id"].unique())
    ignoring = f"the words in {stop_words}" if stop_words else "legal forms"
    click.echo(f"Wrote {output}: {len(table):,} rows in {groups:,} groups, ignoring {ignoring}.")


@click.command("stop_words")
@click.argument("source", metavar="INPUT")
@click.argument("column")
@click.option("-n", "--top_n", "--top", "most", type=click.IntRange(1), default=200, help="How many words to list.")
@click.option("-o", "--output_csv", "--output", "output", type=PATH, default=STOP_WORDS, show_default=True)
@click.option("--suggest", is_flag=True, help="Keep the suggested words without asking.")
@engine_option
@read_options
def stop_words(
    source: str, column: str, most: int, output: Path, suggest: bool, engine: str | None, options: ReadOptions
) -> None:
    """Pick the words that `harmonize` should ignore, from the commonest in a column."""
    from dq.files.write import check_table_output, write_table
    from dq.harmonizing.stop_words import COLUMN, commonest_words
    from dq.parsing.frames import text_column

    inputs = [Path(source.removeprefix("file:"))]
    check_table_output(output, inputs)
    table = _read(source, options, engine)
    words = commonest_words(table[text_column(column, table.schema, source)], most)
    kept = words.filter(words["suggested"]) if suggest or not len(words) else _picked(words)
    write_table(kept.select(["word"]).rename_columns([COLUMN]), output, inputs)
    click.echo(f"Wrote {output}: {', '.join(kept['word'].to_pylist()) or 'no words'}.")


def _picked(words: "pa.Table") -> "pa.Table":
    from dq.harmonizing.stop_words import chosen_indices

    for index, line in enumerate(words.to_pylist()):
        click.echo(f"{index:>4} {'*' if line['suggested'] else ' '} {line['word']:<24} {line['count']:>9,}")
    while True:
        try:
            answer = click.prompt("Indices to keep, such as 0,2,5-7 (Enter for those with *)", "", show_default=False)
            chosen = chosen_indices(answer, len(words))
        except InputError as error:
            click.echo(str(error), err=True)
        except click.Abort:
            raise InputError("No stop words were chosen. To take the suggested ones, add --suggest.") from None
        else:
            return words.take(chosen) if chosen else words.filter(words["suggested"])


def _default_output(source: str) -> Path:
    from dq.files.locations import is_local

    if not is_local(source) or re.search(r"[*?]", source):
        raise InputError("Name the output with -o, since the input is not one local file.")
    path = Path(source.removeprefix("file:")).expanduser()
    path = path if path.name not in ("", "..") else path.resolve()
    return path.with_name(f"{Path(path.name.removesuffix('.gz')).stem}_harmonized.csv")


def _read(source: str, options: ReadOptions, engine: str | None) -> "pa.Table":
    from dq.files.locations import is_local
    from dq.files.read import read_table
    from dq.files.text import as_text

    if is_local(source):
        return read_table(source, options)
    from dq.engine.session import session

    spark = session(engine)
    from dq.engine.reading import read_input

    with read_input(spark, source, options) as frame:
        return as_text(frame.toArrow())


def main() -> None:
    from dq.cli.main import execute

    execute(click.Group("harmonizer", COMMANDS, help="Standardize a column of names."))


COMMANDS = [harmonize, stop_words]
