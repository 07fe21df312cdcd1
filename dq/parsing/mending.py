"""Mending what narrow fields do to words: running them together and cutting them short."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from os.path import commonprefix

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.parsing.patterns import any_of
from dq.parsing.quantities import Units
from dq.parsing.tokens import Spans, Tokens

_LONGEST_RUN = 48
_SHORTEST_STUMP = 4
_FILLS_A_FIELD = 14
# A regex of all known words rules most words out at once, but takes milliseconds to compile, and RE2 limits its size.
_WORTH_SIFTING, _LONGEST_SIEVE = 1_000, 50_000
# RESIN is not RES IN, and a long number makes a part number.
_LEFT_WHOLE = re.compile(r"^(?=[A-Z]{1,5}$).+[AEIOU]|(?<![\d.])\d{5}\d*(?![\d.A-ZΩ%])")
_SIZE = re.compile(r"[#M]?\.?\d(?:[\d./\"-]*[\d\"])?|X", re.ASCII)
_THREAD = re.compile(r"M\d|#|[\d.]+[-/\"]", re.ASCII)
_INSIDE_NUMBER = re.compile(r"\d\d|\d\.\d|\.\d", re.ASCII)
_INSIDE_FRACTION = re.compile(r"\d[-/]\d", re.ASCII)
# The dot of GR.8 parts two words; that of X.25 or HHCS.312 begins a number.
_SEPARATOR = re.compile(r"(?<=.)[-/+]|(?<=[A-WYZ])\.(?!\d{3})|(?<=\d)\.(?=[A-Z])")


class Mender:
    def __init__(self, known: Collection[str], units: Units) -> None:
        self._known, self._units = known, units
        self._openings = {word[:2] for word in known if len(word) > 1}
        self._stumps = {word[:end] for word in known if word.isalpha() for end in range(_SHORTEST_STUMP, len(word))}
        self._pieces = lru_cache(100_000)(self._pieces_anew)
        suffix, infix = units.suffix_pattern, units.infix_pattern
        number = rf'[-/+.X#M±"\d]|(?:[\d-]|(?:{infix})\d)(?:{suffix})?'
        self._only_pieces = rf"^(?:{any_of(word for word in known if len(word) > 1)}|{number})+(?:/[A-Z]|[A-Z]{{4,}})?$"
        self._one_quantity = rf"^±?(?:0|[1-9]\d{{0,8}})(?:\.\d{{1,9}})?(?:{suffix})$"

    def cuts(self, words: pa.Array) -> dict[str, tuple[str, ...]]:
        """The pieces of each word that comes apart."""
        if len(words) >= _WORTH_SIFTING and len(self._only_pieces) <= _LONGEST_SIEVE:
            words = words.filter(pc.invert(pc.match_substring_regex(words, self._one_quantity)))
            words = words.filter(pc.match_substring_regex(words, self._only_pieces))
        return {word: pieces for word in words.to_pylist() if len(pieces := self._pieces(word)) > 1}

    def _pieces_anew(self, word: str) -> tuple[str, ...]:
        """`M8X20ZP` is M8, X, 20 and ZP. A word is cut only if every piece is a known word, a quantity or a size."""
        if len(word) > _LONGEST_RUN or word in self._known or _LEFT_WHOLE.search(word):
            return (word,)
        return self._cut_from(word, 0, {}) or (word,)

    def _cut_from(self, word: str, start: int, best: dict[int, tuple[str, ...] | None]) -> tuple[str, ...] | None:
        """The fewest pieces that make up the rest of the word."""
        if start == len(word):
            return ()
        if start in best:
            return best[start]
        ways = []
        if _SEPARATOR.match(word, start) and (rest := self._cut_from(word, start + 1, best)):
            per = word[start] == "/" and word[start - 1].isdigit() and rest[0].isalpha()
            ways.append(("/", *rest) if per else rest)
        opening = word[start : start + 2]
        if not opening[0].isalpha() or opening[0] in "MX" or len(opening) == 1 or opening in self._openings:
            for stop in range(len(word), start, -1):
                if self._is_piece(word, start, stop) and (rest := self._cut_from(word, stop, best)) is not None:
                    ways.append((word[start:stop], *rest))
        best[start] = min(ways, key=len, default=None)
        return best[start]

    def _is_piece(self, word: str, start: int, stop: int) -> bool:
        if _INSIDE_NUMBER.match(word, stop - 1):
            return False
        piece, in_fraction = word[start:stop], _INSIDE_FRACTION.match(word, stop - 1)
        if piece == "X":
            return not word[stop].isalpha() if stop < len(word) else bool(_THREAD.match(word))
        if stop == len(word) and start and self._is_last_piece(word, piece):
            return True
        if piece in self._known and len(piece) > (3 if in_fraction else 1):
            return True
        if _SIZE.fullmatch(piece):
            return not in_fraction or (word[-1].isalpha() and word[stop + 1 :] in self._known)
        return not piece.isalpha() and self._units.read(piece) is not None

    def _is_last_piece(self, word: str, piece: str) -> bool:
        """A code letter may end a list, as in 10UF/16V/K, and a stump a run that fills its field."""
        if len(piece) == 1:
            return piece.isalpha() and word[-2] == "/" and word.count("/") > 2
        return len(word) >= _FILLS_A_FIELD and piece in self._stumps


def stumps(known: Collection[str], whole_words: Collection[str]) -> dict[str, str]:
    """Each beginning that only one of `whole_words` has (or one and its plural), and is no word itself."""
    owners: dict[str, list[str]] = {}
    for word in whole_words:
        for length in range(_SHORTEST_STUMP, len(word) if word.isalpha() else 0):
            owners.setdefault(word[:length], []).append(word)
    shared = {stump: commonprefix(words) for stump, words in owners.items() if stump not in known}  # noqa: RUF071
    return {stump: word for stump, word in shared.items() if word in whole_words}


def complete_last_words(tokens: Tokens, completions: Mapping[str, str]) -> Tokens:
    """A field that was cut at a fixed width can only end in a stump."""
    last = np.flatnonzero(np.diff(tokens.row, append=-1))
    last = last[tokens.lexicon.among(completions)[tokens.word[last]]]
    words, label = np.unique(tokens.word[last], return_inverse=True)
    return tokens.replaced(Spans(last, last + 1, label), [(completions[word],) for word in tokens.lexicon.spell(words)])
