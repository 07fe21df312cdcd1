"""Numbers with units: `0.1UF`, `1/4W`, `4K7`, `1-1/2"`."""

import re
from collections.abc import Collection, Iterable
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.parsing.patterns import any_of, words_matching
from dq.parsing.schema import Unit
from dq.parsing.tokens import Indices, Mask, Spans, Tokens, encoded

NUMBER = r"(?:(?:\d{1,3}[-. ])?\d{1,3}/\d{1,3}|\d{1,12}(?:\.\d{1,12})?|\.\d{1,12})"
_NUMBER = re.compile(NUMBER, re.ASCII)
_WITH_UNIT = re.compile(rf"±?(?!0\d)({NUMBER})-?(\D.*)?", re.ASCII)
_INFIX = re.compile(r"(\d{1,3}|(?=R\d\d))([A-Zm])(\d{1,4})([A-ZΩ]*)", re.ASCII)
_INCH_FRACTION = re.compile(r"(?:\d\d?-)?\d\d?/(?:2|4|8|16|32|64)", re.ASCII)
_WHOLE_PARTS = [str(number) for number in range(1, 100)]


class Quantity(NamedTuple):
    kind: str
    value: float
    standard: str


def read_number(text: str) -> float | None:
    """A decimal, a fraction or a mixed number."""
    if not _NUMBER.fullmatch(text):
        return None
    if "/" not in text:
        return float(text)
    *whole, above, below = map(int, re.split("[-. /]", text))
    # 230/460 and 50/60 are pairs of ratings.
    is_fraction = 0 < above < below and (above < 10 or below in (16, 32, 64))
    return sum(whole) + above / below if is_fraction else None


def write_number(value: float) -> str:
    """Plain digits with no exponent, so that equal values are equal text."""
    text = f"{value:.9g}"
    return f"{Decimal(text):f}" if "e" in text else text


