"""What each column holds, judged from a sample of its values. A header only ever tips the balance."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.settings import read_yaml
from dq.text.normalize import fold
from dq.text.values import CURRENCY, to_dates, to_numbers

Kind = Literal["text", "name", "identifier", "number", "price", "date", "category"]

_ENOUGH_VALUES = 3000
# A size, a rating or a model code: M8, 10K, 1/2, 1.5, 24 IN. Ordinals and plain whole numbers are everywhere.
_SPECIFICATION = r"\pL-?\d|\d\pL|\d[/.]\d|\d ?[\"%]|\d (?:IN|INCH|MM|CM|FT|OZ|LB|KG|G|ML|L|GB|TB|V|W|PK|PACK)\b"
_ORDINAL = r"\d(?:ST|ND|RD|TH)\b"


@dataclass(frozen=True)
class ColumnTraits:
    """Shares are of the values that are not blank."""

    kind: Kind
    filled: int = 0
    words: float = 0.0
    specifications: float = 0.0
    streets: float = 0.0
    organisations: float = 0.0
    hints: frozenset[str] = frozenset()

    @property
    def is_address(self) -> bool:
        return self.streets >= 0.4


def column_traits(header: str, texts: pa.Array | pa.ChunkedArray) -> ColumnTraits:
    present = texts.drop_null()
    values = fold(present.take(np.arange(0, len(present), len(present) // _ENOUGH_VALUES + 1))).drop_null()
    if not len(values):
        return ColumnTraits("category")
    header_words = set(re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", header).lower()))
    hints = frozenset(hint for hint, words in _words()["headers"].items() if header_words & set(words.split()))
    words = pc.mean(pc.list_value_length(pc.ascii_split_whitespace(values))).as_py()
    return ColumnTraits(
        kind=_kind(values, words, hints),
        filled=len(present),
        words=words,
        specifications=_share(pc.replace_substring_regex(values, _ORDINAL, ""), _SPECIFICATION),
        streets=_share(values, rf"^\d+\pL?,? .*\b{_any_of('street')}\b|\pL {_any_of('street')}\.?$|STRASSE \d"),
        organisations=_share(pc.replace_substring(values, ".", ""), rf"\b{_any_of('organisation')}\b"),
        hints=hints,
    )


def _kind(values: pa.Array, words: float, hints: frozenset[str]) -> Kind:
    distinct = len(values.unique())
    if to_dates(values).null_count <= 0.3 * len(values):
        return "date"
    if np.isfinite(to_numbers(values)).mean() >= 0.8:
        if "price" in hints or _share(values, CURRENCY) >= 0.3:
            return "price"
        return "identifier" if _share(values, r"^\d{5,}$|^0\d{3,}$") >= 0.7 else "number"
    if distinct <= min(50, len(values) / 20):
        return "category"
    if words <= 3 and _share(values, r"^\S+@\S+$|^[-+(). /\d]{7,}$") >= 0.7:
        return "identifier"
    if words <= 2.2 and _share(values, r"\d") >= 0.7 and _share(values, r"(?:^| )\pL{4,}(?: |$)") < 0.3:
        return "identifier"
    return "text" if words >= 4 else "name"


def _share(values: pa.Array, pattern: str) -> float:
    return float(pc.match_substring_regex(values, pattern).true_count / len(values))


def _any_of(topic: str) -> str:
    return "(?:" + "|".join(_words()["values"][topic].split()) + ")"


@cache
def _words() -> dict[str, dict[str, str]]:
    return read_yaml(Path(__file__).with_name("column_words.yaml"))
