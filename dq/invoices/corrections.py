"""Taking a person's corrections back in. They replace what OCR read, and are then checked like anything else."""

from dataclasses import dataclass, replace
from pathlib import Path

from dq.errors import InputError
from dq.files.columns import find_column
from dq.files.options import ReadOptions
from dq.files.read import read_table
from dq.invoices.amounts import CENTS, parse_amount
from dq.invoices.layout import Layout
from dq.invoices.rows import Kind, Row
from dq.invoices.sections import Placed, Section

VALUES = ("customer_no", "contract_no", "article_no", "quantity", "unit_discount", "row_total")
TOTAL_KEY = "total"
_PAIR, _AMOUNTS = VALUES[:2], VALUES[3:]
_VERDICTS = ("", "ok", "drop")


@dataclass(frozen=True)
class Correction:
    key: str
    verdict: str
    values: dict[str, str]
    proposed: dict[str, str]  # what dq wrote in the same cells; empty on a row that the person added
    document: str


@dataclass(frozen=True)
class Corrections:
    place: str
    rows: list[Correction]

    @property
    def documents(self) -> set[str]:
        return {row.document for row in self.rows if row.document}


def read_corrections(path: str | Path, options: ReadOptions) -> Corrections:
    table = read_table(path, ReadOptions(options.encoding))
    names = ("source_row", "verdict", "proposed", "document", *VALUES)
    columns = [table[find_column(name, table.column_names, path)].to_pylist() for name in names]
    rows = []
    for cells in zip(*columns, strict=True):
        key, verdict, proposed, document, *values = ((cell or "").strip() for cell in cells)
        if verdict.lower() not in _VERDICTS:
            raise InputError(f'{path} has the verdict "{verdict}" for source_row {key}. Write ok or drop, or nothing.')
        before = dict(zip(VALUES, proposed.split("|"), strict=False)) if proposed else {}
        rows.append(Correction(key.lower(), verdict.lower(), dict(zip(VALUES, values, strict=True)), before, document))
    return Corrections(str(path), rows)


def apply_corrections(
    corrections: Corrections, fingerprint: str, sections: list[Section], total: Row | None, layout: Layout
) -> Row | None:
    """Change `sections` in place, and return the total's row."""
    if corrections.documents - {fingerprint}:
        raise InputError(f"{corrections.place} was written for another document, or for another scan of this one.")
    editor = _Editor(sections, layout, corrections.place)
    seen: set[str] = set()
    # Rows that dq wrote come first, so that a line may be added after one that is dropped.
    for row in sorted(corrections.rows, key=lambda row: not row.proposed):
        if row.key == TOTAL_KEY:
            total = editor.corrected_sum(total or Row(0, (), kind=Kind.TOTAL), row) if editor.touches(row) else total
        elif row.key in seen or not row.proposed:
            editor.add(row)
        else:
            editor.correct(row)
        seen.add(row.key)
    editor.finish()
    return total


