"""What the rule packs read in a description, as terms."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.descriptions.atoms import atomize
from dq.matching.descriptions.claims import claim
from dq.matching.descriptions.lexicon import OPTIONAL, kind_of
from dq.matching.descriptions.ragged import Ragged
from dq.text.chunks import flat
from dq.text.hashing import Hashes, combine, hash_texts, mix

ENOUGH_ATTRIBUTES = 3


def identifying_only(attributes: pa.MapArray, identifying: list[str]) -> pa.ListArray:
    """A list of `name=value` for each row."""
    entries = attributes.cast(pa.list_(pa.struct([("key", pa.string()), ("value", pa.string())])))
    names, values = entries.flatten().flatten()
    keep = pc.is_in(names, pa.array(identifying, pa.string()))
    lists = Ragged.from_lengths(entries.value_lengths().fill_null(0).to_numpy(), np.zeros(len(names), bool))
    offsets = lists.where(keep.to_numpy(zero_copy_only=False)).offsets.astype(np.int32)
    return pa.ListArray.from_arrays(offsets, pc.binary_join_element_wise(names, values, "=").filter(keep))


def attribute_claims(attributes: pa.Array | pa.ChunkedArray) -> Ragged:
    attributes = flat(attributes)
    stated = attributes.flatten().dictionary_encode()
    names = pc.list_element(pc.split_pattern(stated.dictionary, "=", max_splits=1), 0)
    claims = claim(hash_texts(names), hash_texts(stated.dictionary))
    return Ragged.from_lengths(attributes.value_lengths().to_numpy(), claims[stated.indices.to_numpy()])


def attribute_terms(attributes: pa.Array | pa.ChunkedArray) -> Ragged:
    claims = attribute_claims(attributes)
    return claims.holding((claims.values & (1 << 31) - 1).astype(np.int32))


def reading_of(rows: pa.Table) -> Hashes:
    """A hash of the kind of goods and of the words that no rule read, in any order; 0 if the kind is unknown."""
    known = np.flatnonzero(hash_texts(rows["category"]))
    unread = atomize(rows["remaining"].take(known)).terms
    unread = unread.where(kind_of(unread.values) != OPTIONAL)
    reading = np.zeros(len(rows), np.uint64)
    reading[known] = combine(hash_texts(rows["base_description"].take(known)), unread.total(mix(unread.values)))
    return reading
