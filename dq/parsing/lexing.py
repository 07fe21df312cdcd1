"""From text to tokens. Each distinct word is spelled and cut once, and remembered."""

import re
from collections.abc import Collection, Sequence
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.parsing.tokens import Lexicon, Tokens, byte_edges, encoded, ranges
from dq.text.normalize import fold, repair

_REMEMBERED_WORDS = 400_000
_LONGEST_CUT = 200
_MILLI = "\ue000"
_MILLI_APART = r"([\d ]m) +((?i:ohms?)\b|[\x{3a9}\x{2126}])"
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
_THOUSANDS = re.compile(r"(?<![\w.,/-])[1-9]\d{0,2}(?:,\d{3})+(?![\d/%]|,\w)|(?<![\w.,/-])[1-9]\d?,000(?=/)")
_DECIMAL_COMMA = re.compile(r"((?:^|[X±(]|^M\d+-)M?(?:0(?=,\d{3}(?!\d))|\d{1,3}(?=,\d\d?(?!\d)))),(\d+)(?![./,-]\d)")
_TIMES = re.compile(r"(?<=[\d\"'M])\*(?=[\d.])")
_BREAK_SIGNS = frozenset(",;:()[]{}|!?、。")
_BREAKS = re.compile(rf"([{re.escape(''.join(_BREAK_SIGNS))}])|[\s*^_]+")
_SIZE = r"(?:#|M-?)?\.?\d[\d./\"#-]*(?:(?:MM|CM|IN|FT|M|G|'|UN[CF]?|N[CF])(?:-[\d.]+[AB]?)?(?![A-WYZ]))?"
_SIZES = re.compile(rf"({_SIZE}(?:X{_SIZE})+X?)([A-Z].*)?")
_THREAD_OR_INCHES = re.compile(r"^[M#]\d|\d[-/]\d|\"")
_AFTER_INCHES = re.compile(r"(?<=\d[\"'])-?(?=[A-WYZ][A-Z.]|[DHLW]$)")
_JOINED_WORD = re.compile(r"(?<![^-/.+&])([A-Z]{3,})(?:\.(?!\d)|(?=$|[-/]|[+&].))")
_WITH = re.compile(r"W/(?:O$)?")
_EDGES = re.compile(r"^[-+\"'=<>~]+(?=[A-Z])|(?<=[A-Z]{2})[\"']+$|(?<=.)[-=/]+$")
# Most words hold none of this, and skip all of the above.
_MAY_BE_CUT = re.compile(
    r"[^\w./@°±%#+~-]|_|\dX|[.#MNTGCFAB/-]X[\d.#M]|W/|\+[-/]|[A-Z]{3}[-/.+]|[-/.+][A-Z]{3}|^[-+~]+[A-Z]|[-/.]$|^$"
)

# A word's spelling, its tokens, and where each begins and ends.
Word = tuple[str, tuple[str, ...], tuple[int, ...]]


