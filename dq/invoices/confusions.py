"""The cost of believing that OCR read one thing where another was printed (a noisy channel; Shannon 1948)."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from string import digits as DIGITS

from rapidfuzz.distance import Levenshtein

from dq.settings import read_yaml

_TABLE = read_yaml(Path(__file__).with_name("confusions.yaml"))
COSTS: dict[str, float] = _TABLE["costs"]
LOOK_ALIKES: dict[str, str] = _TABLE["look_alikes"]
_CONFUSED_WITH = {
    digit: "".join(pair.replace(digit, "") for pair in _TABLE["digit_pairs"] if digit in pair) for digit in DIGITS
}
_LIKELIEST_DIGIT = str.maketrans({letter: digits[0] for letter, digits in LOOK_ALIKES.items()})

# A reading is accepted when every rival costs this much more: more than one ordinary confusion, about 1,000 to 1.
MARGIN = 7.0


def glyphs(text: str) -> str:
    """The characters of `text` that may stand for digits."""
    return "".join(character for character in text if character.isalnum() or character in LOOK_ALIKES)


def as_digits(read: str) -> str:
    """Each look-alike as its likeliest digit. Other characters stay."""
    return read.translate(_LIKELIEST_DIGIT)


def is_digits(text: str) -> bool:
    return text.isascii() and text.isdigit()


@lru_cache(maxsize=1 << 16)
def misreading_cost(read: str, printed: str) -> float:
    """The cost of the glyphs `read`, had the digits `printed` been on the paper."""
    if read == printed:
        return 0
    if not read:
        return COSTS["missing"]
    if abs(len(read) - len(printed)) > 2:
        return COSTS["garbled"]
    if len(read) == len(printed):
        cost = sum(_substitution(seen, digit) for seen, digit in zip(read, printed, strict=True) if seen != digit)
    else:
        cost = sum(_edit(read, printed, *edit) for edit in Levenshtein.editops(as_digits(read), printed).as_list())
        cost += COSTS["look_alike"] * sum(seen in LOOK_ALIKES for seen in read)
    return min(cost, COSTS["garbled"])


def likely_printings(read: str) -> set[str]:
    """The digits that `read` most resembles, and all that are one ordinary confusion further."""
    plain = as_digits(read)
    printings = {plain, "".join(filter(is_digits, plain))}
    for place, seen in enumerate(read):
        others = _CONFUSED_WITH.get(seen, DIGITS)
        printings.update(plain[:place] + digit + plain[place + 1 :] for digit in others)
        if seen not in DIGITS:
            printings.add(plain[:place] + plain[place + 1 :])
    return set(filter(is_digits, printings))


def one_edit_away(digits: str) -> Iterator[str]:
    for place in range(len(digits) + 1):
        before, after = digits[:place], digits[place:]
        yield before + after[1:]
        for digit in DIGITS:
            yield before + digit + after
            yield before + digit + after[1:]


def _substitution(seen: str, digit: str) -> float:
    if seen in _CONFUSED_WITH:
        return COSTS["digit_pair" if digit in _CONFUSED_WITH[seen] else "other_digit"]
    return COSTS["look_alike" if digit in LOOK_ALIKES.get(seen, "") else "other_letter"]


def _edit(read: str, printed: str, kind: str, source: int, target: int) -> float:
    if kind == "replace":
        return _substitution(read[source], printed[target])
    return COSTS["stray_letter" if kind == "delete" and read[source] not in DIGITS else "lost_or_added_digit"]
