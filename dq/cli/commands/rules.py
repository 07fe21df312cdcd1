"""`dq rules`: help with writing rule packs. None of these needs Java."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from dq.cli.commands.parse import PATH, rules_option, text_option
from dq.cli.reading import read_options
from dq.errors import CheckFailed
from dq.files.options import ReadOptions


@click.group("rules")
def group() -> None:
    """Try, check, list and measure the rules that read descriptions."""


@group.command("try")
@click.argument("descriptions", metavar="TEXT...", nargs=-1, required=True)
@rules_option
def try_(descriptions: tuple[str, ...], rules: tuple[Path, ...]) -> None:
    """Show how each TEXT is read, and by which rule."""
    from dq.parsing.parser import load_parser

    parser = load_parser(rules)
    for description in descriptions:
        reading = parser.explain(description.encode(errors="replace").decode())
        replaced = [f"{step.words} -> {step.attributes['']}" for step in reading.steps if not step.rule]
        facts = {
            "category": f"{reading.result['category'] or 'none'} ({reading.category_reason})",
            "replaced": ", ".join(replaced),
            "rules see": reading.words,
            "base description": reading.result["base_description"],
            "standard text": reading.result["standard_text"],
            "remaining": reading.result["remaining"],
        }
        _show([(name, fact or "") for name, fact in facts.items()], ["description", description])
        found = [
            (name, value, step.words, f"{step.rule} ({parser.rulebook.files[step.rule]})")
            for step in reading.steps
            if step.rule
            for name, value in step.attributes.items() or [("", "")]
        ]
        _show(found, ["attribute", "value", "from", "rule"])


@group.command()
@click.argument("files", metavar="[PACK]...", nargs=-1, type=PATH)
def check(files: tuple[Path, ...]) -> None:
    """Check packs and run their examples. With no PACK, the built-in ones."""
    from dq.parsing.checking import check_packs
    from dq.parsing.examples import failed_examples
    from dq.parsing.parser import load_parser

    parser = load_parser(files)
    if not files:
        check_packs(parser.packs)
    packs = parser.own_packs if files else parser.packs
    if failures := failed_examples(parser, packs):
        raise CheckFailed("\n".join(map(str, failures)))
    click.echo(f"The rules are valid. Examples passed: {sum(len(pack.examples) for _, pack in packs)}.")


@group.command("list")
@rules_option
@click.option("--category", metavar="NAME", help="Only the rules that apply to this category.")
def list_(rules: tuple[Path, ...], category: str | None) -> None:
    """List the rules in the order in which they run."""
    from dq.errors import InputError, did_you_mean
    from dq.parsing.parser import load_parser

    book = load_parser(rules).rulebook
    if category and category.upper() not in book.categories:
        raise InputError(f'There is no category "{category}". {did_you_mean(category, book.categories)}')
    rows = [
        (rule.layer, rule.name + " (inactive)" * (not rule.active), book.files[rule.name], ", ".join(rule.outputs))
        for rule in sorted(book.rules.values(), key=lambda rule: rule.layer)
        if not category or not rule.scope or category.upper() in rule.scope
    ]
    _show(rows, ["layer", "rule", "pack", "attributes"])


@group.command()
@click.argument("source", metavar="INPUT", type=PATH)
@text_option
@rules_option
@click.option("--top", type=click.IntRange(0), default=10, show_default=True, help="Phrases and guesses to show.")
@click.option("--suggest", type=PATH, metavar="FILE", help="Write the likely abbreviations as a pack to edit.")
@read_options
def coverage(
    source: Path, text: str, rules: tuple[Path, ...], top: int, suggest: Path | None, options: ReadOptions
) -> None:
    """Report what the rules read and leave, by category."""
    import pyarrow as pa

    from dq.files.read import read_batches
    from dq.files.write import replacing
    from dq.parsing.abbreviations import as_pack
    from dq.parsing.coverage import measure_coverage
    from dq.parsing.frames import text_column
    from dq.parsing.parser import load_parser

    parser, batches = load_parser(rules), read_batches(source, options)
    column = text_column(text, batches.schema, source)
    report = measure_coverage(pa.chunked_array([batch[column] for batch in batches], pa.string()), parser, top)
    guesses = report.abbreviations.sort_values("short_rows", ascending=False, kind="stable")
    if suggest:
        with replacing(suggest, [source, *rules, *(file for file, _ in parser.own_packs)]) as draft:
            draft.write_text(as_pack(guesses[["short", "word", "short_rows"]].itertuples(index=False)), "utf-8")
    summary = report.categories.assign(words_read=report.categories.words_read.map("{:.0%}".format))
    _show(summary.itertuples(index=False), ["category", "rows", "with attributes", "fully read", "words read"])
    for name in summary.category:
        filled = report.attributes[report.attributes.category == name].head(top)
        left = report.leftovers[report.leftovers.category == name]
        shares = ", ".join(f"{key} {share:.0%}" for key, share in zip(filled.attribute, filled.share, strict=True))
        phrases = ", ".join(f"{phrase} ({rows:,})" for phrase, rows in zip(left.phrase, left.rows, strict=True))
        _show([("filled", shares), ("left over", phrases)], [name, ""])
    _show(guesses.head(top).iloc[:, :4].itertuples(index=False), ["category", "likely short", "for", "rows"])


def _show(rows: Iterable[Sequence[object]], header: Sequence[str]) -> None:
    """Aligned columns. Control characters in a description must not reach the terminal."""
    lines = [["".join(c if c.isprintable() else " " for c in str(cell)) for cell in row] for row in (header, *rows)]
    if len(lines) == 1:
        return
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for number, line in enumerate(lines):
        click.secho("  ".join(map(str.ljust, line, widths)).rstrip(), bold=number == 0)
    click.echo()


COMMANDS = [group]
