"""Measuring a workbook before calamine loads it, since a small file can ask for any amount of memory."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from dq.errors import InputError
from dq.files.limits import MEGABYTE, SHEET_CELLS, WORKBOOK_BYTES

# Only cells with content count: a formatted empty cell is written `<c r="A1" s="3"/>`.
_COLUMNS = re.compile(rb""" r=["']([A-Z]+)\d+["'][^>/]*>""")
_ROWS = re.compile(rb""" r=["'][A-Z]+(\d+)["'][^>/]*>""")
_UNCOMPUTED = re.compile(rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def check_archive(path: Path) -> None:
    size = path.stat().st_size
    if zipfile.is_zipfile(path):
        # Unpacking stops at the size that a member declares, here and in calamine.
        with _archive(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
    if size > WORKBOOK_BYTES:
        raise InputError(
            f"{path} unpacks to {size // MEGABYTE:,} MB, and the limit for a workbook is "
            f"{WORKBOOK_BYTES // MEGABYTE:,} MB. Save the sheet as CSV."
        )


def check_sheet(path: Path, name: str) -> str | None:
    """Refuse an .xlsx sheet that spans too many cells. Return the first cell whose formula has no value."""
    rows = columns = 0
    uncomputed = None
    for xml in _sheet_xml(path, name):
        columns = max([columns, *map(_column_number, set(_COLUMNS.findall(xml)))])
        rows = max([rows, *(int(row[:12]) for row in set(_ROWS.findall(xml)))])
        if rows * columns > SHEET_CELLS:
            raise InputError(
                f'{path}, sheet "{name}", spans {rows:,} rows and {columns:,} columns or more, and the limit is '
                f"{SHEET_CELLS:,} cells. Clear stray cells far from the table, or save the sheet as CSV."
            )
        if not uncomputed and b"</f>" in xml and (found := _UNCOMPUTED.search(xml)):
            uncomputed = found[1].decode()
    return uncomputed


def _archive(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except zipfile.BadZipFile as error:
        raise InputError(f"{path} is a damaged workbook: {error}.") from error


def _sheet_xml(path: Path, name: str) -> Iterator[bytes]:
    """Pieces that overlap, so that no cell is missed at a seam."""
    if not zipfile.is_zipfile(path):
        return
    with _archive(path) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return
        try:
            with archive.open(_sheet_member(archive, name)) as member:
                seam = b""
                while piece := member.read(4 * MEGABYTE):
                    yield seam + piece
                    seam = piece[-1024:]
        except (KeyError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError) as error:
            raise InputError(f"{path} is a damaged workbook: {error}.") from error


def _sheet_member(archive: zipfile.ZipFile, name: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    ids = {sheet.get("name"): value for sheet in sheets for key, value in sheet.items() if key.endswith("}id")}
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {link.get("Id"): link.get("Target", "") for link in links}[ids[name]]
    member = target[1:] if target.startswith("/") else "xl/" + target.removeprefix("xl/")
    return {known.lower(): known for known in archive.namelist()}[member.lower()]


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters[:8])))
