"""Guessing which words are short for which, from their letters and from the company that they keep."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

import pyarrow as pa
import yaml

# Too many words stand in such a place for it to say that two of them mean the same.
_CROWDED_CONTEXT = 50
_VOWEL = re.compile("[AEIOU]")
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
    flanked: Counter[tuple[str, str]] = Counter()
    for context, group in fillers.items():
        if 1 < len(group) <= _CROWDED_CONTEXT:
            pairs = [
                (short, word) for short in group for word in group if short[0] == word[0] and _shortens(short, word)
            ]
            shared.update(pairs)
            flanked.update(pairs if all(context) else ())
    best: dict[str, Abbreviation] = {}
    for (short, word), contexts in sorted(shared.items(), key=lambda item: (item[1], rows[item[0][1]], item[0])):
        found = Abbreviation(short, word, rows[short], rows[word], contexts)
        if short not in known and _is_convincing(found, flanked[short, word]):
            best[short] = found
    return sorted(best.values(), key=lambda found: (-found.short_rows, found.short))


def _shortens(short: str, word: str) -> bool:
    if len(word) < max(4, len(short) + 1) or _INFLECTION.fullmatch(word.removeprefix(short)):
        return False
    letters = iter(word)
    return all(letter in letters for letter in short)


def _is_convincing(found: Abbreviation, flanked: int) -> bool:
    """`flanked` counts the places where both words have the same neighbours on both sides."""
    short, word = found.short, found.word
    if not _VOWEL.search(short, 1) and not word.startswith(short):
        # Vowels dropped, as in SCRW: most consonants must be left, and all of them if only two letters are.
        consonants = 1 + len(_VOWEL.sub("", re.sub(r"(.)\1", r"\1", word[1:])))
        return len(short) >= (0.6 * consonants if len(short) > 2 else consonants)
    if word.startswith(short) and len(word) > len(short) + 1:
        # Cut short, as in CONN. Many words begin others, as FUSE does FUSEHOLDER, so the company must agree well.
        return flanked > 0 and found.word_rows >= found.short_rows
    # A slip of the finger, which is rarer than the word.
    return len(short) > 4 and len(word) == len(short) + 1 and found.word_rows > 3 * found.short_rows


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
