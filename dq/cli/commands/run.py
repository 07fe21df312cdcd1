"""`dq run`: the main job."""

from typing import Any

import click

from dq.cli.display import progress, show_frame, show_summary
from dq.cli.options import engine_option, map_option, names, output_option
from dq.cli.reading import read_options


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1)
@click.option("--store", metavar="STORE", help="A folder, a URI or catalog.schema.")
@click.option("--conf", metavar="FILE", help="A job's YAML. Options given here override it.")
@click.option("--id", metavar="COL", help="The column that tells a source's rows apart. Derived if there is none.")
@click.option(
    "--match", metavar="COL,COL", callback=names, help="What to match on. All but the id and source by default."
)
@click.option("--source", metavar="COL", help="The column that names each row's source.")
@click.option("--source-name", metavar="NAME", help="The source of every row. The file's name by default.")
@click.option(
    "--one-per-source/--many-per-source", default=None, help="Whether each source lists a thing at most once."
)
@click.option("--authority", metavar="SOURCE", multiple=True, help="A source whose rows are always the parents.")
@click.option("--part-numbers", metavar="SOURCE", multiple=True, help="A source whose ids only a person may merge.")
@click.option("--rules", metavar="FILE", multiple=True, help="A rule pack of your own.")
@click.option("--model", metavar="FILE", help="A labeler's model, for rows that no rule classifies.")
@map_option
@click.option("--preview", is_flag=True, help="Show what is new, changed and dropped, and write nothing to the store.")
@output_option
@click.option("--accept-changes", is_flag=True, help="Take changed rows as updates, however much they changed.")
@click.option("--report", metavar="FILE", help="Also write an HTML report.")
@engine_option
@read_options
def run(inputs: tuple[str, ...], output: str | None, **given: Any) -> None:
    """Find the rows that are the same thing. Creates the store, or adds to it."""
    from dq.errors import InputError
    from dq.files.write import check_table_output
    from dq.job import load_job
    from dq.store.adding import run as run_job

    if output and not given["preview"]:
        raise InputError("-o is for --preview. To get the masters as a file, use `dq export` after the run.")
    if output:
        check_table_output(output, inputs or [each.path for each in load_job(given["conf"]).inputs])
    settings = {name: value for name, value in given.items() if value not in ((), {})}
    with progress() as on_stage:
        summary = run_job(list(inputs), on_stage=on_stage, **settings)
    show_summary(summary, given["store"] or load_job(given["conf"]).store)
    if summary.changes is not None:
        show_frame(summary.changes, output)


COMMANDS = [run]
