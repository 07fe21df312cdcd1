"""Value templates such as `{size|IN}`: a field, passed through filters from left to right."""

import re
from collections.abc import Callable, Mapping

from dq.errors import did_you_mean
from dq.parsing.quantities import Units, read_number, write_number

Filter = Callable[[str], str | None]

_FIELD = re.compile(r"\{([^{}]*)\}")


class Unreadable(Exception):
    """A filter refused a value, so the match is not what its rule is for."""


class Template:
    def __init__(self, text: str, units: Units, tables: Mapping[str, Mapping[str, str]]) -> None:
        if re.search("[{}]", _FIELD.sub("", text)):
            raise ValueError(f'the braces of "{text}" do not pair up')
        self._text = text
        self._chains = {}
        for chain in _FIELD.findall(text):
            field, *names = (part.strip() for part in chain.split("|"))
            self._chains[chain] = field, [_filter(name, units, tables) for name in names]
        self.fields = {field for field, _ in self._chains.values()}

    def value(self, fields: Mapping[str, str | None]) -> str | None:
        """The filled text, or None if a field is missing."""
        if not all(fields.get(field) for field in self.fields):
            return None
        return _FIELD.sub(lambda found: self._fill(found[1], fields), self._text)

    def wording(self, fields: Mapping[str, str | None]) -> str:
        """The filled text, less any word whose field is missing."""
        words = re.findall(r"(?:\{[^{}]*\}|\S)+", self._text)
        whole = [word for word in words if all(fields.get(self._chains[chain][0]) for chain in _FIELD.findall(word))]
        return _FIELD.sub(lambda found: self._fill(found[1], fields), " ".join(whole))

    def _fill(self, chain: str, fields: Mapping[str, str | None]) -> str:
        field, filters = self._chains[chain]
        value = fields[field] or ""
        for apply in filters:
            if (filtered := apply(value)) is None:
                raise Unreadable
            value = filtered
        return value


def _written(number: float | None) -> str | None:
    return None if number is None else write_number(number)


_BUILT_IN: dict[str, Filter] = {
    "number": lambda text: _written(read_number(text)),
    "coded": lambda text: text[:-1] + "0" * int(text[-1]) if re.fullmatch(r"\d{3,4}", text, re.ASCII) else None,
    "unmarked": lambda text: re.sub('[" ]', "", text),
    "descending": lambda text: "-".join(sorted(re.findall("[0-9]+", text), key=float, reverse=True)) or None,
}


def _filter(name: str, units: Units, tables: Mapping[str, Mapping[str, str]]) -> Filter:
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    if name in tables:
        return tables[name].get
    if name.endswith("?") and (table := tables.get(name[:-1])) is not None:
        return lambda text: table.get(text, text)
    if name in units:
        return lambda text: _written(units.measure(text, name))
    raise ValueError(f'"{name}" is no filter, table or unit. {did_you_mean(name, [*_BUILT_IN, *tables])}')
