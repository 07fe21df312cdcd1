"""A name as the harmonizer shows it, and the core of it that is compared."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.arrays import run_starts
from dq.matching.records.fields import plain_words
from dq.settings import read_yaml
from dq.text.markup import without_markup

_DIVISION = r"(?i)\s/|/\s|\s-+\s|\s[–—]\s|\bDIV(?:ISION)?\b"
_PARTS = r"[,;:()]|\s-+\s"


@cache
def _vocabulary() -> dict[str, Any]:
    return read_yaml(Path(__file__).with_name("vocabulary.yaml"))


def known(topic: str) -> list[str]:
    return _vocabulary()[topic].split()


def legal_forms() -> list[str]:
    return sorted(known("closing_forms") + known("other_forms") + known("initials"))


def words_of(names: pa.Array) -> pa.Array:
    """Upper case and no punctuation. Initials run together, so `N.V.`, `N. V.` and `NV` are one word."""
    spaced = plain_words(names)
    has_initials = pc.match_substring_regex(spaced, r"(?:^| )[A-Z] [A-Z](?: |$)")
    joined = [re.sub(r"(?<=\b[A-Z]) (?=[A-Z]\b)", "", name) for name in spaced.filter(has_initials).to_pylist()]
    return pc.replace_with_mask(spaced, has_initials, pa.array(joined, pa.string()))


def without(words: pa.Array, unwanted: Iterable[str], initials: Iterable[str] = ()) -> pa.Array:
    """A name made only of unwanted words keeps them all. `initials` stay at its start, or after OF."""
    lists = pc.ascii_split_whitespace(words)
    flat, row = lists.flatten(), pc.list_parent_indices(lists).to_numpy()

    def among(some: Iterable[str]) -> np.ndarray:
        return pc.is_in(flat, pa.array(list(some), pa.string())).to_numpy(zero_copy_only=False)

    kept = ~among(unwanted) | (among(initials) & (run_starts(row) | np.roll(among(["OF"]), 1)))
    kept |= np.bincount(row, kept, len(words))[row] == 0
    offsets = np.append(0, np.cumsum(np.bincount(row[kept], minlength=len(words)))).astype(np.int32)
    return pc.binary_join(pa.ListArray.from_arrays(offsets, flat.filter(kept)), " ")


def core_names(names: pa.Array, width: int | None, roll_up: bool, affiliations: bool) -> pa.Array:
    """Without aliases, and without what follows the legal form. Stop words are still there."""
    names = names.fill_null("")
    if affiliations:
        return _organisations(names)
    if roll_up:
        names = pc.replace_substring_regex(names, r"^(.*?[\pL\pN].*?)(?:\s/|/\s|\s[-–—]+\s).*$", r"\1")
    words = words_of(names)
    if width:
        cut = pc.greater_equal(pc.utf8_length(names), width - 1)
        stubs = {form[:end] for form in (*known("closing_forms"), "COMPANY", "DBA") for end in range(1, len(form))}
        whole = pc.replace_substring_regex(words.filter(cut), rf" (?:{'|'.join(sorted(stubs))})$", "")
        words = pc.replace_with_mask(words, cut, whole)
    closing = "|".join(known("closing_forms"))
    words = _replaced(words, rf" (?:{'|'.join(known('aliases'))})(?: .*)?$", "")
    goes_on = pc.match_substring_regex(words, rf" (?:{closing}) (?:OF|FOR|AND|DE|[IVX]+|\d+)\b")
    if not roll_up:
        goes_on = pc.or_(goes_on, pc.match_substring_regex(names, _DIVISION))
    ends = pc.and_not(pc.match_substring_regex(words, rf" (?:{closing}) "), goes_on)
    ended = pc.replace_substring_regex(words.filter(ends), rf"^((?:THE )?\S.{{3,}}? (?:{closing})) .*$", r"\1")
    return _respelled(pc.replace_with_mask(words, ends, ended))


def are_affiliations(names: pa.Array) -> bool:
    """Whether the names mostly run on into departments and addresses, as authors' affiliations do."""
    words = _respelled(words_of(names))
    academic = pc.match_substring_regex(words, r"\b(?:UNIVERSITY|INSTITUTE|DEPARTMENT|COLLEGE|SCHOOL|LABORATORY)\b")
    return pc.and_(academic, pc.match_substring(names, ",")).true_count > 0.25 * len(names)


def cut_width(lengths: pa.Array) -> int | None:
    """The width at which an export cut the names off, if many of them end just there."""
    longest = pc.max(lengths).as_py() or 0
    at_the_end = pc.greater_equal(lengths, longest - 1).true_count
    return longest if longest >= 20 and at_the_end >= max(30, 0.03 * len(lengths)) else None


def _replaced(texts: pa.Array, pattern: str, replacement: str) -> pa.Array:
    found = pc.match_substring_regex(texts, pattern)
    return pc.replace_with_mask(texts, found, pc.replace_substring_regex(texts.filter(found), pattern, replacement))


def _respelled(words: pa.Array) -> pa.Array:
    full = {short: word for word, shorts in _vocabulary()["spellings"].items() for short in shorts.split()}
    lists = pc.ascii_split_whitespace(words)
    spelled = pa.array(list(full.values())).take(pc.index_in(lists.flatten(), pa.array(list(full))))
    return pc.binary_join(pa.ListArray.from_arrays(lists.offsets, pc.coalesce(spelled, lists.flatten())), " ")


def _organisations(names: pa.Array) -> pa.Array:
    parts = pc.split_pattern_regex(_replaced(without_markup(names), r"\S*@\S*", ""), _PARTS)
    cleaned = pa.ListArray.from_arrays(parts.offsets, _respelled(words_of(parts.flatten())))
    ranks = [set(rank.split()) for rank in _vocabulary()["ranks"]]
    lists = {topic: set(known(topic)) for topic in ("units", "states", "countries", "closing_forms")}
    found = [_organisation([part.split() for part in each if part], ranks, lists) for each in cleaned.to_pylist()]
    return without(pa.array(found, pa.string()), known("sites"))


def _organisation(parts: list[list[str]], ranks: list[set[str]], lists: dict[str, set[str]]) -> str:
    whole = [at for at, part in enumerate(parts) if lists["units"].isdisjoint(part)]
    ranked = (at for rank in ranks for at in [*whole, *range(len(parts))] if not rank.isdisjoint(parts[at]))
    if not parts:
        return ""
    at = next(ranked, whole[0] if whole else 0)
    if at and lists["closing_forms"].issuperset(parts[at]):
        at -= 1
    name = parts[at]
    if "UNIVERSITY" in name[:-2] and name[-1] in lists["states"]:
        towns = (parts[later] for later in whole if later > at and lists["countries"].isdisjoint(parts[later]))
        name = name + [word for word in next(towns, []) if word.isalpha() and len(word) > 2 and word not in name]
    return " ".join(name)
