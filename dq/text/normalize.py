"""One spelling for text that people would call the same."""

import re
import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

from dq.text.chunks import flat

_PLACEHOLDERS = pa.array(["N/A", "#N/A", "N.A.", "NULL", "NONE", "UNKNOWN", "TBD", "NOT AVAILABLE"])
_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("“”„″", '"')
    | dict.fromkeys("‘’′´", "'")
    | dict.fromkeys("™®©\u200b\ufeff\xad", "")
    | {"×": "X", "⁄": "/", "º": "°"}
)
# A sign whose UTF-8 bytes were once read as Mac Roman or Windows-1252 arrives as valid but wrong characters.
_MANGLED_SIGNS = {
    wrong: sign
    for sign in "×°µμΩΩ±½¼¾Øø²³–—“”’″®™℃"
    for encoding in ("mac_roman", "cp1252", "latin_1")
    if "\ufffd" not in (wrong := sign.encode().decode(encoding, "replace"))
}
_MANGLED = re.compile("|".join(map(re.escape, _MANGLED_SIGNS)))
_FRACTION_AFTER_DIGIT = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
# Only Latin, Greek and Cyrillic accents go: in Indic scripts a mark is a vowel.
_UNACCENTED = str.maketrans(
    dict.fromkeys(map(chr, range(0x300, 0x370)), "") | {"Ł": "L", "Đ": "D", "Ø": "O", "Æ": "AE", "Œ": "OE"}
)


def repair(texts: pa.Array | pa.ChunkedArray) -> pa.Array:
    """Plain signs, compatibility forms (NFKC) and single spaces. Letter case stays, for `mΩ` is not `MΩ`."""
    return _single_spaced(_where_not_ascii(flat(texts.cast(pa.string())), upper=False))


def fold(texts: pa.Array | pa.ChunkedArray) -> pa.Array:
    """Repaired, in upper case and without accents. Placeholders and text with no letter or digit become null."""
    folded = _single_spaced(pc.ascii_upper(_where_not_ascii(flat(texts.cast(pa.string())), upper=True)))
    says_something = pc.and_not(pc.match_substring_regex(folded, r"[\pL\pN]"), pc.is_in(folded, _PLACEHOLDERS))
    return pc.if_else(says_something, folded, None)


def _single_spaced(texts: pa.Array) -> pa.Array:
    return pc.binary_join(pc.ascii_split_whitespace(pc.ascii_trim_whitespace(texts)), " ")


def _where_not_ascii(texts: pa.Array, upper: bool) -> pa.Array:
    unusual = pc.invert(pc.string_is_ascii(texts)).fill_null(False)
    if not unusual.true_count:
        return texts
    rewritten = [_repair_one(text) for text in texts.filter(unusual).to_pylist()]
    if upper:
        rewritten = [_upper_unaccented(text) for text in rewritten]
    return pc.replace_with_mask(texts, unusual, pa.array(rewritten, pa.string()))


def _repair_one(text: str) -> str:
    text = _MANGLED.sub(lambda found: _MANGLED_SIGNS[found[0]], text)
    text = _FRACTION_AFTER_DIGIT.sub(" ", text).translate(_PLAIN_SIGNS)
    return unicodedata.normalize("NFKC", text).replace("⁄", "/")


def _upper_unaccented(text: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text.upper()).translate(_UNACCENTED))
