"""A pack's regexes. All run on RE2, whose time is linear in the text, so none can hang a job."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import re2

from dq.errors import did_you_mean
from dq.parsing.tokens import NO_SPANS, Indices, Mask, Spans, Tokens, ranges

_REFERENCE = re.compile(r"%\{(\w+)(?::(\w+))?\}")
_GROUP_NAME = re.compile(r"(?<![\\[])\(\?P?<\w+>")
_LONGEST_PATTERN = 50_000
_MOST_PHRASES = 10_000
# Each search is linear, but one may follow another: this bounds how often a text can be read again.
_LONGEST_STRETCH = 200
# A longer alternation may pass RE2's limit on the size of a program.
_LONGEST_UNION = 3_000


def expand(pattern: str, definitions: Mapping[str, str], grouped: bool = True) -> str:
    """Fill in `%{name}`, and `%{name:group}` as a named group."""

    def fill(found: re.Match[str]) -> str:
        if found[1] not in definitions:
            raise ValueError(f'there is no definition "{found[1]}". {did_you_mean(found[1], definitions)}')
        opening = f"(?P<{found[2]}>" if found[2] else "(?:"
        return f"{opening}{definitions[found[1]]})" if grouped else definitions[found[1]]

    for _ in range(20):
        pattern, filled = _REFERENCE.subn(fill, pattern)
        if not filled:
            return pattern
        if len(pattern) > _LONGEST_PATTERN:
            break
    raise ValueError("its definitions refer to themselves, or make it too long")


def alternatives(phrase: str, definitions: Mapping[str, str]) -> list[str]:
    """`HEX|HX NUT` stands for `HEX NUT` and `HX NUT`."""
    if "|" not in phrase and "%" not in phrase:
        return [phrase]
    choices = [word.split("|") for word in expand(phrase, definitions, grouped=False).split()]
    if prod(map(len, choices)) > _MOST_PHRASES:
        raise ValueError(f'"{phrase}" stands for more than {_MOST_PHRASES:,} phrases')
    return [" ".join(words) for words in product(*choices)]


@lru_cache(1024)
def compiled(pattern: str) -> Any:
    options = re2.Options()
    options.log_errors, options.case_sensitive = False, False
    try:
        return re2.compile(pattern, options)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
        raise ValueError(f"the regex is not valid ({cause}). RE2 has no look-around or back-references") from error


def any_of(texts: Iterable[str]) -> str:
    """A regex for these very texts. Sorted, they share their beginnings when compiled."""
    return "|".join(map(re.escape, sorted(texts))) or r"\b\B"


def whole_words(pattern: str) -> str:
    return f"(?:^| )(?i:{pattern})(?: |$)"


@lru_cache(256)
def union(patterns: tuple[str, ...]) -> str | None:
    """One regex that matches wherever any of these does, unless it would be too large."""
    joined = "|".join(f"(?:{_GROUP_NAME.sub('(?:', pattern)})" for pattern in patterns)
    try:
        return joined if len(joined) < _LONGEST_UNION and compiled(whole_words(joined)) else None
    except ValueError:
        return None


def words_matching(pattern: str, words: pa.Array) -> Mask:
    if not len(words):  # Compiling is most of the cost of a call.
        return np.zeros(0, bool)
    return pc.match_substring_regex(words, f"^(?i:{pattern})$").to_numpy(zero_copy_only=False)


class Stretches:
    """The unbroken runs of some tokens, each as a text that a regex can search."""

    def __init__(self, tokens: Tokens, at: Indices) -> None:
        self._tokens, self._at = tokens, at
        opens = np.ones(len(at), bool)
        opens[1:] = (np.diff(at) != 1) | (np.diff(tokens.row.take(at)) != 0)
        self._counts = np.diff(np.flatnonzero(opens), append=len(at))
        if self._counts.max(initial=0) > _LONGEST_STRETCH:
            opens = ranges(np.zeros_like(self._counts), self._counts) % _LONGEST_STRETCH == 0
            self._counts = np.diff(np.flatnonzero(opens), append=len(at))
        self._texts = tokens.lexicon.join(tokens.word.take(at), self._counts)

    def holding(self, pattern: str) -> Indices:
        """The tokens of the stretches in which the pattern is found."""
        found = pc.match_substring_regex(self._texts, whole_words(pattern)).to_numpy(zero_copy_only=False)
        return self._at[ranges((np.cumsum(self._counts) - self._counts)[found], self._counts[found])]

    def find(self, pattern: str) -> Spans:
        """Matches that begin and end with a token."""
        found = self._search(pattern)
        if not len(found):
            return found
        # A match uses up the space after it, so one that directly follows it needs a second search.
        stretch = np.repeat(np.arange(len(self._counts)), self._counts)
        has_match = np.zeros(len(self._counts), bool)
        has_match[stretch[found.label]] = True
        again = has_match[stretch]
        again[ranges(found.label, found.stop - found.start)] = False
        more = Stretches(self._tokens, self._at[again])._search(pattern)
        both = Spans(
            np.append(found.start, more.start), np.append(found.stop, more.stop), np.append(found.label, more.label)
        )
        return both[np.argsort(both.start, kind="stable")]

    def _search(self, pattern: str) -> Spans:
        """Each span's label is where it starts among these tokens."""
        if not len(self._at):
            return NO_SPANS
        marked = pc.replace_substring_regex(self._texts, whole_words(pattern), "\x01\\0\x01")
        size = np.frombuffer(marked.buffers()[1], np.int32)[len(marked)]
        marks = np.flatnonzero(np.frombuffer(marked.buffers()[2], np.uint8, size) == 1)
        if not len(marks):
            return NO_SPANS
        widths = self._tokens.lexicon.widths(self._tokens.word[self._at]) + 1
        widths[np.cumsum(self._counts) - 1] -= 1
        edges = np.searchsorted(np.cumsum(widths) - widths, marks - np.arange(len(marks)))
        first, after = edges[::2], edges[1::2]
        first, after = first[after > first], after[after > first]
        return Spans(self._at[first], self._at[after - 1] + 1, first)
