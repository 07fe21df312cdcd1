"""`dq init` and `dq jars`: what a new project, and a job under spark-submit, start from."""

import shlex
from pathlib import Path

import click


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
def init(folder: Path) -> None:
    """Start a project: a commented configuration, and two small files to try it on."""
    from dq.project import CONFIGURATION, start_project

    for file in start_project(folder):
        click.echo(f"Wrote {file}.")
    click.echo(f"Next: cd {shlex.quote(str(folder))} && dq run --conf {CONFIGURATION}")


@click.command()
@click.option("--settings", is_flag=True, help="Lines for spark-defaults.conf, which also switch Delta on.")
def jars(settings: bool) -> None:
    """Print the paths of Delta's JARs, for spark-submit's --jars. They are fetched once."""
    from dq.engine.jars import delta_jars

    paths = ",".join(jar.as_uri() for jar in delta_jars())
    if not settings:
        click.echo(paths)
        return
    from dq.engine.local_spark import DELTA

    for name, value in ({"spark.jars": paths} | DELTA).items():
        click.echo(f"{name} {value}")


COMMANDS = [init, jars]
