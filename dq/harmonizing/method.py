"""What a user chooses about harmonizing."""

from collections.abc import Iterable
from dataclasses import dataclass

import pyarrow as pa

from dq.errors import InputError, did_you_mean
from dq.matching.names.cleaning import legal_forms, without, words_of

METHODS = ("words", "previous")
ADDED = ("cleaned", "score", "id", "standardized")


@dataclass(frozen=True)
class Method:
    name: str
    threshold: float
    stop_words: tuple[str, ...]
    roll_up: bool

    @classmethod
    def of(cls, name: str, threshold: float, stop_words: Iterable[str] | None, roll_up: bool) -> "Method":
        if name not in METHODS:
            raise InputError(f'There is no method "{name}". {did_you_mean(name, METHODS)}')
        if not 0 <= threshold <= 1:
            raise InputError(f"The threshold must be from 0 to 1, such as 0.85 (found {threshold}).")
        if roll_up and name == "previous":
            raise InputError('The method "previous" cannot roll divisions up. Use the default method.')
        if isinstance(stop_words, str):
            raise InputError("stop_words must be a list of words. To read a file of them, use read_stop_words.")
        given = words_of(pa.array(legal_forms() if stop_words is None else list(stop_words), pa.string()))
        return cls(name, threshold, tuple(sorted(set(" ".join(given.to_pylist()).split()))), roll_up)

    def clean(self, names: pa.Array) -> pa.Array:
        return without(words_of(names), self.stop_words)


def added_names(column: str) -> list[str]:
    return [f"{column}_harmonizer_{part}" for part in ADDED]
