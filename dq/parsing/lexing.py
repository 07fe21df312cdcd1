"""From text to tokens. Each distinct word is spelled and cut once, and remembered."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.parsing.patterns import any_of
from dq.parsing.tokens import Lexicon, Tokens, byte_edges, ranges
from dq.text.normalize import fold, repair

_REMEMBERED_WORDS = 400_000
_LONGEST_CUT = 200
_MILLI = "\ue000"
_MILLI_APART = r"([\d ]m) +((?i:ohms?)\b|[\x{3a9}\x{2126}])"
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
_ODD_SIGNS = re.compile(r"[\x00-\x1f\x7f'&+\\*]|,\d")
_THOUSANDS = re.compile(r"(?<![\w.,/-])[1-9]\d{0,2}(?:,\d{3})+(?![\d/%]|,\w)|(?<![\w.,/-])[1-9]\d?,000(?=/)")
_DECIMAL_COMMA = re.compile(r"((?:^|[X±(]|^M\d+-)M?(?:0(?=,\d{3}(?!\d))|\d{1,3}(?=,\d\d?(?!\d)))),(\d+)(?![./,-]\d)")
_INITIALS = re.compile(r"(?<![\w.])(?:[A-Z]\.){2,}[A-Z](?=\.?(?:$|[,;:)]))")
# Some makers list ratings with dots between: 1.5HP..1740RPM.145T.TEFC
_RATING_AND_DOT = re.compile(r"\d[A-Z]{2,3}\.")
_LIST_DOTS = re.compile(r"(?<=[A-Z])\.+|(?<=\d)\.(?=[A-Z])")
_AND_A_FRACTION = re.compile(r"(?<=\d)&(?=\d\d?/\d)")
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
# Most words hold none of this, and skip all of the above. RE2 runs it too, and there \w is only ASCII.
_MAY_BE_CUT = re.compile(
    r"[^\wΩ./@°±%#+~-]|_|\dX|[.#MNTGCFAB/-]X[\d.#M]|W/|\+[-/]|[A-Z]{3}[-/.+]|[-/.+][A-Z]{3}|^[-+~]+[A-Z]|[-/.]$"
    r"|[A-Z]\.\w+\.[\w.]"
)
_WORDS = pa.schema([("raw", pa.string()), ("spelling", pa.string()), ("tokens", pa.list_(pa.string()))])


class Lexer:
    def __init__(self, known: Collection[str], milli_units: Collection[str]) -> None:
        """`known` words are freed from hyphens and slashes. In `milli_units` the small m is kept."""
        self._known = known
        tails = any_of(unit[1:] for unit in milli_units)
        self._milli = re.compile(rf"(?<![A-Za-z])m(?=(?i:{tails})(?![A-Za-z]))")
        self._words = _WORDS.empty_table()
        self._phrase_words: dict[str, list[str]] = {}
        self._placed = lru_cache(100_000)(self._placed_anew)

    def tokenize(self, texts: pa.Array, with_edges: bool = False) -> Tokens:
        """Only tokens `with_edges` can say how they were written."""
        split = pc.ascii_split_whitespace(pc.replace_substring_regex(texts.fill_null(""), _MILLI_APART, r"\1\2"))
        coded = split.flatten().dictionary_encode()
        words, which = self._read(coded.dictionary), coded.indices.to_numpy().astype(np.int64)
        tokens_of = words["tokens"].combine_chunks()
        lexicon, numbers = Lexicon.of(tokens_of.flatten())
        sizes = tokens_of.value_lengths().to_numpy().astype(np.int64)
        counts = sizes.take(which)
        piece = ranges((np.cumsum(sizes) - sizes).take(which), counts)
        lengths = np.diff(np.concatenate([[0], np.cumsum(counts)])[split.offsets.to_numpy()])
        tokens = Tokens(lexicon, len(texts), np.repeat(np.arange(len(texts)), lengths), numbers.take(piece))
        if not with_edges:
            return tokens
        placed = list(map(self._placed, words["spelling"].to_pylist()))
        edges = np.fromiter(chain.from_iterable(edges for _, edges in placed), np.int64)
        source = pa.array([text for text, _ in placed], pa.large_string()).take(which)
        origin = np.repeat(np.frombuffer(source.buffers()[1], np.int64, len(which)), counts)
        return replace(tokens, source=source.buffers()[2], edges=origin[:, None] + edges.reshape(-1, 2)[piece])

    def phrases(self, texts: Sequence[str]) -> list[tuple[str, ...]]:
        """A pack's phrases, cut just as a description would be."""
        words = self._phrase_words
        if new := list({word for text in texts for word in text.split() if word not in words}):
            words.update(zip(new, self._read_anew(pa.array(new, pa.string()))["tokens"].to_pylist(), strict=True))
        return [tuple([token for word in text.split() for token in words[word]]) for text in texts]

    def _read(self, raw: pa.Array) -> pa.Table:
        """A row of _WORDS for each of some distinct words."""
        words = self._words  # Another thread may replace the attribute meanwhile.
        if len(words) > _REMEMBERED_WORDS:
            words = _WORDS.empty_table()
        asked = pc.index_in(words["raw"], raw).fill_null(-1).to_numpy()
        place = np.full(len(raw), -1)
        place[asked[asked >= 0]] = np.flatnonzero(asked >= 0)
        if len(new := np.flatnonzero(place < 0)):
            place[new] = len(words) + np.arange(len(new))
            self._words = words = pa.concat_tables([words, self._read_anew(raw.take(new))]).combine_chunks()
        return words.take(place)

    def _read_anew(self, raw: pa.Array) -> pa.Table:
        spellings = self._spell(raw)
        may_be_cut = pc.match_substring_regex(spellings, f"{_MAY_BE_CUT.pattern}|^$")
        whole = pa.ListArray.from_arrays(np.arange(len(raw) + 1, dtype=np.int32), spellings)
        cut = pa.array(
            map(self._tokens, spellings.filter(may_be_cut).to_pylist()), whole.type, size=may_be_cut.true_count
        )
        order = np.arange(len(raw))
        order[may_be_cut.to_numpy(zero_copy_only=False)] = len(raw) + np.arange(len(cut))
        return pa.table([raw, spellings, pa.concat_arrays([whole, cut]).take(order)], schema=_WORDS)

    def _spell(self, words: pa.Array) -> pa.Array:
        repaired = pc.replace_substring(repair(words), "μ", "u")
        has_m = pc.match_substring_regex(repaired, "(?:^|[^A-Za-z])m")
        milli = [self._milli.sub(_MILLI, word) for word in repaired.filter(has_m).to_pylist()]
        marked = pc.replace_with_mask(repaired, has_m, pa.array(milli, pa.string()))
        return pc.replace_substring(pc.coalesce(fold(marked), pc.utf8_upper(marked)), _MILLI, "m")

    def _tokens(self, word: str) -> list[str]:
        return ["," if piece in _BREAK_SIGNS else piece.rstrip(".") or "," for piece in self._cut(_plain_signs(word))]

    def _placed_anew(self, word: str) -> tuple[str, list[int]]:
        """The word as it is quoted, and the bytes at which its tokens begin and end."""
        word = _plain_signs(word)
        return word + " ", byte_edges(word, self._cut(word))

    def _cut(self, word: str) -> list[str]:
        pieces: list[str] = []
        for part in filter(None, _BREAKS.split(word)):
            is_whole = len(part) == 1 or len(part) > _LONGEST_CUT or not _MAY_BE_CUT.search(part)
            pieces += [part] if is_whole else filter(None, self._pieces(part))
        return pieces

    def _pieces(self, part: str) -> list[str]:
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
    if word.count(".") > 1:
        word = _INITIALS.sub(lambda found: found[0].replace(".", ""), word)
        if len(_RATING_AND_DOT.findall(word)) > 2:
            word = _LIST_DOTS.sub(";", word)
    if not _ODD_SIGNS.search(word):
        return word
    word = _CONTROL.sub(" ", word).replace("''", '"').replace("+/-", "±").replace("+-", "±").replace("\\", "/")
    if "," in word:
        word = _THOUSANDS.sub(lambda found: found[0].replace(",", ""), word)
        if word.rstrip(",").count(",") == 1:
            word = _DECIMAL_COMMA.sub(r"\1.\2", word)
    if "&" in word:
        word = _AND_A_FRACTION.sub("-", word)
    return _TIMES.sub("X", word) if "*" in word else word


def _sizes_apart(part: str) -> list[str]:
    if not part or part.isalpha():
        return [part]
    return [size for piece in _AFTER_INCHES.split(_EDGES.sub("", part)) for size in _around_times(piece)]


def _around_times(piece: str) -> list[str]:
    """`1/2-13X2ZP` is 1/2-13, X, 2 and ZP. Without a thread or inches, letters after it make it a code, as in 2X5P."""
    found = _SIZES.fullmatch(piece) if "X" in piece else None
    if not found or (found[2] and not _THREAD_OR_INCHES.search(found[1])):
        return [piece]
    return [*re.split("(X)", found[1].rstrip("-/")), found[2] or ""]
