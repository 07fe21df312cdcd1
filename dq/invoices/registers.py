"""The product and contract tables. Each entry is known by two numbers and a name, which vouch for each other."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dq.invoices.confusions import COSTS, MARGIN, as_digits, is_digits, likely_printings, misreading_cost, one_edit_away
from dq.invoices.words import name_similarity

_SAME_NAME = 0.8
_OTHER_NAME_COST = 2 * MARGIN
_DEAREST_REPAIR = COSTS["digit_pair"] + COSTS["other_digit"] + 1
# The share of entries with a near twin at which numbers are taken to be issued in sequence.
_SEQUENTIAL = 0.01


class Entry(NamedTuple):
    numbers: tuple[str, ...]
    name: str


@dataclass(frozen=True)
class Lookup:
    """`entry` is the likeliest, if any is near. `doubt` says why it may not be the one, and is blank if it is."""

    entry: Entry | None
    hits: tuple[bool, ...]
    doubt: str = ""


class Register:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(dict.fromkeys(entries))
        self._by_number: tuple[dict[str, list[Entry]], ...] = (defaultdict(list), defaultdict(list))
        for entry in self.entries:
            for index, number in zip(self._by_number, entry.numbers, strict=False):
                if key := _key(number):
                    index[key].append(entry)
        self._sequential: dict[int, bool] = {}

    def find(self, read: Sequence[str], name: str) -> Lookup:
        """Look up the glyphs of one or both numbers. A blank `name` is no evidence either way."""
        keys = [_key(as_digits(seen)) for seen in read]
        found = [index.get(key, []) for index, key in zip(self._by_number, keys, strict=False)]
        hits = tuple(map(bool, found))
        whole = [entry for entry in min(found, key=len) if list(map(_key, entry.numbers[: len(keys)])) == keys]
        if whole:
            # One number alone may have been misread as its neighbour's, which only the name can show.
            alone = len(read) == 1 and not any(_names_agree(name, entry.name, 0.6) for entry in whole)
            return Lookup(whole[0], hits, f'the name on file is "{whole[0].name}"' if alone else "")
        near = {
            entry
            for index, seen in zip(self._by_number, read, strict=False)
            for digits in likely_printings(seen)
            for entry in index.get(_key(digits), [])
        }
        ranked = sorted((sum(_costs(read, entry)) + _name_cost(name, entry), entry) for entry in near)
        if not ranked:
            return Lookup(None, hits, "nothing like it is on file")
        cost, best = ranked[0]
        rivals = [other for dearer, other in ranked if dearer < cost + MARGIN and other.numbers != best.numbers]
        if sum(_costs(read, best)) > _DEAREST_REPAIR:
            return Lookup(None, hits, "no likely misreading gives an entry on file")
        # A letter in a number is known to be wrong, so a number that differs only there has hit.
        hits = tuple(hit or cost < COSTS["digit_pair"] for hit, cost in zip(hits, _costs(read, best), strict=True))
        if rivals:
            return Lookup(best, hits, f"{' / '.join(rivals[0].numbers)} fits about as well")
        return Lookup(best, hits, self._doubt(read, name, best))

    def _doubt(self, read: Sequence[str], name: str, entry: Entry) -> str:
        if not _names_agree(name, entry.name, _SAME_NAME):
            return f'the name on file is "{entry.name}"'
        has_name = name_similarity(name, entry.name) is not None
        changed = [
            (side, seen, number)
            for side, (seen, number) in enumerate(zip(read, entry.numbers, strict=False))
            if _key(as_digits(seen)) != _key(number)
        ]
        if not has_name and (len(changed) == len(read) or not all(read) or not all(entry.numbers[: len(read)])):
            return "there is no name to confirm it"
        for side, seen, number in changed:
            if is_digits(seen) and is_digits(number) and len(seen) == len(number):
                is_next = 0 < int(seen) - int(number) < 10 and misreading_cost(seen, number) > COSTS["digit_pair"]
                if is_next or (len(read) == 2 and self._is_sequential(side)):
                    return f"{seen} may be a new number in the same series as {number}"
        return ""

    def _is_sequential(self, side: int) -> bool:
        """If entries on file share one number and nearly the other, then a new one looks just like a misreading."""
        if side not in self._sequential:
            sample = self.entries[:: len(self.entries) // 500 + 1]
            known = {tuple(map(_key, entry.numbers)) for entry in self.entries}
            twins = 0
            for entry in sample:
                own, shared = _key(entry.numbers[side]), _key(entry.numbers[1 - side])
                if len(self._by_number[1 - side].get(shared, [])) > 1:
                    others = set(one_edit_away(own)) - {own}
                    twins += any(((shared, other) if side else (other, shared)) in known for other in others)
            self._sequential[side] = twins > _SEQUENTIAL * len(sample)
        return self._sequential[side]


def _key(number: str) -> str:
    """Spreadsheets drop leading zeros, and a table may or may not hold the prefix or dashes that are printed."""
    return re.sub(r"[\W_]", "", number).lstrip("0")


def _costs(read: Sequence[str], entry: Entry) -> list[float]:
    return [_cost(seen, _key(number)) for seen, number in zip(read, entry.numbers, strict=False)]


def _cost(seen: str, key: str) -> float:
    cost = min(misreading_cost(seen, key.zfill(len(seen))), misreading_cost(seen, key)) if key else COSTS["missing"]
    # OCR does not turn one number into quite another, so a customer's other contracts are no rivals.
    return cost if cost < COSTS["garbled"] else 2 * cost


def _names_agree(read: str, on_file: str, least: float) -> bool:
    similarity = name_similarity(read, on_file)
    return similarity is None or similarity >= least


def _name_cost(read: str, entry: Entry) -> float:
    similarity = name_similarity(read, entry.name)
    return 0 if similarity is None else min((1 - similarity) * 40, _OTHER_NAME_COST)
