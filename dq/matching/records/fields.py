"""A record's fields, and each value's cleaned text and packed code."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from dq.matching.column_kinds import Kind
from dq.matching.counts import TermCounts
from dq.settings import Settings
from dq.text.chunks import flat
from dq.text.hashing import Hashes, combine, hash_texts
from dq.text.markup import without_markup
from dq.text.normalize import fold
from dq.text.values import to_dates, to_numbers

# A code holds, from the top: hashes of the value's first letter (6 bits), head (8), tail (8) and whole (34), and its
# rarity (8). A blank is 0.
INITIAL_SHIFT, HEAD_SHIFT, TAIL_SHIFT, VALUE_SHIFT = (np.uint64(bits) for bits in (58, 50, 42, 8))
BYTE = np.uint64(0xFF)
_WHOLE = np.uint64((1 << 34) - 1)
STEPS_A_NAT = 8  # rarity is -ln(share of rows), kept in a byte

# How often two unrelated rows agree, as assumed until there are enough rows to tell.
USUAL_CHANCE: dict[str, float] = {
    "text": 1e-4,
    "name": 1e-3,
    "identifier": 1e-5,
    "date": 1e-4,
    "number": 1e-2,
    "price": 1e-2,
    "category": 0.25,
}
_ASSUMED_ROWS = 300
_MOST_COPIES = 20


class Field(Settings):
    column: str
    kind: Kind
    address: bool = False
    place: bool = False  # an address, or headed as a part of one
    incidental: bool | None = None  # differs among matches, as a time stamp does; None lets the data decide
    by_words: bool = False  # compared as a set of words rather than letter by letter
    principal: bool = False  # tells related things apart, as a given name or a title does
    day_first: bool = False
    end_length: int = 3  # letters in the head and in the tail; a typo leaves one of them whole
    chance: float = 0.01  # that two random rows agree

    @property
    def wordy(self) -> bool:
        return self.kind in ("name", "text")

    @property
    def selective(self) -> bool:
        return self.chance < 0.05 and self.kind != "price"


def principal_of(fields: list[Field]) -> int:
    return next((number for number, field in enumerate(fields) if field.principal), 0)


def read_field(field: Field, texts: pa.Array | pa.ChunkedArray) -> tuple[pa.Array, Hashes]:
    """Cleaned text and codes without rarity. Each distinct value is read once."""
    filled = texts.cast(pa.string()).fill_null("")
    encoded = flat(filled).dictionary_encode()
    cleaned = _cleaned(field, encoded.dictionary)
    return cleaned.take(encoded.indices), _codes(field, cleaned)[encoded.indices.to_numpy()]


def value_of(codes: Hashes) -> Hashes:
    """Equal for equal values, in whichever field they stand."""
    return codes >> VALUE_SHIFT & _WHOLE


def terms_of(codes: Hashes, number: int) -> Hashes:
    return value_of(codes) + np.uint64(0x9E3779B1 * (number + 1))


def rarity_of(terms: Hashes, counts: TermCounts, usual_chance: float, least: float = 1) -> NDArray[np.uint8]:
    """In a small file a value that repeats is more likely a duplicate than a common value, hence the assumed rows."""
    seen = counts.of(terms).astype(np.float32)
    assumed = (np.where(seen > 2, seen - 1, least) + _ASSUMED_ROWS * usual_chance) / (counts.rows + _ASSUMED_ROWS)
    share = np.clip(np.maximum(assumed, (seen - _MOST_COPIES) / max(counts.rows, 1)), 1e-13, 1)
    return np.rint(-STEPS_A_NAT * np.log(share)).astype(np.uint8)


def plain_words(texts: pa.Array) -> pa.Array:
    """Folded words with single spaces between them; a blank is empty."""
    joined = pc.replace_substring(fold(without_markup(texts)).fill_null(""), "'", "")
    marked = pc.match_substring_regex(joined, "[^A-Z0-9 ]")
    spaced = pc.replace_substring_regex(joined.filter(marked), r"[^\pL\pN\pM]+", " ")
    return pc.replace_with_mask(joined, marked, pc.ascii_trim_whitespace(spaced))


def _cleaned(field: Field, values: pa.Array) -> pa.Array:
    words = plain_words(values)
    if field.by_words:
        return words
    letters = pc.replace_substring(words, " ", "")
    if field.kind == "date":
        return pc.coalesce(pc.replace_substring(to_dates(values, field.day_first), "-", ""), letters)
    if field.kind in ("number", "price"):
        return pc.coalesce(pa.array(to_numbers(values), from_pandas=True).cast(pa.string()), letters)
    # Spreadsheets drop an identifier's leading zeros, and one that is all zeros is a placeholder.
    return pc.ascii_ltrim(letters, "0") if field.kind == "identifier" else letters


def _codes(field: Field, cleaned: pa.Array) -> Hashes:
    letters = pc.replace_substring(cleaned, " ", "") if field.by_words else cleaned
    whole = hash_texts(letters)
    head = hash_texts(pc.utf8_slice_codeunits(letters, 0, field.end_length))
    tail = combine(hash_texts(pc.utf8_slice_codeunits(letters, -field.end_length)), 1)
    initial = hash_texts(pc.utf8_slice_codeunits(letters, 0, 1)) if field.wordy else head >> np.uint64(8)
    codes = initial << INITIAL_SHIFT | np.maximum(whole & _WHOLE, 1) << VALUE_SHIFT
    codes |= np.maximum(head & BYTE, 1) << HEAD_SHIFT | np.maximum(tail & BYTE, 1) << TAIL_SHIFT
    return np.where(whole == 0, np.uint64(0), codes)
