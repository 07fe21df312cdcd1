import copy

import pytest

from bench.invented_invoices import Invented, invent
from bench.invoice_stress import check
from bench.printed_invoices import write_records

PRODUCTS = [
    {"article_no": "410236", "producer_article_no": "52817", "name": "HAVREGRYN 3KG"},
    {"article_no": "729450", "producer_article_no": "30964", "name": "RÅGMJÖL 750G"},
    {"article_no": "583172", "producer_article_no": "74025", "name": "SIDA RÖKT"},
]
CONTRACTS = [
    {"customer_no": "20417", "contract_no": "6103582", "name": "ALMBY MATSAL"},
    {"customer_no": "95328", "contract_no": "4471209", "name": "TÄRNÖ GYMNASIUM"},
]
PAGE = [
    "PARTI AB|Faktura 555123|Sida|1",
    "20417|ALMBY MATSAL|Avtal|6103582",
    "HAVREGRYN 3KG|ST|410236 AXX52817|6|12,35|12,35|74,10",
    "RÅGMJÖL 750G|ST|729450 AXX30964|40|31,27|31,27|1 250,80",
    "Summa kund|1 324,90",
    "95328|TÄRNÖ GYMNASIUM|Avtal|4471209",
    "SIDA RÖKT|ST|583172 AXX74025|1|58,43|58,43|58,43",
    "HAVREGRYN 3KG|ST|410236 AXX52817|-2|9,15|9,15|-18,30",
    "Summa kund|40,13",
    "Totalt att betala|1 365,03",
]


@pytest.fixture
def small_rows():
    """The small invoice's rows, with each text in `changes` replaced once. Row 1 is the page marker."""

    def rows(changes=None):
        text = "\n".join(PAGE)
        for printed, read in (changes or {}).items():
            assert printed in text
            text = text.replace(printed, read, 1)
        return [row.split("|") for row in text.split("\n")]

    return rows


@pytest.fixture
def small(small_rows):
    def checked(changes=None, products=(), contracts=()):
        tables = Invented([], [], [*PRODUCTS, *products], [*CONTRACTS, *contracts])
        return check(tables, [small_rows(changes)])

    return checked


@pytest.fixture
def small_tables(tmp_path):
    return write_records(PRODUCTS, tmp_path / "products.csv"), write_records(CONTRACTS, tmp_path / "contracts.csv")


@pytest.fixture
def invented():
    """Five pages, with sections that run over page breaks."""
    return invent(3, sections=12)


@pytest.fixture
def pages(invented):
    return copy.deepcopy(invented.pages)


@pytest.fixture
def tables(invented, tmp_path):
    products = write_records(invented.products, tmp_path / "products.csv")
    return products, write_records(invented.contracts, tmp_path / "contracts.csv")