class _Editor:
    def __init__(self, sections: list[Section], layout: Layout, place: str) -> None:
        self._sections, self._layout, self._place = sections, layout, place
        self._homes = {
            placed.row.key: (section, placed)
            for section in sections
            for placed in [*section.lines, section.header, section.subtotal]
            if placed
        }
        self._replacements: dict[str, Placed | None] = {}
        self._pairs: dict[int, dict[str, str]] = {}

    def touches(self, correction: Correction) -> bool:
        return bool(correction.verdict or self._changed(correction))

    def correct(self, correction: Correction) -> None:
        section, placed = self._find(correction)
        if not self.touches(correction):
            return
        if correction.verdict == "drop":
            self._replacements[correction.key] = None
        elif placed.row.kind is Kind.SUBTOTAL:
            self._replacements[correction.key] = replace(placed, row=self.corrected_sum(placed.row, correction))
        else:
            self._replacements[correction.key] = replace(placed, row=self._corrected_line(placed.row, correction))
            self._correct_header(section, placed, correction)

    def add(self, correction: Correction) -> None:
        section, after = self._find(correction)
        added = 1 + max(line.row.added for line in [after, *section.lines] if line.row.number == after.row.number)
        row = Row(after.row.number, (), kind=Kind.LINE, added=added)
        line = Placed(self._corrected_line(row, replace(correction, proposed={})), after.page)
        before = [place for place, other in enumerate(section.lines, 1) if other.row.number == row.number]
        section.lines.insert(max(before, default=0 if after.row.kind is Kind.HEADER else len(section.lines)), line)
        if correction.proposed or any(correction.values[name] for name in _PAIR):
            self._correct_header(section, after, correction)

    def finish(self) -> None:
        for section in self._sections:
            lines = (self._replacements.get(line.row.key, line) for line in section.lines)
            section.lines = [line for line in lines if line]
            if section.subtotal:
                section.subtotal = self._replacements.get(section.subtotal.row.key, section.subtotal)

    def corrected_sum(self, row: Row, correction: Correction) -> Row:
        return replace(row, fields=self._amounts(correction, ("row_total",)), typed=frozenset({"row_total"}))

    def _corrected_line(self, row: Row, correction: Correction) -> Row:
        confirmed = correction.verdict == "ok"
        changed = set(VALUES) if confirmed or not correction.proposed else self._changed(correction)
        fields = {}
        if changed.intersection(_AMOUNTS):
            fields = self._amounts(correction, _AMOUNTS)
            fields["unit_discount_again"] = fields["unit_discount"]
        if "article_no" in changed:
            fields["article_no"] = self._required(correction, "article_no")
        typed = row.typed.union(fields)
        return replace(row, fields=row.fields | fields, typed=typed, confirmed=confirmed)

    def _correct_header(self, section: Section, line: Placed, correction: Correction) -> None:
        """A section has one customer and contract, so what is said of them on one line holds for all its lines."""
        changed = self._changed(correction).intersection(_PAIR)
        if not changed and (correction.verdict != "ok" or not correction.proposed):
            return
        pair = {name: self._required(correction, name) for name in _PAIR}
        if self._pairs.setdefault(id(section), pair) != pair:
            raise InputError(
                f"{self._place} gives source_row {correction.key} another customer or contract than a line above it "
                "in the same section. Give the same on each line that you change or mark ok."
            )
        header = section.header or replace(line, row=Row(line.row.number, (), kind=Kind.HEADER))
        confirmed = header.row.confirmed or correction.verdict == "ok"
        row = replace(header.row, fields=header.row.fields | pair, typed=frozenset(pair), confirmed=confirmed)
        section.header = replace(header, row=row)

    def _find(self, correction: Correction) -> tuple[Section, Placed]:
        if correction.key not in self._homes:
            cure = "Give an added line the source_row of the line above it, and earlier workbooks first."
            raise InputError(f'{self._place} names source_row "{correction.key}", which is no line here. {cure}')
        return self._homes[correction.key]

    def _changed(self, correction: Correction) -> set[str]:
        def meaning(name: str, text: str) -> object:
            value = self._parse(name, text) if name in _AMOUNTS else None
            return text.lstrip("0") if value is None else value

        before = correction.proposed
        return {
            name for name in VALUES if meaning(name, correction.values[name]) != meaning(name, before.get(name, ""))
        }

    def _parse(self, name: str, text: str) -> int | None:
        numbers = self._layout.numbers
        return parse_amount(text, numbers, numbers.quantity_decimals if name == "quantity" else CENTS)

    def _amounts(self, correction: Correction, names: tuple[str, ...]) -> dict[str, str]:
        for name in names:
            if self._parse(name, text := self._required(correction, name)) is None:
                raise InputError(
                    f'{self._place} has "{text}" as {name} for source_row {correction.key}, which is not such a number.'
                )
        return {name: correction.values[name] for name in names}

    def _required(self, correction: Correction, name: str) -> str:
        if not correction.values[name]:
            raise InputError(f"{self._place} has no {name} for source_row {correction.key}. Fill it in.")
        return correction.values[name]
