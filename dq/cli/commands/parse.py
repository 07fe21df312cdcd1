"""`dq parse`."""

from pathlib import Path

import click

from dq.cli.options import engine_option
from dq.cli.reading import read_options
from dq.files.options import ReadOptions

PATH = click.Path(path_type=Path)
text_option = click.option("--text", required=True, metavar="COL", help="The column that holds the descriptions.")
rules_option = click.option(
    "--rules",
    multiple=True,
    type=PATH,
    metavar="FILE",
    help="A YAML pack, or a CSV or Excel list, laid over the built-in packs. May be repeated.",
)


@click.command()
@click.argument("source", metavar="INPUT")
@text_option
@click.option("-o", "--output", required=True, type=PATH, metavar="FILE", help="A .csv, .xlsx, .parquet or .delta.")
@rules_option
@click.option("--model", type=PATH, metavar="FILE", help="A model from `dq label`, for rows that no rule classifies.")
@click.option(
    "--layout",
    "shape",
    type=click.Choice(["columns", "rows", "pairs"]),
    default="columns",
    help="A column for each attribute (default), a row for each, or all in one field.",
)
@click.option("--attributes", default="", metavar="NAME,NAME", help="Only these, in this order.")
@click.option("--value-delimiter", default="^", show_default=True, help="In pairs, between a name and its value.")
@click.option("--pair-delimiter", default="|", show_default=True, help="Between pairs.")
@engine_option
@read_options
def parse(
    source: str,
    text: str,
    output: Path,
    rules: tuple[Path, ...],
    model: Path | None,
    shape: str,
    attributes: str,
    value_delimiter: str,
    pair_delimiter: str,
    engine: str | None,
    options: ReadOptions,
) -> None:
    """Classify descriptions and extract their attributes.

    Local files need no Java. Delta tables, catalog tables and URIs are read on the engine.
    """
    from dq.files.locations import is_delta, is_local
    from dq.files.read import read_batches
    from dq.files.write import check_table_output, write_table
    from dq.parsing.frames import parse_batches
    from dq.parsing.layout import Layout
    from dq.parsing.parser import load_parser

    fallback = None
    if model:
        from dq.labeling.model import load_model

        fallback = load_model(model).classify
    parser = load_parser(rules, fallback)
    chosen = [name.strip().lower() for name in attributes.split(",") if name.strip()]
    layout = Layout(parser, shape, chosen, value_delimiter, pair_delimiter)
    inputs = [Path(file) for file, _ in parser.own_packs] + list(rules) + ([model] if model else [])
    inputs += [Path(source.removeprefix("file:"))]
    check_table_output(output, inputs)
    if is_local(source) and not is_delta(Path(source).expanduser()):
        write_table(parse_batches(read_batches(source, options), text, layout, source), output, inputs)
    else:
        from dq.engine.session import session

        spark = session(engine)
        from dq.parsing.on_spark import parse_table_to_file

        parse_table_to_file(spark, source, options, text, layout, output, inputs)
    click.echo(f"Wrote {output}. `dq rules coverage` shows what was left unread.")


COMMANDS = [parse]
