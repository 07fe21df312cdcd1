"""Text as atoms: its runs of letters and its numbers. `GR8`, `GR 8` and `GR.8` have the same atoms."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.descriptions.lexicon import NUMBER, kind_of, lexicon, terms_of
from dq.matching.descriptions.ragged import Ragged
from dq.text.chunks import flat
from dq.text.normalize import fold

_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])")
_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_SIGNS = {'"': "IN", "''": "IN", "'": "FT", "+": "PLUS", "(+)": "POSITIVE", "(-)": "NEGATIVE"}


class Atoms(NamedTuple):
    terms: Ragged
    spelled: pa.Array  # each row's atoms, joined by spaces


def atomize(texts: pa.Array | pa.ChunkedArray) -> Atoms:
    """Each distinct run between spaces is folded and split once."""
    chunks = pc.ascii_split_whitespace(flat(texts).fill_null(""))
    encoded = chunks.flatten().dictionary_encode()
    folded = pc.coalesce(fold(encoded.dictionary), pc.ascii_upper(encoded.dictionary))  # a word is never blank
    of_chunk = pa.array([_atoms_in(chunk) for chunk in folded.to_pylist()], pa.list_(pa.string()))
    distinct = of_chunk.flatten().dictionary_encode()
    found = Ragged(of_chunk.offsets.to_numpy(), distinct.indices.to_numpy()).take(encoded.indices.to_numpy())
    offsets = found.offsets[chunks.offsets.to_numpy()]
    spelled = pa.ListArray.from_arrays(offsets.astype(np.int32), distinct.dictionary.take(found.values))
    terms = Ragged(offsets, terms_of(distinct.dictionary)[found.values])
    return Atoms(_times_as_by(terms), pc.binary_join(spelled, " "))


def _times_as_by(terms: Ragged) -> Ragged:
    """The X of `1/2 X 3` is optional, unlike that of `X LARGE`."""
    times, by = terms_of(["X", "BY"])
    at = np.flatnonzero(terms.values[:-1] == times)
    terms.values[at[(kind_of(terms.values[at + 1]) == NUMBER) & ~np.isin(at + 1, terms.offsets)]] = by
    return terms


@lru_cache(1 << 17)
def _atoms_in(chunk: str) -> list[str]:
    spellings = _spellings()
    if chunk.isascii() and chunk.isalpha():
        return [spellings.get(chunk, chunk)]
    if "," in chunk:
        chunk = _THOUSANDS.sub(lambda found: found[0].replace(",", ""), chunk)
    return [
        _plain_decimal(atom) if "." in atom else spellings.get(atom, atom) for atom in _atom_pattern().findall(chunk)
    ]


def _plain_decimal(number: str) -> str:
    """`.50` and `0.5` are one number, and so are `2.0` and `2`."""
    if number.count(".") > 1 or "/" in number:
        return number
    whole, fraction = number.split(".")
    return f"{whole or 0}.{fraction}".rstrip("0").rstrip(".") if fraction.strip("0") else whole or "0"


@cache
def _spellings() -> dict[str, str]:
    return lexicon().spellings | _SIGNS


@cache
def _atom_pattern() -> re.Pattern[str]:
    marks = "".join(chr(code) for code in range(0x300, 0x2000) if unicodedata.category(chr(code)).startswith("M"))
    return re.compile(
        r"(?:^-(?=\d+(?:\.\d+)?(?:°|V)))?\d+(?:[./]\d+)*"  # a dash is a minus sign only before degrees or volts
        r"|(?<![^\W\dX])\.\d+"
        rf"|[{_IDEOGRAPHS}]|(?:[^\W\d_{_IDEOGRAPHS}]|[{marks}])+"
        r"""|(?<=\d)(?:"|''|'(?!S))|(?<=\w)\+(?![\w.])|^\+$|\([-+]\)"""
    )
