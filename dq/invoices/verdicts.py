"""Turning what the checks found into a line's values, and into words: what was changed, and why."""

from decimal import Decimal

from dq.invoices.amounts import Figure, to_decimal
from dq.invoices.arithmetic import Printing
from dq.invoices.confusions import as_digits
from dq.invoices.fields import without_prefix
from dq.invoices.findings import Finding, Status
from dq.invoices.reconciling import SettledLine, SettledSection
from dq.invoices.registers import Lookup
from dq.invoices.rows import Row
from dq.invoices.sections import Section
from dq.invoices.tables import References

_AMOUNTS = ("quantity", "unit_discount", "row_total")
_PAIR = ("customer_no", "contract_no")


def judge_article(row: Row, references: References) -> tuple[str | None, list[Finding]]:
    layout, columns = references.layout, ("article_no",)
    typed = "article_no" in row.typed
    names: list[str] = [name for name in ("article_no", "producer_article_no")[: 2 - typed] if name in layout.line]
    read = [without_prefix(row.fields[name], layout.code(name).prefix) for name in names]
    use_name = layout.checks.product_names and not row.confirmed
    lookup = references.products.find(read, row.fields.get("name", "") if use_name else "")
    as_read, printed = as_digits(read[0]) or None, " ".join(filter(None, (row.fields[name] for name in names)))
    if typed and row.confirmed and not lookup.hits[0]:
        return as_read, []
    # With no hit at all, a near entry is only a suggestion.
    if not any(lookup.hits):
        message = f'The article "{printed}" is not in the product table.{_suggestion(lookup)}'
        return as_read, [Finding(Status.ERROR, message, columns)]
    if lookup.doubt or not lookup.entry:
        message = f'The article "{printed}" only partly matches the product table: {lookup.doubt}.{_suggestion(lookup)}'
        return as_read, [Finding(Status.CHECK, message, columns)]
    return lookup.entry.numbers[0], _changed_numbers(names, read, lookup, "product")


def judge_header(section: Section, references: References) -> tuple[tuple[str | None, ...], list[Finding]]:
    if section.header is None:
        cause = "the page before is missing or in doubt" if section.after_gap else "no header was found above it"
        return (None, None), [Finding(Status.ERROR, f"The customer and contract are unknown: {cause}.", _PAIR)]
    row, layout = section.header.row, references.layout
    read = [without_prefix(row.fields[name], layout.code(name).prefix) for name in _PAIR]
    name = row.fields.get("customer_name", "") if layout.checks.customer_names else ""
    lookup = references.contracts.find(read, name)
    as_read = tuple(as_digits(seen) or None for seen in read)
    if lookup.entry and not lookup.doubt:
        changes = _changed_numbers(list(_PAIR), read, lookup, "contract")
        if not (row.typed and changes):
            return lookup.entry.numbers, changes
    if row.confirmed and all(as_read):
        return as_read, []
    known = "The customer is on file" if lookup.hits[0] else "The customer is not on file either"
    message = (
        f"Customer {read[0] or '(unread)'} {name} with contract {read[1] or '(unread)'} is not in the contract table, "
        f"and is possibly new. {known}{lookup.doubt and ', and ' + lookup.doubt}.{_suggestion(lookup)}"
    )
    return as_read, [Finding(Status.CHECK, " ".join(message.split()), _PAIR)]


def _changed_numbers(names: list[str], read: list[str], lookup: Lookup, table: str) -> list[Finding]:
    on_file = lookup.entry.numbers if lookup.entry else ()
    return [
        Finding(Status.REPAIRED, f"{_change(name, seen, number)}, the only fit in the {table} table.", (name,))
        for name, seen, number in zip(names, read, on_file, strict=False)
        if number and seen.lstrip("0") != "".join(filter(str.isalnum, number)).lstrip("0")
    ]


def _suggestion(lookup: Lookup) -> str:
    if not lookup.entry:
        return ""
    return f" The nearest is {' '.join([' / '.join(lookup.entry.numbers), lookup.entry.name]).strip()}."


def judge_amounts(line: SettledLine, section: SettledSection) -> list[Finding]:
    figures, printing = line.figures, line.printing
    if not printing.multiplies:
        discounts = " or ".join(dict.fromkeys(figure.text or "?" for figure in figures.discounts))
        equation = f"{figures.quantity.text or '?'} x {discounts} is not {figures.row_total.text or '?'}"
        return [Finding(Status.ERROR, f"{equation}, and no likely misreading explains it.", _AMOUNTS)]
    if rival := line.rival:
        places = figures.quantity.places
        other = _equation(rival, places) if rival.multiplies else "a wrong total on the paper itself"
        columns = tuple(name for name in _AMOUNTS if getattr(rival, name) != getattr(printing, name))
        return [Finding(Status.CHECK, f"Two readings fit: {_equation(printing, places)}, or {other}.", columns)]
    if not figures.check_each_other(printing) and not (section.is_confirmed and figures.two_are_plain(printing)):
        equation = _equation(printing, figures.quantity.places)
        return [Finding(Status.CHECK, f"Part of {equation} could not be read, and too little confirms it.", _AMOUNTS)]
    cells: list[tuple[str, Figure, int | None]] = [
        ("quantity", figures.quantity, printing.quantity),
        *(("unit_discount", figure, printing.unit_discount) for figure in figures.discounts),
        ("row_total", figures.row_total, printing.row_total),
    ]
    changed = [(name, figure, value) for name, figure, value in cells if figure.exact != value]
    if not changed:
        return []
    changes = "; ".join(
        _change(name, figure.text, to_decimal(value or 0, figure.places)) for name, figure, value in changed
    )
    agrees = section.is_confirmed and section.stated == section.amount
    reason = f"so that {_equation(printing, figures.quantity.places)}" + " and the subtotal agrees" * agrees
    return [Finding(Status.REPAIRED, f"{changes}, {reason}.", tuple(name for name, _, _ in changed))]


def _change(name: str, seen: str, value: str | Decimal) -> str:
    return f'{name} "{seen}" read as {value}' if seen else f"{name} was blank and is taken as {value}"


def _equation(printing: Printing, places: int) -> str:
    quantity = to_decimal(printing.quantity or 0, places)
    return f"{quantity} x {to_decimal(printing.unit_discount or 0)} = {to_decimal(printing.row_total or 0)}"
