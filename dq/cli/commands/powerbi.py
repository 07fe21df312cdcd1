"""`dq powerbi`: list a published report's visuals, and save their rows."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from dq.errors import DqError, InputError

if TYPE_CHECKING:
    from dq.powerbi.report import Report
    from dq.powerbi.visuals import Visual


@click.command()
@click.argument("sources", metavar="URL | REPLY.json...", nargs=-1, required=True)
@click.option(
    "--visual", "wanted", multiple=True, metavar="N", help="A visual to save, by number or title. Repeatable."
)
@click.option("--all", "everything", is_flag=True, help="Save every visual.")
@click.option("-o", "--output", type=Path, help="The file for one table, or the folder for several.")
@click.option("--format", "ending", type=click.Choice(["csv", "parquet", "delta", "xlsx"]), default="csv",
              help="Of the files in a folder.")  # fmt: skip
@click.option("--unfiltered", is_flag=True, help="Leave out the filters of the report, the page and the visual.")
@click.option("--timeout", type=click.FloatRange(0, min_open=True), default=60, help="Seconds for each call (60).")
@click.option("--partial", is_flag=True, help="Decode saved replies even if pages are missing.")
@click.option("--encoding", default="utf-8", metavar="NAME", help="Of saved replies.")
def powerbi(
    sources: tuple[str, ...],
    wanted: tuple[str, ...],
    everything: bool,
    output: Path | None,
    ending: str,
    unfiltered: bool,
    timeout: float,
    partial: bool,
    encoding: str,
) -> None:
    """List or save the tables of a published Power BI report, or decode saved replies."""
    if not any(re.match(r"\s*(\w+://|app\.powerbi)", source) for source in sources):
        _decode(sources, output, partial, encoding)
        return
    if len(sources) > 1:
        raise InputError("Give one link at a time, and put it in quotes.")
    if bool(wanted or everything) != bool(output):
        raise InputError(
            "To save, name what with --visual or --all, and where with -o. With neither, dq lists visuals."
        )
    from dq.powerbi.report import open_report

    with open_report(sources[0], timeout) as report:
        if not report.visuals:
            raise InputError("The report has no visual with data behind it.")
        if output is None:
            _list(report.visuals)
        elif len(wanted) == 1 and not everything and output.suffix:
            _save(report, report.visual(wanted[0]), output, unfiltered)
        else:
            visuals = report.visuals if everything else [report.visual(one) for one in wanted]
            _save_several(report, visuals, output, ending, unfiltered)


def _decode(replies: tuple[str, ...], output: Path | None, partial: bool, encoding: str) -> None:
    from dq.files.options import ReadOptions
    from dq.files.write import check_table_output, write_table
    from dq.powerbi.saved import decode_saved

    if output is None:
        raise InputError("Name the file to write with -o, such as -o rows.csv.")
    typed = _keeps_types(check_table_output(output, replies))
    table = decode_saved(replies, typed=typed, partial=partial, encoding=ReadOptions(encoding).encoding)
    write_table(table, output, replies)
    click.echo(f"Wrote {len(table):,} rows to {output}.")


def _list(visuals: "list[Visual]") -> None:
    from dq.cli.terminal import print_table

    rows = [(one.number, one.page, one.title, one.kind, ", ".join(one.columns)) for one in visuals]
    print_table(["Visual", "Page", "Title", "Kind", "Columns"], rows)


def _save(report: "Report", visual: "Visual", path: Path, unfiltered: bool) -> None:
    from dq.files.write import check_table_output, write_table

    table = report.table(visual, filtered=not unfiltered, typed=_keeps_types(check_table_output(path)))
    write_table(table, path)
    click.echo(f"Wrote {len(table):,} rows to {path}.")


def _save_several(report: "Report", visuals: "list[Visual]", folder: Path, ending: str, unfiltered: bool) -> None:
    """One visual's failed query does not cost the others."""
    from dq.powerbi.decoding import BadReply

    if folder.is_file() or folder.suffix.lower() in (".csv", ".parquet", ".delta", ".xlsx"):
        raise InputError(f"Several visuals need a folder, not {folder}. Choose their format with --format.")
    folder.mkdir(parents=True, exist_ok=True)
    failures = []
    for visual in visuals:
        words = re.findall(r"[^\W_]+", f"{visual.page} {visual.title or visual.kind}".lower())
        name = "-".join([f"{visual.number:02}", *words])[:60]
        try:
            _save(report, visual, folder / f"{name}.{ending}", unfiltered)
        except BadReply as error:
            failures.append(f"Visual {visual.number} was not saved. {error}")
    if failures:
        raise DqError("\n".join(failures))


def _keeps_types(ending: str) -> bool:
    return ending not in ("csv", "tsv")


COMMANDS = [powerbi]
