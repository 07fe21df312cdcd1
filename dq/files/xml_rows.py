"""XML in which one element repeats. Its attributes and descendants become columns such as `size.width`."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

import pyarrow as pa

from dq.errors import InputError, did_you_mean
from dq.files.decoding import byte_pieces, utf8_pieces
from dq.files.limits import MEGABYTE, NESTING, ROW_BYTES, check_columns
from dq.files.options import DEFAULTS, ReadOptions
from dq.files.records import Record, gather

Route = tuple[str, ...]


def read(path: Path, options: ReadOptions) -> pa.RecordBatchReader:
    outline = _Outline(path)
    for _ in _parse(path, options, outline.start, outline.end, None):
        pass
    route = outline.row_route(options.record)

    def records() -> Iterator[Record]:
        rows = _Rows(route, path)
        for _ in _parse(path, options, rows.start, rows.end, rows.text):
            yield from rows.finished
            rows.finished.clear()

    return gather(records, path)


def _parse(
    path: Path,
    options: ReadOptions,
    start: Callable[[str, dict[str, str]], None],
    end: Callable[[str], None],
    text: Callable[[str], None] | None,
) -> Iterator[None]:
    """Feed the file to the handlers, pausing after each piece. XML states its own encoding; the option overrides it."""

    def refuse_entity(name: str, *_: object) -> None:
        raise InputError(f'{path} uses the XML entity "{name}". Entities of its own are not read; write the text out.')

    declared = options.encoding == DEFAULTS.encoding
    parser = expat.ParserCreate(None if declared else "utf-8")
    parser.buffer_text = True
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse_entity
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text
    fed = 0
    try:
        for piece in byte_pieces(path) if declared else utf8_pieces(path, options.encoding):
            piece = piece if fed else piece.lstrip()
            parser.Parse(piece, False)
            fed += len(piece)
            if fed - parser.CurrentByteIndex > ROW_BYTES:
                raise InputError(f"{path} has a tag longer than {ROW_BYTES // MEGABYTE} MB, which is the limit.")
            yield
        if not fed:
            raise InputError(f"{path} is empty: it has no rows.")
        parser.Parse(b"", True)
        yield
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise InputError(
            f"{path} is not valid XML: {error}. If its encoding is at fault, name it with --encoding."
        ) from error


def _local(name: str) -> str:
    return name.rpartition(":")[2]


class _Outline:
    """Which elements occur where, and which of them repeat within one parent."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.route: Route = ()
        self.siblings: list[set[str]] = [set()]
        self.repeats: dict[Route, bool] = {}
        self.with_attributes: set[Route] = set()

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self.route += (_local(name),)
        if self.route not in self.repeats:
            check_columns(len(self.repeats) - NESTING, self.path)
            if len(self.route) > NESTING:
                raise InputError(f"{self.path} is nested more than {NESTING} levels deep, which is the limit.")
        self.repeats[self.route] = self.repeats.get(self.route) or name in self.siblings[-1]
        if attributes:
            self.with_attributes.add(self.route)
        self.siblings[-1].add(name)
        self.siblings.append(set())

    def end(self, name: str) -> None:
        self.route = self.route[:-1]
        self.siblings.pop()

    def row_route(self, record: str | None) -> Route:
        routes = self._likely_rows() if record is None else self._named(record)
        if len(routes) > 1:
            choices = ", ".join("/".join(route[1:]) for route in routes)
            raise InputError(f"{self.path} has several kinds of row. Choose one with --record: {choices}.")
        return routes[0]

    def _named(self, record: str) -> list[Route]:
        if routes := [route for route in self.repeats if f"/{'/'.join(route)}".endswith(f"/{record}")]:
            return [route for route in routes if "/".join(route[1:]) == record] or routes
        known = dict.fromkeys(route[-1] for route in self.repeats)
        raise InputError(f'{self.path} has no element "{record}". {did_you_mean(record, known)}')

    def _likely_rows(self) -> list[Route]:
        parents = {route[:-1] for route in self.repeats}
        repeated = [route for route, repeats in self.repeats.items() if repeats]
        outermost = _outermost(repeated)
        # Rows in groups, or orders with their lines, leave a choice; an item with several tags does not.
        if rows := [route for route in repeated if route in parents or route in outermost]:
            return rows
        # With nothing repeated, the one row is the outermost element that has fields.
        leaves = [route for route in self.repeats if route not in parents]
        return _outermost([route if route in self.with_attributes else route[:-1] or route for route in leaves])


def _outermost(routes: list[Route]) -> list[Route]:
    known = dict.fromkeys(routes)
    return [route for route in known if not any(route[:depth] in known for depth in range(len(route)))]


@dataclass
class _Element:
    column: str
    values_before: int
    texts: list[str] = field(default_factory=list)
    has_own_text: bool = False


class _Rows:
    """Builds a record from each element at `row_route`. A field that repeats becomes a JSON list."""

    def __init__(self, row_route: Route, path: Path) -> None:
        self.row_route, self.path = row_route, path
        self.route: Route = ()
        self.finished: list[Record] = []
        self.fields: dict[str, list[str]] = {}
        self.open: list[_Element] = []
        self.values = self.size = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self.route += (_local(name),)
        if self.open or self.route == self.row_route:
            within = self.route[len(self.row_route) :]
            self.open.append(_Element(".".join(within) or self.route[-1], self.values))
            for key, value in attributes.items():
                if not key.startswith(("xmlns", "xsi:")):
                    self._add(".".join((*within, _local(key))), value)

    def text(self, text: str) -> None:
        if self.open:
            self.open[-1].texts.append(text)
            self.open[-1].has_own_text |= not text.isspace()
            self._grow(len(text))

    def end(self, name: str) -> None:
        self.route = self.route[:-1]
        if not self.open:
            return
        element = self.open.pop()
        if element.has_own_text or (self.open and self.values == element.values_before):
            self._add(element.column, "".join(element.texts).strip())
        if self.open:
            # A description may hold markup, as in `HEX <b>HEAD</b> BOLT`.
            self.open[-1].texts += element.texts
        else:
            self.finished.append({column: _joined(values) for column, values in self.fields.items()})
            self.fields, self.size = {}, 0

    def _add(self, column: str, value: str) -> None:
        self.fields.setdefault(column, []).append(value)
        self.values += 1
        self._grow(len(column))

    def _grow(self, size: int) -> None:
        self.size += size
        if self.size > ROW_BYTES:
            raise InputError(f"{self.path} has a row over {ROW_BYTES // MEGABYTE} MB, the limit. See --record.")


def _joined(values: list[str]) -> str:
    return values[0] if len(values) == 1 else json.dumps(values, ensure_ascii=False)
