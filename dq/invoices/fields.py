"""Sharing out a row's words among the layout's fields by their shapes, for OCR keeps the order but not the columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import digits as DIGITS

from rapidfuzz.distance import Levenshtein

from dq.invoices.amounts import plain_signs
from dq.invoices.confusions import LOOK_ALIKES, glyphs
from dq.invoices.layout import Layout
from dq.invoices.words import resembles, shape_of

MAX_WORDS = 40
_TEXT_FIELDS = ("name", "customer_name")
_AMOUNT_FIELDS = ("unit_discount", "unit_discount_again", "row_total")
# The second discount is the cheapest to do without, so that three amounts in a row end with the total.
_ABSENT = {"name": 1, "customer_name": 2, "unit": 1.2, "unit_discount_again": 3.5}
_ABSENT_OTHERWISE = 4
_WELL = 2.5
# Between a number and a prefixed code, as in 995423.AXX24749.
_LOST_SPACE = re.compile(r"(?<=\w\w\d\w|\w\w\w\d)(?=[A-Z]{3}\d{3})|(?<=\w{4})[^\w\s]+(?=[A-Z]\w{5})")
_ALL_NINES = str.maketrans(DIGITS, "9" * 10)
_ENDS_IN_CENTS = re.compile(r"\w([.,;:]+ ?| )\w\w\W*$")
_THOUSANDS = re.compile(r"-?9{1,3} 999[.,]99")
_SPLIT_NUMBER = re.compile(r"\W*\w{1,3}( \w{3})+([.,]\w{1,2})?\W*|\S+[.,;:] \w\w|\S+ [.,]\w\w|[^.,]+ \w\w\)?")


@dataclass(frozen=True)
class Word:
    text: str
    starts_cell: bool


def split_words(cells: Sequence[str]) -> list[Word]:
    """Specks read as punctuation go, but a minus sign stays with its number."""
    words = []
    sign = ""
    for cell in filter(None, cells):
        first = True
        for text in _LOST_SPACE.sub(" ", plain_signs(cell)).split():
            if text.strip("|!?&]") and glyphs(text):
                words.append(Word(sign + text, first))
                first = False
            sign = text if text in ("-", "(") or (first and text in (".", "·")) else ""
    return words


def without_prefix(text: str, prefix: str) -> str:
    """The glyphs of a code after its prefix, which may itself be misread or missing."""
    seen = glyphs(text)
    if not prefix or seen[: len(prefix)].isdigit():
        return seen
    lengths = (len(prefix), len(prefix) - 1, len(prefix) + 1)
    return seen[min(lengths, key=lambda length: Levenshtein.distance(shape_of(seen[:length]), shape_of(prefix))) :]


class FieldFinder:
    """Aligns words with an ordered list of fields at least cost, by dynamic programming."""

    def __init__(self, fields: Sequence[str], layout: Layout) -> None:
        self._fields = fields
        self._layout = layout
        self._codes = {field: layout.code(field) for field in fields if field.endswith("_no")}
        self._misfits: dict[tuple[str, str], float] = {}

    def find(self, words: Sequence[Word]) -> tuple[float, dict[str, str]]:
        """How badly the row fits, and the text of each field."""
        # Most rows fit well, and a low bound spares nearly all the work on them.
        cost, fields = self._align(words, _WELL)
        return (cost, fields) if cost <= _WELL else self._align(words, float("inf"))

    def _align(self, words: Sequence[Word], bound: float) -> tuple[float, dict[str, str]]:
        # Only shapes matter, and with every digit a 9 most of them have been seen before.
        shapes = [word.text.translate(_ALL_NINES) for word in words]
        skips = [1.5 if len(shape) == 1 else 3 + 2 * (shape.count("9") > 2) for shape in shapes]
        Path = tuple[float, tuple[tuple[int, int], ...]]
        paths: list[Path] = [(sum(skips[:used]), ()) for used in range(len(words) + 1)]
        for field in self._fields:
            absent = _ABSENT.get(field, _ABSENT_OTHERWISE)
            extended: list[Path] = [(cost + absent, (*spans, (0, 0))) for cost, spans in paths]
            for start, (cost, spans) in enumerate(paths[:-1]):
                if cost > bound:
                    continue
                if field in _TEXT_FIELDS:
                    costs = self._text_costs(words, shapes, start)
                else:
                    costs = self._value_costs(field, words, shapes, start)
                for end, added in enumerate(costs, start + 1):
                    if cost + added < extended[end][0]:
                        extended[end] = (cost + added, (*spans, (start, end)))
            for used, skip in enumerate(skips):
                if extended[used][0] + skip < extended[used + 1][0]:
                    extended[used + 1] = (extended[used][0] + skip, extended[used][1])
            paths = extended
        cost, spans = paths[-1]
        texts = (" ".join(word.text for word in words[start:end]) for start, end in spans)
        return cost, dict(zip(self._fields, texts, strict=True))

    def _text_costs(self, words: Sequence[Word], shapes: list[str], start: int) -> list[float]:
        costs, cost = [], 0.0
        for place in range(start, len(words)):
            cost += self._misfit("name", shapes[place]) + 0.7 * (place > start and words[place].starts_cell)
            costs.append(cost)
        return costs

    def _value_costs(self, field: str, words: Sequence[Word], shapes: list[str], start: int) -> list[float]:
        cost = 0.6 * (not words[start].starts_cell)
        if cost and words[start - 1].starts_cell and _THOUSANDS.fullmatch(" ".join(shapes[start - 1 : start + 1])):
            cost += 2.5
        costs = [cost + self._misfit(field, shapes[start])]
        for end in range(start + 1, min(start + 3, len(words))):
            cost += 2 * words[end].starts_cell
            costs.append(cost + self._misfit(field, " ".join(shapes[start : end + 1])))
        return costs

    def _misfit(self, field: str, shape: str) -> float:
        if (known := self._misfits.get((field, shape))) is None:
            known = self._misfits[field, shape] = self._measure_misfit(field, shape)
        return known

    def _measure_misfit(self, field: str, shape: str) -> float:
        spaces, seen = shape.count(" "), glyphs(shape)
        if field == "name":
            is_number = seen.count("9") >= max(len(seen) - 1, 3) and not seen[-1].isalpha()
            return 3 * (is_number and len(shape) > 3) + 0.2 * (seen.strip("9") == "")
        if field == "unit":
            if not spaces and any(resembles(shape.replace("9", "5"), unit) for unit in self._layout.units):
                return 0
            return (0.8 if len(seen) <= 3 and seen.strip("9") else 6) + 3 * spaces
        if field == "contract_marker":
            return (
                spaces if any(resembles(shape, marker) for marker in self._layout.markers.contract) else 3 + 3 * spaces
            )
        if code := self._codes.get(field):
            number = without_prefix(shape, code.prefix)
            shortest, longest = code.digits
            misfit = _unlike_digits(number) + 1.5 * max(shortest - len(number), len(number) - longest, 0)
            misfit += 2 * (bool(code.prefix) and number == seen) + 3 * bool(_ENDS_IN_CENTS.search(shape))
            return misfit + 1.5 * spaces
        misfit = _unlike_digits(seen) + (0 if not spaces or _SPLIT_NUMBER.fullmatch(shape) else 1.2 * spaces)
        misfit += 4 * max(len(re.findall(r"\w[.,]\w\w(?!\w)", shape)) - 1, 0)
        if field in _AMOUNT_FIELDS:
            return misfit + (0 if _ENDS_IN_CENTS.search(shape) else 1) + 0.1 * spaces * (field != "row_total")
        has_cents = _ENDS_IN_CENTS.search(shape) and self._layout.numbers.quantity_decimals != 2
        return misfit + 2 * bool(has_cents) + max(len(seen) - 4, 0) + 0.5 * spaces


def _unlike_digits(seen: str) -> float:
    return sum(0 if character == "9" else 0.6 if character in LOOK_ALIKES else 2 for character in seen)
