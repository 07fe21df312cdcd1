import csv
import socket
from collections import Counter

import pandas as pd
import pypdfium2 as pdfium
import pytest
import xlsxwriter
from PIL import Image, ImageDraw

from bench.invented_invoices import invent
from bench.invoice_stress import accepted
from bench.printed_invoices import pdf_bytes, scan, write_scan, write_workbook
from dq.errors import InputError
from dq.invoices.limits import MAX_PAGES, MAX_ROWS
from dq.invoices.repair import repair_invoice

ONE_PAGE = invent(5, sections=1)


def reads_whole(path, invented, tables):
    invoice = repair_invoice(path, *tables)
    return accepted(invoice) == Counter(invented.truth) and invoice.totals_agree


def test_a_workbook_is_read(invented, tables, tmp_path):
    assert reads_whole(write_workbook(invented.pages, tmp_path / "ocr.xlsx"), invented, tables)


def test_a_workbook_with_a_sheet_for_each_page_is_read(invented, tables, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "ocr.xlsx") as workbook:
        for page in invented.pages:
            sheet = workbook.add_worksheet()
            for row, cells in enumerate(page):
                sheet.write_row(row, 0, cells)
    assert reads_whole(tmp_path / "ocr.xlsx", invented, tables)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_csv_file_with_ragged_rows_is_read(invented, tables, tmp_path, separator):
    with (tmp_path / "ocr.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(row for page in invented.pages for row in page)
    assert reads_whole(tmp_path / "ocr.csv", invented, tables)


def test_the_tables_may_be_data_frames_and_money_stays_decimal(invented, tmp_path):
    products = pd.DataFrame(invented.products).astype({"article_no": float})
    path = write_workbook(invented.pages, tmp_path / "ocr.xlsx")
    lines = repair_invoice(path, products, pd.DataFrame(invented.contracts)).lines
    assert set(lines.status) == {"ok"}
    assert lines.row_total.tolist() == [line.row_total for line in invented.truth]


@pytest.mark.parametrize("font", [b"Courier", b"Helvetica"])
def test_a_pdf_with_text_is_read(invented, tables, tmp_path, font):
    (tmp_path / "text.pdf").write_bytes(pdf_bytes(invented.pages, font=font))
    assert reads_whole(tmp_path / "text.pdf", invented, tables)


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_pdf_whose_text_is_turned_is_read(tables, tmp_path, degrees):
    turned = pdfium.PdfDocument.new()
    text = pdfium.PdfDocument(pdf_bytes(ONE_PAGE.pages)).page_as_xobject(0, turned).as_pageobject()
    text.transform(pdfium.PdfMatrix().rotate(degrees).translate(900, 900))
    page = turned.new_page(1800, 1800)
    page.insert_obj(text)
    page.gen_content()
    turned.save(tmp_path / "turned.pdf")
    assert reads_whole(tmp_path / "turned.pdf", ONE_PAGE, tables)


def test_a_dusty_scan_is_read_without_the_network(tables, tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    invented = invent(7, sections=2, rows_a_page=10)
    assert reads_whole(write_scan(scan(invented.pages[::-1], 1), tmp_path / "scan.pdf"), invented, tables)


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_an_image_is_read_whichever_way_up(tables, tmp_path, degrees):
    scan(ONE_PAGE.pages, 2)[0].rotate(degrees, expand=True).save(tmp_path / "scan.png")
    assert reads_whole(tmp_path / "scan.png", ONE_PAGE, tables)


@pytest.mark.parametrize(("font", "dpi"), [(b"Helvetica", 300), (b"Times-Roman", 200)])
def test_a_ruled_table_in_a_proportional_font_on_grey_paper_is_read(tables, tmp_path, font, dpi):
    picture = (
        pdfium.PdfDocument(pdf_bytes(ONE_PAGE.pages, font=font))[0].render(dpi / 72, grayscale=True).to_pil().copy()
    )
    pen, scale = ImageDraw.Draw(picture), dpi / 72
    for line in range(14):
        pen.line([25 * scale, (54 + 15 * line) * scale, 565 * scale, (54 + 15 * line) * scale], 0, 2)
    for edge in (25, 425, 490, 565):
        pen.line([edge * scale, 54 * scale, edge * scale, 249 * scale], 0, 2)
    picture.rotate(1, Image.Resampling.BICUBIC, fillcolor=255).point(lambda shade: 40 + shade * 0.6).save(
        tmp_path / "a.jpg"
    )
    assert reads_whole(tmp_path / "a.jpg", ONE_PAGE, tables)


def test_a_tiff_of_several_pages_with_a_blank_one_is_read(tables, tmp_path):
    invented = invent(5, sections=1, rows_a_page=4)
    write_scan([*scan(invented.pages, 3), *scan([[]], 4)], tmp_path / "scan.tif")
    assert reads_whole(tmp_path / "scan.tif", invented, tables)


ENCRYPTED = b"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <%s> /U <%s> >>" % (b"1" * 64, b"2" * 64)


@pytest.mark.parametrize(
    ("name", "content", "refusal"),
    [
        ("locked.pdf", pdf_bytes(ONE_PAGE.pages, ENCRYPTED), "is encrypted"),
        ("long.pdf", pdf_bytes([[]] * (MAX_PAGES + 1)), "201 pages, and the limit is 200"),
        ("letter.pdf", pdf_bytes([[["Dear customer, our prices rise by 2,50 on 1 May."]]]), "not look like an invoice"),
        ("book.pdf", pdf_bytes([[["Chapter one"]]] * 9), "first 5 pages show no amount"),
        ("broken.pdf", b"%PDF-1.4 and no more", "damaged"),
        ("broken.png", b"no picture", "not an image"),
        ("empty.csv", b"", "not look like an invoice|empty"),
        ("notes.docx", b"x", "not a kind of file"),
        ("rows.csv", b"a,b\n" * (MAX_ROWS + 1), "more than 20,000 rows"),
        ("wide.csv", b"a," + b"b" * 3000, "2,000 characters"),
        ("heavy.xlsx", b"x" * (6 << 20), "limit for such an invoice is 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_a_clear_refusal(tables, tmp_path, name, content, refusal):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=refusal):
        repair_invoice(tmp_path / name, *tables)


@pytest.mark.parametrize("name", ["huge.png", "huge.pdf"])
def test_a_picture_past_the_pixel_limit_is_refused(tables, tmp_path, name):
    Image.new("1", (7000, 7000), 1).save(tmp_path / name)
    with pytest.raises(InputError, match="40,000,000"):
        repair_invoice(tmp_path / name, *tables)


@pytest.mark.parametrize("picture", [Image.new("L", (1, 1)), Image.new("L", (900, 900)), Image.linear_gradient("L")])
def test_a_picture_with_no_text_is_no_invoice(tables, tmp_path, picture):
    picture.save(tmp_path / "photo.png")
    with pytest.raises(InputError, match="not look like an invoice"):
        repair_invoice(tmp_path / "photo.png", *tables)
