"""Commands that explain, measure and teach a store's key. None starts an engine on a local store."""

import json
import shlex
from collections.abc import Iterable

import click

from dq.cli.display import show_frame
from dq.cli.options import output_option, store_argument
from dq.cli.reading import read_options
from dq.cli.terminal import inert, print_table
from dq.files.options import ReadOptions

_MOST_CHANGES = 12


@click.command()
@store_argument
@click.argument("record_id", metavar="ID")
@click.argument("other_id", metavar="OTHER_ID")
@click.option("--source", metavar="NAME", help="The source of ID. Needed only if several sources have that id.")
@click.option("--other-source", metavar="NAME", help="The source of OTHER_ID.")
def explain(store: str, record_id: str, other_id: str, source: str | None, other_source: str | None) -> None:
    """Say why two rows do or do not share a master."""
    from dq.evaluation import explaining

    found = explaining.explain(store, record_id, other_id, source, other_source)
    print_table(["field", *found.rows, "similarity", "contribution", "veto"], found.fields.itertuples(index=False))
    one, other = found.master_ids
    masters = f"Same master, {one}." if found.same_master else f"Different masters, {one} and {other}."
    scores = "Would score" if found.compared is False else "Score"
    click.echo(f"\n{scores} {found.score:g}. A match needs {found.threshold:g}, and review {found.review_floor:g}.")
    click.echo(inert(f"{masters} {found.wording}"))
    if found.queued:
        click.echo("The question waits in the review queue.")
    _show_notes(found.notes)


@click.command()
@store_argument
@click.argument("pairs", metavar="[PAIRS_FILE]...", nargs=-1)
@click.option("--validation", metavar="FILE", help="Labelled pairs that only place the threshold.")
@click.option("--preview", is_flag=True, help="Show what would be learned, and write nothing to the store.")
@read_options
def learn(store: str, pairs: tuple[str, ...], validation: str | None, preview: bool, options: ReadOptions) -> None:
    """Fit the key to labelled pairs, or else to the store's review decisions.

    A file has the columns left_id, right_id and label (1 or 0), and sources if ids repeat.
    """
    from dq.evaluation import learning

    learned = learning.learn(store, pairs or None, validation=validation, preview=preview, options=options)
    show_frame(learned.accuracy.round(3))
    click.echo("These pairs shaped the key. Measure it on others, with dq evaluate.\n")
    show_frame(learned.changes.head(_MOST_CHANGES), nothing="The key fits the labels as it is.")
    if len(learned.changes) > _MOST_CHANGES:
        click.echo(f"...and {len(learned.changes) - _MOST_CHANGES:,} more settings.")
    click.echo(f"\nAmong the stored rows, pairs newly accepted: {learned.gained:,}; no longer: {learned.lost:,}.")
    _show_notes(learned.notes)
    click.echo(
        "Preview: nothing was written."
        if preview
        else f"The new key waits. See what would change: dq dedupe {shlex.quote(store)} --preview"
    )


@click.command()
@store_argument
@click.option("-n", "--count", default=50, show_default=True, help="How many pairs.")
@click.option("--labelled", metavar="FILE", multiple=True, help="Pairs answered already, not to be asked again.")
@output_option
@read_options
def suggest(store: str, count: int, labelled: tuple[str, ...], output: str | None, options: ReadOptions) -> None:
    """Choose the pairs most worth labelling next."""
    from dq.evaluation import suggesting
    from dq.files.write import check_table_output

    if output:
        check_table_output(output, [store, *labelled])
        suggesting.refuse_to_lose_answers(output)
    pairs = suggesting.suggest(store, count, labelled=labelled, options=options)
    if pairs.empty:
        click.echo("No pair is left whose label could change the key.")
        return
    show_frame(pairs, output)
    if output:
        command = shlex.join(["dq", "learn", store, *labelled, output])
        click.echo(f"Under label, write 1 for the same thing and 0 for different things. Then: {command}")


@click.command()
@store_argument
@click.argument("truth", metavar="[TRUTH]", required=False)
@click.option("--pairs", metavar="FILE", help="Labelled test pairs, as for dq learn.")
@click.option("-o", "--output", metavar="FILE", help="Write an .html chart of accuracy and queue size by threshold.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one line of JSON.")
@read_options
def evaluate(
    store: str, truth: str | None, pairs: str | None, output: str | None, as_json: bool, options: ReadOptions
) -> None:
    """Measure a store against the truth.

    TRUTH has the columns id and entity, and source if ids repeat. Rows of one entity are the same thing.
    """
    from dq.evaluation import evaluating
    from dq.files.replacing import check_output

    if output:
        check_output(output, [store, truth, pairs])
        if not output.lower().endswith((".html", ".htm")):
            raise click.UsageError(f"The chart is a web page. End the name {output} in .html.")
    found = evaluating.evaluate(store, truth, pairs=pairs, curve=bool(output), options=options)
    if as_json:
        click.echo(json.dumps({name: value if value == value else None for name, value in found.figures.items()}))
    else:
        _show_figures(found.figures, found.across_sources)
    _show_notes(found.notes)
    if output:
        found.save(output)
        click.echo(f"Wrote {output}.", err=as_json)


def _show_figures(figures: dict[str, float], across_sources: bool) -> None:
    measures = {
        "Pairwise": "",
        "B-cubed": "b_cubed_",
        "Labelled pairs, by the key": "pairs_",
        "Labelled pairs, by the masters": "pairs_by_masters_",
    }
    lines = [
        [name, *(f"{figures[prefix + measure]:.3f}" for measure in ("precision", "recall", "f1"))]
        for name, prefix in measures.items()
        if f"{prefix}f1" in figures
    ]
    print_table(["", "precision", "recall", "F1"], lines)
    if "true_pairs" not in figures:
        return
    across = " across sources" if across_sources else ""
    worth = "no match is missed"
    if figures["missed_pairs"]:
        worth = "right answers would regain {queue_worth:.1%} of {missed_pairs:,} missed pairs"
        worth += " that one-per-source allows" * across_sources + ", for an F1 of {f1_after_review:.3f}"
    for line in (
        "\nTruth     {rows_in_truth:,} rows, {true_pairs:,} true pairs" + across,
        "Blocking  {blocking_recall:.1%} of the true pairs compared, at {pairs_a_row:.1f} pairs a row",
        "Queue     {queued:.1%} of the rows; " + worth,
    ):
        click.echo(line.format(**figures))


def _show_notes(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(inert(note), err=True)


COMMANDS = [explain, learn, suggest, evaluate]