class Lexer:
    def __init__(self, known: Collection[str], milli_units: Collection[str]) -> None:
        """`known` words are freed from hyphens and slashes. In `milli_units` the small m is kept."""
        self._known = known
        tails = "|".join(sorted(re.escape(unit[1:]) for unit in milli_units)) or r"\b\B"
        self._milli = re.compile(rf"(?<![A-Za-z])m(?=(?i:{tails})(?![A-Za-z]))")
        self._words: dict[str, Word] = {}

    def tokenize(self, texts: pa.Array) -> Tokens:
        split = pc.ascii_split_whitespace(pc.replace_substring_regex(texts.fill_null(""), _MILLI_APART, r"\1\2"))
        distinct, which = encoded(split.flatten())
        spellings, tokens_of, edges_of = zip(*self._read(distinct), strict=True) if distinct else ((), (), ())
        lexicon = Lexicon()
        numbers = lexicon.add(chain.from_iterable(tokens_of))
        edges = np.fromiter(chain.from_iterable(edges_of), np.int64)
        sizes = np.fromiter(map(len, tokens_of), np.int64)
        source = pa.array(spellings, pa.large_string()).take(which)
        counts = sizes[which]
        piece = ranges((np.cumsum(sizes) - sizes)[which], counts)
        origin = np.repeat(np.frombuffer(source.buffers()[1], np.int64, len(which)), counts)
        row = np.repeat(pc.list_parent_indices(split).to_numpy(), counts)
        begin, end = origin + edges[::2][piece], origin + edges[1::2][piece]
        return Tokens(lexicon, source.buffers()[2], len(texts), row, numbers[piece], begin, end)

    def phrases(self, texts: Sequence[str]) -> list[tuple[str, ...]]:
        """A pack's phrases, cut just as a description would be."""
        distinct = list({word for text in texts for word in text.split()})
        words = dict(zip(distinct, self._read(distinct), strict=True))
        return [tuple(token for word in text.split() for token in words[word][1]) for text in texts]

    def _read(self, raw_words: list[str]) -> list[Word]:
        if len(self._words) > _REMEMBERED_WORDS:
            self._words = {}
        words = self._words  # Another thread may replace the attribute meanwhile.
        if new := [word for word in raw_words if word not in words]:
            words.update(zip(new, map(self._cut, self._spell(new)), strict=True))
        return list(map(words.__getitem__, raw_words))

    def _spell(self, words: list[str]) -> list[str]:
        repaired = pc.replace_substring(repair(pa.array(words, pa.string())), "μ", "u").to_pylist()
        marked = pa.array([self._milli.sub(_MILLI, word) if "m" in word else word for word in repaired], pa.string())
        return pc.replace_substring(pc.coalesce(fold(marked), pc.utf8_upper(marked)), _MILLI, "m").to_pylist()

    def _cut(self, word: str) -> Word:
        if not _MAY_BE_CUT.search(word):
            return word + " ", (word,), (0, len(word.encode()))
        word = _plain_signs(word)
        pieces = [piece for part in _BREAKS.split(word) if part for piece in self._pieces(part) if piece]
        tokens = tuple("," if piece in _BREAK_SIGNS else piece.rstrip(".") or "," for piece in pieces)
        return word + " ", tokens, tuple(byte_edges(word, pieces))

    def _pieces(self, part: str) -> list[str]:
        if len(part) == 1 or len(part) > _LONGEST_CUT or not _MAY_BE_CUT.search(part):
            return [part]
        pieces, done = [], 0
        if with_ := _WITH.match(part):
            pieces, part = [with_[0]], part[with_.end() :]
        for found in _JOINED_WORD.finditer(part):
            if found[1] in self._known:
                before = part[done : found.start()]
                per = before[-2:-1].isdigit() and before.endswith("/")  # 100/BOX
                pieces += [*_sizes_apart(before[:-1]), "/" * per, found[0]]
                done = found.end() + (not found[0].endswith("."))
        return pieces + _sizes_apart(part[done:])


def _plain_signs(word: str) -> str:
    word = _CONTROL.sub(" ", word).replace("''", '"').replace("+/-", "±").replace("+-", "±").replace("\\", "/")
    if "," in word:
        word = _THOUSANDS.sub(lambda found: found[0].replace(",", ""), word)
        if word.rstrip(",").count(",") == 1:
            word = _DECIMAL_COMMA.sub(r"\1.\2", word)
    return _TIMES.sub("X", word) if "*" in word else word


def _sizes_apart(part: str) -> list[str]:
    return [size for piece in _AFTER_INCHES.split(_EDGES.sub("", part)) for size in _around_times(piece)]


def _around_times(piece: str) -> list[str]:
    """`1/2-13X2ZP` is 1/2-13, X, 2 and ZP. Without a thread or inches, letters after it make it a code, as in 2X5P."""
    found = _SIZES.fullmatch(piece) if "X" in piece else None
    if not found or (found[2] and not _THREAD_OR_INCHES.search(found[1])):
        return [piece]
    return [*re.split("(X)", found[1].rstrip("-/")), found[2] or ""]
