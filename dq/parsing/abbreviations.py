"""Guessing which words are short for which, from their letters and from the company that they keep."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

import pyarrow as pa
import yaml

# Too many words stand in such a place for it to say that two of them mean the same.
_CROWDED_CONTEXT = 50
_INFLECTION = re.compile("S|ES|D|ED|R|ER|ING|LESS")


class Abbreviation(NamedTuple):
    short: str
    word: str
    short_rows: int
    word_rows: int
    shared_contexts: int


def likely_abbreviations(texts: pa.ChunkedArray, known: Collection[str]) -> list[Abbreviation]:
    """Unknown words whose letters stand, in order, in a longer word that is used beside the same neighbours."""
    rows: Counter[str] = Counter()
    fillers: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for text, count in Counter(texts.drop_null().to_pylist()).items():
        words = text.split()
        rows.update(dict.fromkeys(words, count))
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
            if word.isalpha() and len(word) > 1:
                for context in {(before, ""), ("", after), (before, after)} - {("", "")}:
                    fillers[context].add(word)
    shared: Counter[tuple[str, str]] = Counter()
    for group in fillers.values():
        if 1 < len(group) <= _CROWDED_CONTEXT:
            shared.update((short, word) for short in group for word in group if short[0] == word[0] and short != word)
    best: dict[str, Abbreviation] = {}
    for (short, word), contexts in sorted(shared.items(), key=lambda item: (item[1], rows[item[0][1]], item[0])):
        if short not in known and _shortens(short, word) and contexts >= _contexts_needed(short, word):
            best[short] = Abbreviation(short, word, rows[short], rows[word], contexts)
    return sorted(best.values(), key=lambda found: (-found.short_rows, found.short))


def _shortens(short: str, word: str) -> bool:
    if len(word) < 4 or len(word) > 3 * len(short) or _INFLECTION.fullmatch(word.removeprefix(short)):
        return False
    letters = iter(word)
    return all(letter in letters for letter in short)


def _contexts_needed(short: str, word: str) -> int:
    """Dropping vowels is how abbreviations are made; other likenesses are often chance, as with PIN and PLAIN."""
    if len(short) > 2 and not re.search("[AEIOUY]", short[1:]):
        return 1
    return 2 if word.startswith(short) or len(short) == 2 or len(short) > 4 else 4


def as_pack(abbreviations: Iterable[tuple[str, str, int]]) -> str:
    """A pack to edit, from each short form, its word and its number of rows."""
    rows: Counter[str] = Counter()
    shorts: defaultdict[str, list[str]] = defaultdict(list)
    for short, word, count in abbreviations:
        if short not in rows:
            shorts[word].append(short)
        rows[short] += count
    lines = [
        f"  {yaml.safe_dump({word: forms}, allow_unicode=True, default_flow_style=None, width=10_000).strip()}"
        f"  # rows: {sum(rows[form] for form in forms)}"
        for word, forms in shorts.items()
    ]
    return "\n".join(["# Guesses. Delete the wrong ones, then pass this file to --rules.", "replacements:", *lines, ""])
