"""A look at an .xlsx file's XML before calamine loads it.

A small file can ask for any amount of memory, and calamine does not tell number formats or formulas.
"""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from dq.errors import InputError
from dq.files.limits import MEGABYTE, ROW_BYTES, SHEET_CELLS, WORKBOOK_BYTES

# Only cells with content count: a formatted empty cell is written `<c r="A1" s="3"/>`.
_COLUMNS = re.compile(rb""" r=["']([A-Z]+)\d+["'][^>/]*>""")
_ROWS = re.compile(rb""" r=["'][A-Z]+(\d+)["'][^>/]*>""")
_SHARED_TEXT = re.compile(rb'<c [^>]*t="s"[^>]*><v>(\d{1,9})<')
_UNCOMPUTED = re.compile(rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


@dataclass
class Survey:
    uncomputed: str | None = None  # the first cell whose formula has no stored value
    digits: dict[int, dict[int, int]] = field(default_factory=dict)  # by row and column, for formats such as 00000


def check_archive(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        _check_size(path.stat().st_size, path)
        return
    with _archive(path) as archive:
        _check_size(sum(member.file_size for member in archive.infolist()), path)
        # A member that understates its size fails here.
        if damaged := archive.testzip():
            raise zipfile.BadZipFile(f"{damaged} fails its checksum")


def survey_sheet(path: Path, name: str) -> Survey:
    """Refuse a sheet that would take too much memory, and note what calamine will not say."""
    survey = Survey()
    if not zipfile.is_zipfile(path):
        return survey
    with _archive(path) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return survey
        digits_by_style = _zero_padded_styles(archive)
        padded = re.compile(rb'<c r="([A-Z]+)(\d+)" s="(%s)"[^>/]*>' % b"|".join(digits_by_style))
        text_sizes = [len(text) for xml in _pieces(archive, "xl/sharedStrings.xml", b"</si>") for text in _texts(xml)]
        texts_may_swell = max(text_sizes, default=0) > 200
        rows = columns = text_size = 0
        for xml in _pieces(archive, _sheet_member(archive, name), b"row>"):
            columns = max([columns, *map(_column_number, set(_COLUMNS.findall(xml)))])
            rows = max([rows, *(int(row[:12]) for row in set(_ROWS.findall(xml)))])
            if rows * columns > SHEET_CELLS:
                raise InputError(
                    f'{path}, sheet "{name}", spans {rows:,} rows and {columns:,} columns or more, and the limit is '
                    f"{SHEET_CELLS:,} cells. Clear stray cells far from the table, or save the sheet as CSV."
                )
            if texts_may_swell:
                text_size += sum(text_sizes[int(index)] for index in _SHARED_TEXT.findall(xml))
                _check_size(text_size, path)
            if not survey.uncomputed and b"</f>" in xml and (found := _UNCOMPUTED.search(xml)):
                survey.uncomputed = found[1].decode()
            for letters, row, style in padded.findall(xml) if digits_by_style else ():
                survey.digits.setdefault(int(row) - 1, {})[_column_number(letters) - 1] = digits_by_style[style]
    return survey


def _check_size(size: int, path: Path) -> None:
    if size > WORKBOOK_BYTES:
        raise InputError(
            f"{path} unpacks to more than {WORKBOOK_BYTES // MEGABYTE:,} MB, which is the limit for a workbook. "
            "Save the sheet as CSV."
        )


@contextmanager
def _archive(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except (LookupError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError) as error:
        raise InputError(f"{path} is a damaged workbook: {error}.") from error


def _pieces(archive: zipfile.ZipFile, name: str, cut_after: bytes) -> Iterator[bytes]:
    if name not in archive.namelist():
        return
    with archive.open(name) as member:
        pending = b""
        while piece := member.read(4 * MEGABYTE):
            whole, mark, pending = (pending + piece).rpartition(cut_after)
            if len(pending) > ROW_BYTES:
                whole, mark, pending = whole + mark + pending, b"", b""
            yield whole + mark
        yield pending


def _texts(xml: bytes) -> list[bytes]:
    return xml.split(b"</si>")[:-1]


def _small_part(archive: zipfile.ZipFile, name: str) -> ElementTree.Element:
    if archive.getinfo(name).file_size > 64 * MEGABYTE:
        raise zipfile.BadZipFile(f"{name} is over 64 MB")
    return ElementTree.fromstring(archive.read(name))


def _sheet_member(archive: zipfile.ZipFile, name: str) -> str:
    sheets = _small_part(archive, "xl/workbook.xml").iterfind(".//{*}sheet")
    ids = {sheet.get("name"): value for sheet in sheets for key, value in sheet.items() if key.endswith("}id")}
    links = _small_part(archive, "xl/_rels/workbook.xml.rels")
    target = {link.get("Id"): link.get("Target", "") for link in links}[ids[name]]
    member = target[1:] if target.startswith("/") else "xl/" + target.removeprefix("xl/")
    return {known.lower(): known for known in archive.namelist()}[member.lower()]


def _zero_padded_styles(archive: zipfile.ZipFile) -> dict[bytes, int]:
    """People keep codes such as 00742 as numbers under the format 00000."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = _small_part(archive, "xl/styles.xml")
    codes = {one.get("numFmtId"): one.get("formatCode", "") for one in styles.iterfind("{*}numFmts/{*}numFmt")}
    by_style = (codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % index: len(code) for index, code in enumerate(by_style) if re.fullmatch("0{2,30}", code)}


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters[:8])))
