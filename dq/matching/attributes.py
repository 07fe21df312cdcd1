"""The attributes that descriptions state, and where two rows conflict."""

import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.arrays import Indexes, Mask
from dq.matching.matcher import Positions
from dq.matching.term_lists import Features, listed, row_of_items, shared_items
from dq.text.hashing import hash_texts


def stated_attributes(parsed: pa.Table, only: frozenset[str] | None = None) -> Features:
    """For each row, hashes of its attributes' names, hashes of name and value together, and `name=value` as text."""
    entries = (
        parsed["attributes"].combine_chunks().cast(pa.list_(pa.struct([("key", pa.string()), ("value", pa.string())])))
    )
    row, (names, values) = row_of_items(entries), entries.flatten().flatten()
    if only is not None:
        wanted = pc.is_in(names, pa.array(sorted(only), pa.string()))
        row, names, values = row[wanted.to_numpy(zero_copy_only=False)], names.filter(wanted), values.filter(wanted)
    said = pc.binary_join_element_wise(names, values, "=")
    columns = {"names": hash_texts(names), "values": hash_texts(said), "said": said}
    return {name: listed(row, column, len(entries)) for name, column in columns.items()}


def conflicts(stated: Features, left: Positions, right: Positions) -> tuple[Indexes, Indexes, Indexes]:
    """(pair, place on the left, place on the right) for each attribute to which a pair's rows give different values."""
    pair, one, other = shared_items(stated["names"], left, right)
    values = stated["values"].flatten().to_numpy()
    differ: Mask = values[one] != values[other]
    return pair[differ], one[differ], other[differ]
