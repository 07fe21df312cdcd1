"""`dq profile`: what a table holds, on the terminal and as an HTML report."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from dq.cli.options import engine_option
from dq.cli.reading import read_options
from dq.files.options import ReadOptions

if TYPE_CHECKING:
    from dq.profiling.summary import ColumnSummary, Summary


@click.command("profile")
@click.argument("location", metavar="INPUT")
@click.option("-o", "--output", type=Path, help="Write an HTML report, in which each figure shows example rows.")
@click.option("--column", "columns", multiple=True, metavar="COL", help="Profile only this column. Repeatable.")
@click.option("--text", metavar="COL", help="The description column, to count rows by category.")
@click.option("--category", metavar="NAME", help="Profile only rows of this category, such as SCREW. Needs --text.")
@click.option("--rules", multiple=True, type=Path, metavar="FILE", help="A rule pack of your own, for categories.")
@click.option("--words", type=int, default=3, metavar="N", help="The most words in a phrase (3).")
@click.option("--delimiters", default=",", metavar="CHARS", help="What ends a word, besides white space (a comma).")
@click.option("--top", type=click.IntRange(1, 200), default=12, metavar="N", help="Bars in each chart (12).")
@read_options
@engine_option
def profile_command(
    location: str,
    output: Path | None,
    columns: tuple[str, ...],
    text: str | None,
    category: str | None,
    rules: tuple[Path, ...],
    words: int,
    delimiters: str,
    top: int,
    options: ReadOptions,
    engine: str | None,
) -> None:
    """Show a table's quick stats, extremes, character patterns and commonest phrases."""
    from dq.engine.session import session

    _check_before_starting(location, output, [*columns, *([text] if text else [])], rules, options)
    spark = session(engine)

    from dq.engine.reading import name_of, read_frame
    from dq.engine.scratch import scratch_space
    from dq.pages.render import write_page
    from dq.profiling.profile import profile
    from dq.profiling.report import report_html
    from dq.profiling.summary import summarize

    name = name_of(location)
    with scratch_space(spark) as scratch:
        rows = read_frame(scratch, location, options)
        found = profile(
            rows, columns, text=text, category=category, rules=rules, words=words, delimiters=delimiters, place=name
        )
        summary = summarize(found.saved(scratch), top, with_examples=output is not None)
    title = f"{name} ({category.upper()})" if category else name
    _print_summary(summary, title)
    if output:
        write_page(report_html(summary, title), output, [location, *rules])
        click.echo(f"Wrote {output}.")


def _check_before_starting(
    location: str, output: Path | None, columns: list[str], rules: tuple[Path, ...], options: ReadOptions
) -> None:
    """A slip in a name should not cost the wait for Spark."""
    from dq.errors import InputError
    from dq.files.columns import find_column
    from dq.files.read import is_local, read_batches
    from dq.files.replacing import check_output

    if output:
        check_output(output, [location, *rules])
        if output.suffix.lower() not in (".html", ".htm"):
            raise InputError(f"The report is a web page, so {output} should end in .html.")
    if is_local(location):
        names = read_batches(location, options).schema.names
        for column in columns:
            find_column(column, names, location)


def _print_summary(summary: "Summary", title: str) -> None:
    from dq.cli.terminal import print_table
    from dq.profiling.report import shortened

    def stats(column: "ColumnSummary") -> list[object]:
        found = column.stats
        lengths = f"{found['min_length']}-{found['max_length']}" if found["filled"] else ""
        counts = [found[name] for name in ("filled", "empty", "distinct", "duplicated")]
        return [column.name, *counts, lengths, *(shortened(found[end] or "", 24) for end in ("min", "max"))]

    def commonest(column: "ColumnSummary", figure: str, words: int, most: int) -> str:
        return ", ".join(f"{shortened(key, 30)} ({rows:,})" for key, rows in column.top.get((figure, words), [])[:most])

    if not summary.rows:
        click.echo(f"{title} has no rows.")
        return
    headers = ["Column", "Filled", "Empty", "Distinct", "Duplicated", "Length", "Min", "Max"]
    print_table(headers, map(stats, summary.columns), f"{title}: {summary.rows:,} rows")
    kinds = [("values", "value", 0, 3), ("patterns", "pattern", 0, 3), ("words", "phrase", 1, 8)]
    kinds += [(f"{words} words", "phrase", words, 4) for words in range(2, summary.words + 1)]
    lines = [(column.name, kind[0], commonest(column, *kind[1:])) for column in summary.columns for kind in kinds]
    if summary.categories:
        lines.append(("Category", "values", commonest(summary.categories, "value", 0, 20)))
    print_table(["Column", "Commonest", "With their rows"], [line for line in lines if line[2]])


COMMANDS = [profile_command]
