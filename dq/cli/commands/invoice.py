"""`dq invoice` and `dq invoices`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from dq.cli.options import engine_option
from dq.cli.reading import read_options
from dq.errors import CheckFailed, InputError
from dq.files.options import ReadOptions


def _references(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in (
        click.option(
            "--tolerance",
            type=click.FloatRange(0, 100),
            metavar="PERCENT",
            help="How far the totals may differ. Default: 0.",
        ),
        click.option("--layout", default="swedish", metavar="FILE", help="A YAML file, british, or swedish (default)."),
        click.option("--contracts", required=True, metavar="FILE", help="Columns customer_no, contract_no, name."),
        click.option(
            "--products", required=True, metavar="FILE", help="Columns article_no, producer_article_no, name."
        ),
    ):
        command = option(command)
    return command


@click.command()
@click.argument("file")
@_references
@click.option("-o", "--output", required=True, metavar="FILE", help="The lines: .csv, .xlsx, .parquet...")
@click.option("--review", metavar="FILE", help="The workbook of what needs a person. Default: OUTPUT.review.xlsx.")
@click.option("--corrections", multiple=True, metavar="FILE", help="An edited review workbook. Repeat, oldest first.")
@click.option("--issues", metavar="FILE", help="Also write what was found about pages, headers and sums.")
@read_options
def invoice(
    file: str,
    products: str,
    contracts: str,
    layout: str,
    tolerance: float | None,
    output: str,
    review: str | None,
    corrections: tuple[str, ...],
    issues: str | None,
    options: ReadOptions,
) -> None:
    """Check and repair one invoice: a scan, a PDF or an OCR workbook. Exits with 3 if its totals disagree."""
    from dq.files.write import check_table_output, write_table
    from dq.invoices.repair import repair_invoice
    from dq.invoices.review import needs_a_person, review_path, write_review
    from dq.invoices.summary import summarize

    inputs = [file, products, contracts, layout, *corrections]
    outputs = [path for path in (output, issues, review) if path]
    kinds = [check_table_output(path, inputs) for path in outputs]
    if review and kinds[-1] != "xlsx":
        raise InputError(f"--review {review} must end in .xlsx.")
    if len({Path(path).resolve() for path in outputs}) < len(outputs):
        raise InputError("--output, --issues and --review must name different files.")
    checked = repair_invoice(
        file, products, contracts, layout=layout, corrections=corrections, tolerance_pct=tolerance, options=options
    )
    write_table(checked.line_table(), output, inputs)
    if issues:
        write_table(checked.issue_table(), issues, inputs)
    click.echo(summarize(checked))
    if review or needs_a_person(checked):
        workbook = review or review_path(output, inputs)
        write_review(checked, workbook, inputs)
        click.echo(f"To check by hand: {workbook}. Edit it, then run again with --corrections.")
    if not checked.totals_agree:
        raise CheckFailed(f"{output} was written, but its lines do not agree with the invoice's total.")


@click.command()
@click.argument("folder")
@_references
@click.option("--store", required=True, metavar="STORE", help="A folder, a URI or a catalog.schema.")
@click.option("--corrections", multiple=True, metavar="FILE", help="An edited review workbook. Repeat, oldest first.")
@engine_option
@read_options
def invoices(
    folder: str,
    products: str,
    contracts: str,
    layout: str,
    tolerance: float | None,
    store: str,
    corrections: tuple[str, ...],
    engine: str | None,
    options: ReadOptions,
) -> None:
    """Load a folder of invoices into Delta tables, on Spark. Exits with 3 if one is refused or its totals disagree."""
    from dq.engine.session import session
    from dq.invoices.summary import summarize_folder

    spark = session(engine)
    # Only now, for `session` says what to install if pyspark is missing.
    from dq.invoices.loading import folder_address, load_invoices

    ledger = load_invoices(
        spark,
        folder,
        products,
        contracts,
        store,
        layout=layout,
        corrections=corrections,
        tolerance_pct=tolerance,
        options=options,
    )
    documents = ledger.documents.where(ledger.documents["folder"] == folder_address(folder)).orderBy("document")
    summary, failed = summarize_folder([row.asDict() for row in documents.collect()])
    click.echo(summary)
    if failed:
        raise CheckFailed(
            f"{store} was written, but {failed:,} of the documents failed. Its table invoice_issues says why."
        )


COMMANDS = [invoice, invoices]
