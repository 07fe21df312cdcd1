"""Comparing words that OCR has read with the words that should be there."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

_SAME_SHAPE = str.maketrans("01L58246", "OIISBZAG")


@lru_cache(maxsize=1 << 14)
def shape_of(text: str) -> str:
    """Letters and digits only, without accents or case, and with look-alikes made one: `5jövik` is `SJOVIK`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.upper()))).translate(_SAME_SHAPE)


def resembles(read: str, word: str) -> bool:
    """True within one misread character in four."""
    wanted = shape_of(word)
    return Levenshtein.distance(shape_of(read), wanted) <= (len(wanted) + 1) // 4


def find_phrase(words: Sequence[str], phrases: Sequence[str]) -> tuple[int, int] | None:
    """Where one of `phrases` starts and ends among `words`, even if OCR has added or lost a space in it."""
    spans = [
        (Levenshtein.distance(shape_of(read), shape_of(phrase)), start, end)
        for phrase in phrases
        for start in range(len(words))
        for end in range(start + 1, min(start + phrase.count(" ") + 2, len(words)) + 1)
        if not words[end - 1].isdigit() and resembles(read := "".join(words[start:end]), phrase)
    ]
    return min(spans)[1:] if spans else None


def name_similarity(read: str, on_file: str) -> float | None:
    """From 0 to 1, or None if either is blank. A long name may have been cut short to fit its column."""
    seen, known = shape_of(read), shape_of(on_file)
    if not seen or not known:
        return None
    return max(fuzz.ratio(seen, known), fuzz.ratio(seen, known[: max(len(seen), 15)])) / 100
