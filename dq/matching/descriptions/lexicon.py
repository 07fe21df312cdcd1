"""The word lists of lexicon.yaml, and the term that stands for each word or number."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from dq.settings import read_yaml
from dq.text.hashing import hash_texts

Terms = NDArray[np.int32]

# A term is a 31-bit hash whose last two bits give its kind. An optional word may be left out at no cost.
WORD, NUMBER, OPTIONAL = 0, 1, 2


@dataclass(frozen=True)
class Lexicon:
    optional: list[str]
    connectors: list[str]
    implied_units: list[str]
    units: list[str]
    packs: list[str]
    before_packs: list[str]
    grades: list[str]
    never_sizes: list[str]
    negations: list[str]
    endings: list[str]
    contrasts: dict[str, list[str]]
    spellings: dict[str, str]
    bookkeeping: list[str]
    beside_bookkeeping: list[str]
    statuses: list[str]


@cache
def lexicon() -> Lexicon:
    content = read_yaml(Path(__file__).with_name("lexicon.yaml"))
    lists = {name: words.split() for name, words in content.items() if isinstance(words, str)}
    return Lexicon(
        optional=lists.pop("fillers") + lists["implied_units"],
        contrasts={name: words.split() for name, words in content["contrasts"].items()},
        spellings=content["spellings"],
        **lists,
    )


def terms_of(atoms: pa.Array | list[str]) -> Terms:
    return _listed_terms(*atoms) if isinstance(atoms, list) else _terms(atoms)


@cache
def _listed_terms(*words: str) -> Terms:
    return _terms(pa.array(words, pa.string()))


def _terms(atoms: pa.Array) -> Terms:
    is_number = pc.match_substring_regex(atoms, r"^-?\d").to_numpy(zero_copy_only=False)
    is_optional = pc.is_in(atoms, pa.array(lexicon().optional)).to_numpy(zero_copy_only=False)
    return (hash_texts(atoms) >> np.uint64(35)).astype(np.int32) << 2 | (is_number + 2 * is_optional).astype(np.int32)


def kind_of(terms: Terms) -> Terms:
    return terms & 3


def contrast_set_of(terms: Terms) -> NDArray[np.int8]:
    """The set of contrasting words that each term is in, counted from 1, or 0."""
    sets = [terms_of(words) for words in lexicon().contrasts.values()]
    numbers = np.repeat(np.arange(1, len(sets) + 1), [len(words) for words in sets])
    return np.append(numbers, 0).astype(np.int8)[pd.Index(np.concatenate(sets)).get_indexer(pd.Index(terms))]
