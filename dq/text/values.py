"""Numbers and dates, read from text as people write them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from dq.text.chunks import flat

_CURRENCY_NAME = r"(?:USD|EUR|GBP|JPY|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|CNY|RMB|INR|BRL|MXN|ZAR|KR\.?|ZŁ|RS\.?)"
CURRENCY = rf"(?i)(?:US|CA|AU|NZ|HK|[ACRS])?\p{{Sc}}|^{_CURRENCY_NAME}|{_CURRENCY_NAME}$"
_PLAIN_NUMBER = r"^[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?$"
# The first that fits decides: (shape, thousands separators, whether the comma is the decimal sign).
_GROUPED_NUMBERS = [
    (r"[1-9]\d{0,2}(?:(?:,\d{3})+|(?:,\d{2})+,\d{3})(?:\.\d*)?", ",", False),
    (r"[1-9]\d{0,2}(?:(?:\.\d{3})+,\d*|(?:\.\d{3}){2,})", r"\.", True),
    (r"[1-9]\d{0,2}(?:[ ']\d{3})+(?:[.,]\d*)?", "[ ']", True),
    (r"\d*,\d+", " ", True),
]

_MONTHS = ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"]
_MONTH = (
    r"(?P<month>JAN(?:UARY)?|FEB(?:RUARY)?|MAR(?:CH)?|APR(?:IL)?|MAY|JUNE?|JULY?|AUG(?:UST)?|SEP(?:T|TEMBER)?"
    r"|OCT(?:OBER)?|NOV(?:EMBER)?|DEC(?:EMBER)?)\.?"
)
_DAY, _YEAR = r"(?P<day>\d\d?)(?:ST|ND|RD|TH|\.)?", r"(?P<year>\d{4}|\d\d)"
_TIME = r"(?:[T ]\d\d?:\d\d.*)?"
_SLASHED = rf"^(?P<month>\d\d?)[-/](?P<day>\d\d?)[-/]{_YEAR}{_TIME}$"
_DATE_SHAPES = [
    rf"^(?P<year>\d{{4}})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?){_TIME}$",
    r"^(?P<year>1[5-9]\d\d|2[01]\d\d)(?P<month>\d\d)(?P<day>\d\d)$",
    _SLASHED,
    rf"^(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}{_TIME}$",
    rf"^{_DAY}[-/ ]?{_MONTH},?[-/ ]?{_YEAR}{_TIME}$",
    rf"^{_MONTH}[-/ ]{_DAY},?[-/ ]{_YEAR}{_TIME}$",
]
_FIRST_YEAR_OF_1900S = 69  # POSIX's rule for years of two digits


def to_numbers(texts: pa.Array | pa.ChunkedArray) -> NDArray[np.float64]:
    """The number that each text is, or NaN. `1,234` is a thousand and more; `1,5` and `0,234` are decimals."""
    values, places = _distinct(texts)
    bare = pc.utf8_trim_whitespace(pc.replace_substring_regex(values, CURRENCY, ""))
    for pattern, plain in (
        (r"[\x{A0}\x{202F}\x{2009}’]", " "),
        (r"^[-−–] ?", "-"),
        (r"^\( ?([^()]*?) ?\)$", r"-\1"),
        (r"(\d)[,:.]-$", r"\1"),
    ):
        bare = pc.replace_substring_regex(bare, pattern, plain)
    for shape, separators, decimal_comma in _GROUPED_NUMBERS:
        fits = pc.match_substring_regex(bare, rf"^[-+]?{shape}$")
        if fits.true_count:
            joined = pc.replace_substring_regex(bare, separators, "")
            bare = pc.if_else(fits, pc.replace_substring(joined, ",", ".") if decimal_comma else joined, bare)
    plain_numbers = pc.if_else(pc.match_substring_regex(bare, _PLAIN_NUMBER), bare, None)
    numbers = pc.utf8_ltrim(plain_numbers, "+").cast(pa.float64()).to_numpy(zero_copy_only=False)
    return np.where(np.isfinite(numbers), numbers, np.nan)[places]


def to_dates(texts: pa.Array | pa.ChunkedArray, day_first: bool = False) -> pa.Array:
    """Each text as `YYYY-MM-DD`, or null. `day_first` settles `03/04/2020`; `13/04/2020` settles itself."""
    values, places = _distinct(texts)
    values = pc.ascii_upper(values)
    year, month, day = np.zeros((3, len(values)), np.int64)
    for shape in _DATE_SHAPES:
        parts = pc.extract_regex(values, shape)
        fits = parts.is_valid().to_numpy(zero_copy_only=False)
        if not fits.any():
            continue
        parts = parts.drop_null()
        years, months, days = _years(parts.field("year")), _months(parts.field("month")), _whole(parts.field("day"))
        if shape == _SLASHED:
            turned = (months > 12) | (day_first & (days <= 12))
            months, days = np.where(turned, days, months), np.where(turned, months, days)
        year[fits], month[fits], day[fits] = years, months, days
    months_since_1970 = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
    dates = months_since_1970.astype("datetime64[D]") + (day - 1)
    real = (year > 0) & (month >= 1) & (month <= 12) & (dates.astype("datetime64[M]") == months_since_1970)
    return pa.array(dates, mask=~real).cast(pa.string()).take(places)


def writes_day_first(texts: pa.Array | pa.ChunkedArray) -> bool:
    """Whether more of a column's dates can only be day first (`13/04/2020`) than only month first."""
    parts = pc.extract_regex(_distinct(texts)[0], _SLASHED).drop_null()
    return bool((_whole(parts.field("month")) > 12).sum() > (_whole(parts.field("day")) > 12).sum())


def _distinct(texts: pa.Array | pa.ChunkedArray) -> tuple[pa.Array, NDArray[np.int32]]:
    filled = texts.cast(pa.string()).fill_null("")
    encoded = flat(filled).dictionary_encode()
    return pc.utf8_trim_whitespace(encoded.dictionary), encoded.indices.to_numpy()


def _whole(digits: pa.Array) -> NDArray[np.int64]:
    return digits.cast(pa.int64()).to_numpy()


def _years(digits: pa.Array) -> NDArray[np.int64]:
    years = _whole(digits)
    century = np.where(years >= _FIRST_YEAR_OF_1900S, 1900, 2000)
    return np.where(pc.binary_length(digits).to_numpy() == 2, years + century, years)


def _months(written: pa.Array) -> NDArray[np.int64]:
    named = pc.index_in(pc.utf8_slice_codeunits(written, 0, 3), pa.array(_MONTHS))
    return _whole(pc.add(named, 1) if named.null_count == 0 else written)