class Units:
    """The units of one scope. Of two that share a spelling, the later has it."""

    def __init__(self, units: Iterable[tuple[str, Unit]], labels: Collection[str]) -> None:
        self._suffixes: dict[str, tuple[str, Unit, float]] = {}
        self._infixes: dict[str, tuple[str, Unit, float]] = {}
        self._spaced: set[str] = set()
        for symbol, unit in units:
            self._suffixes |= {name: (symbol, unit, many) for name, many in (unit.spellings | unit.attached).items()}
            self._infixes |= {name: (symbol, unit, many) for name, many in unit.infix.items()}
            self._spaced = (self._spaced - set(unit.attached)) | set(unit.spellings)
        self._labels, self._leading = set(labels) - self._spaced, set(labels) & self._spaced
        self.read = lru_cache(200_000)(self._read)

    def may_read(self, words: pa.Array) -> Mask:
        """Passes every quantity, and few other words."""
        pattern = rf"^(?:[±\d./-]+(?:{self.suffix_pattern})|[\d-]+/\d+|\d*(?:{self.infix_pattern})\d+[A-ZΩ]*)$"
        return pc.match_substring_regex(words, pattern).to_numpy(zero_copy_only=False)

    @cached_property
    def suffix_pattern(self) -> str:
        return any_of(self._suffixes)

    @cached_property
    def infix_pattern(self) -> str:
        return any_of(self._infixes)

    def __contains__(self, spelling: str) -> bool:
        return spelling in self._suffixes

    def _read(self, word: str) -> Quantity | None:
        if found := _WITH_UNIT.fullmatch(word):
            digits, suffix = found.groups()
            # A fraction in halves, quarters and so on, with no unit, is in inches.
            meaning = self._suffixes.get(suffix or ('"' if _INCH_FRACTION.fullmatch(word) else ""))
            if meaning and "/" not in digits:
                return _quantity(float(digits), *meaning)
            # 47-1/4W is a resistor's ohms and watts: only some units take mixed numbers.
            if meaning and (number := read_number(digits)) is not None and (meaning[1].mixed or number < 1):
                return _quantity(number, *meaning)
        if (found := _INFIX.fullmatch(word)) and (meaning := self._infixes.get(found[2])):
            tail = self._suffixes.get(found[4])
            if not found[4] or (tail and tail[1].kind == meaning[1].kind):
                return _quantity(float(f"{found[1]}.{found[3]}"), *meaning)
        return None

    def measure(self, text: str, unit: str) -> float | None:
        """The value of `text` in its kind's base unit. A bare number is taken to be in `unit`."""
        text = re.sub(r"(?<=\d) (?=\d)", "-", text).replace(" ", "")
        quantity = self.read(text + unit if read_number(text) is not None else text)
        return quantity.value if quantity and quantity.kind == self._suffixes[unit][1].kind else None

    def joined(self, tokens: Tokens) -> Tokens:
        """Make one token of `10 OHM`, and of `1 1/2 IN`."""
        first = _paired(tokens, tokens.where(tokens.lexicon.among(self._spaced)) - 1)
        first = first[_matches(r"[±R\d.].*", tokens, first)]
        tokens = self._join_pairs(tokens, first[~self._is_labelled(tokens, first)], "")
        first = _paired(tokens, tokens.where(tokens.lexicon.among(_WHOLE_PARTS)))
        first = first[_matches(".*/.*", tokens, first + 1)]
        is_rating = _matches(rf".*\d(?:{any_of(self._leading)})", tokens, first + 1)
        return self._join_pairs(tokens, first[is_rating | ~_follows(self._labels, tokens, first)], "-")

    def _is_labelled(self, tokens: Tokens, first: Indices) -> Mask:
        """Which numbers belong to the word before them, and not to the unit after them."""
        labelled = _follows(self._labels, tokens, first)
        leads = tokens.lexicon.among(self._leading)[tokens.word[first + 1]]
        if not leads.any():
            return labelled
        # In HP 5 RPM 1750 the run of labels and numbers begins with a label and ends with a number.
        leads &= _matches(r"[\d./-]+", tokens, first)
        at = first[leads]
        opens = (np.diff(at, prepend=-3) != 2) | (np.diff(tokens.row[at], prepend=-1) != 0)
        head, after = at[opens], at[np.roll(opens, -1)] + 2
        head = head - (_follows(_WHOLE_PARTS, tokens, head) & _matches(r"\d/\d", tokens, head))
        last = np.minimum(after, len(tokens) - 1)
        ends_in_number = (last == after) & (tokens.row[last] == tokens.row[head]) & _matches(r"[\d.].*", tokens, last)
        labels_lead = ends_in_number & _follows(self._labels | self._leading, tokens, head)
        labelled[leads] = labels_lead[np.cumsum(opens) - 1]
        return labelled

    def _join_pairs(self, tokens: Tokens, first: Indices, glue: str) -> Tokens:
        pairs, label = encoded(tokens.texts(Spans(first, first + 2, first)))
        words = [pair.replace(" ", glue) for pair in pairs]
        is_quantity = np.array([self.read(word) is not None for word in words], bool)
        spans = Spans(first, first + 2, label)[is_quantity[label]].without_overlaps()
        return tokens.replaced(spans, [(word,) for word in words])


def _paired(tokens: Tokens, first: Indices) -> Indices:
    """The positions that have a next token in their row."""
    first = first[(first >= 0) & (first < len(tokens) - 1)]
    return first[tokens.row[first] == tokens.row[first + 1]]


def _matches(pattern: str, tokens: Tokens, at: Indices) -> Mask:
    return words_matching(pattern, tokens.lexicon.take(tokens.word[at]))


def _follows(words: Iterable[str], tokens: Tokens, at: Indices) -> Mask:
    return tokens.lexicon.among(words)[tokens.word[at - 1]] & (at > 0) & (tokens.row[at - 1] == tokens.row[at])


def _quantity(number: float, symbol: str, unit: Unit, many: float) -> Quantity:
    return Quantity(unit.kind, number * many * unit.size, write_number(number * many) + symbol)
