"""Invented invoices in both shipped layouts, with their truth, and an imitation of what OCR does to them."""

import random
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

Cells = list[str]
Pages = list[list[Cells]]

_GOODS = ["HAVREGRYN", "RÅGMJÖL", "GURKA", "PÄRON", "LAXFILÉ", "VITKÅL", "RAPSOLJA", "GRÖNA ÄRTER", "SENAP", "KANEL"]
_SIZES = ["250G", "750G", "3KG", "1,5L", "20 ST", "EKO 4KG", "HEL", "SKIVAD 2KG"]
_PLACES = ["ALMBY", "BÄCKÄNG", "DALHÖJD", "ENEBO", "FÅGELÖ", "HASSELÄNG", "KVARNÅ", "LINDÖ", "RÖRVIK", "TÄRNÖ"]
_KITCHENS = ["MATSAL", "CENTRALKÖK", "GYMNASIUM", "SERVICEHUS"]
# Not dq's own table: some of these are unknown to it.
_MISREAD_AS = {
    "0": "OoD869",
    "1": "lI74i",
    "2": "Z73",
    "3": "B859",
    "4": "A19H",
    "5": "S638",
    "6": "Gb580",
    "7": "T12",
    "8": "B3605",
    "9": "g8047",
    ",": ".; ",
    ".": ",: ",
    "-": ". ",
    "a": "oe",
    "S": "5",
    "X": "KY",
    "Ä": "A",
    "Å": "A",
    "Ö": "O0",
}


class TrueLine(NamedTuple):
    customer_no: str
    contract_no: str
    article_no: str
    quantity: Decimal
    unit_discount: Decimal
    row_total: Decimal


@dataclass(frozen=True)
class Invented:
    pages: Pages
    truth: list[TrueLine]
    products: list[dict[str, str]]
    contracts: list[dict[str, str]]

    @property
    def total(self) -> Decimal:
        return sum((line.row_total for line in self.truth), Decimal(0))


def invent(seed: int, sections: int = 6, layout: str = "swedish", rows_a_page: int = 24) -> Invented:
    """The tables are the same for every seed, as they are for every invoice of one supplier."""
    products, contracts = _tables()
    chance, british = random.Random(seed), layout == "british"
    rows: list[Cells] = []
    truth: list[TrueLine] = []
    for contract in chance.sample(contracts, sections):
        customer, number, name = contract.values()
        rows.append([f"Agreement {number}", name, customer] if british else [customer, name, "Avtal", number])
        first = len(truth)
        for product in chance.sample(products, chance.randint(1, 14)):
            quantity = Decimal(chance.choice([1, 1, 1, 2, 3, 5, 6, 7, 8, 10, 18, 40, 144, -1, -3]))
            quantity += Decimal(chance.choice(["0", "0", "0.5", "0.2"]) if british else 0)
            discount = Decimal(chance.choice([chance.randint(5, 12_000), chance.randint(1, 90) * 50])).scaleb(-2)
            total = (quantity * discount).quantize(Decimal("0.01"), ROUND_HALF_UP)
            truth.append(TrueLine(customer, number, product["article_no"], quantity, discount, total))
            rows.append(_line(product, truth[-1], british))
        subtotal = sum((line.row_total for line in truth[first:]), Decimal(0))
        rows.append(["Account subtotal" if british else "Summa kund", _money(subtotal, british)])
    total = sum((line.row_total for line in truth), Decimal(0))
    rows.append(["Amount due" if british else "Totalt att betala", _money(total, british)])
    bodies = [rows[start : start + rows_a_page] for start in range(0, len(rows), rows_a_page)]
    invoice_no = chance.randint(100_000, 999_999)
    pages = [_page(body, number, len(bodies), invoice_no, british) for number, body in enumerate(bodies, 1)]
    return Invented(pages, truth, products, contracts)


def _tables() -> tuple[list[dict[str, str]], list[dict[str, str]]]:
    chance = random.Random(0)
    names = [f"{good} {size}" for good in _GOODS for size in _SIZES] * 4
    articles, others = chance.sample(range(100_000, 10**6), len(names)), chance.sample(range(10**4, 10**5), len(names))
    products = [
        {"article_no": str(article), "producer_article_no": str(other), "name": name}
        for article, other, name in zip(articles, others, names, strict=True)
    ]
    customers = [(str(chance.randint(10**4, 99_999)), f"{place} {kind}") for place in _PLACES for kind in _KITCHENS]
    contracts = [
        {"customer_no": customer, "contract_no": str(chance.randint(10**6, 9_999_999)), "name": name}
        for customer, name in customers * 2
    ]
    return products, contracts


def _money(amount: Decimal, british: bool) -> str:
    if british:
        return f"({-amount:,.2f})" if amount < 0 else f"{amount:,.2f}"
    return f"{amount:,.2f}".replace(",", " ").replace(".", ",")


def _line(product: dict[str, str], line: TrueLine, british: bool) -> Cells:
    discount, total = _money(line.unit_discount, british), _money(line.row_total, british)
    if british:
        return [str(line.quantity), f"SKU{line.article_no}", product["name"], discount, total]
    articles = f"{line.article_no} AXX{product['producer_article_no']}"
    return [product["name"], "ST", articles, str(line.quantity), discount, discount, total]


def _page(body: list[Cells], number: int, count: int, invoice_no: int, british: bool) -> list[Cells]:
    if british:
        top = [["EXAMPLE PROVISIONS LTD", f"Claim {invoice_no}"], ["Qty", "Item", "Description", "Rebate", "Value"]]
        return [*top, *body, [f"Page {number} of {count}"]]
    headings = ["Benämning", "Enh", "Artikelnr", "Antal", "Rabatt", "Ersättning", "Belopp"]
    return [["EXEMPELPARTI AB", f"Faktura {invoice_no}", "Sida", str(number)], headings, *body]


def misread(pages: Pages, seed: int, rate: float, losses: float = 0) -> Pages:
    """Each cell is misread at `rate`, and again at that rate. Cells, rows and pages vanish at `losses`."""
    chance = random.Random(seed)
    read = [
        [_misread_row(row, chance, rate, losses) for row in page if chance.random() >= losses]
        for page in pages
        if chance.random() >= losses
    ]
    return read[-1:] + read[:-1]


def _misread_row(row: Cells, chance: random.Random, rate: float, losses: float) -> Cells:
    cells: Cells = []
    for cell in row:
        while chance.random() < rate and cell:
            cell = _misread_cell(cell, chance)
        if chance.random() < losses:
            continue
        if cells and chance.random() < rate / 2:
            cells[-1] += f" {cell}"
        else:
            cells += [""] * (chance.random() < 0.1) + [cell]
    return cells


def _misread_cell(cell: str, chance: random.Random) -> str:
    place, kind = chance.randrange(len(cell)), chance.random()
    if kind < 0.05:
        return cell[:place] + cell[place + 1 :]
    if kind < 0.15:
        return cell[:place] + chance.choice(".,'·-1") + cell[place:]
    others = "0123456789" if kind < 0.2 else _MISREAD_AS.get(cell[place], cell[place])
    return cell[:place] + chance.choice(others) + cell[place + 1 :]
