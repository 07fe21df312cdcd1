"""Replies that someone saved from a browser's network panel."""

import json
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from dq.errors import InputError
from dq.files.json_rows import document_bytes
from dq.powerbi.decoding import BadReply, Page, decode_page, join_pages


def decode_saved(
    paths: Sequence[str | Path], *, typed: bool = True, partial: bool = False, encoding: str = "utf-8"
) -> pa.Table:
    """The table in the replies to one query, given in the order of their pages."""
    pages = [_page(Path(path), encoding) for path in paths]
    if not partial:
        _check_whole(pages, paths)
    try:
        return join_pages(pages, typed)
    except BadReply as error:
        raise InputError(str(error)) from error


def _page(path: Path, encoding: str) -> Page:
    try:
        return decode_page(json.loads(document_bytes(path, encoding), strict=False))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}.") from error
    except BadReply as error:
        raise InputError(f"{path}: {error}") from error


def _check_whole(pages: list[Page], paths: Sequence[str | Path]) -> None:
    cure = "Give every page in order, or the report's link; --partial takes the rows as they are."
    last_row = None
    for page, path in zip(pages, paths, strict=True):
        follows = page.rows[0] if page.repeats_last_row else None
        if page.rows and follows != last_row:
            raise InputError(f"{path} does not follow on from the page before it. {cure}")
        last_row = page.rows[-1] if page.rows else last_row
    if not pages[-1].complete:
        raise InputError(f"{paths[-1]} says that more rows follow. {cure}")
