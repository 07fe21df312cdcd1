"""Repeatable 64-bit hashes of whole arrays. Stores keep these values, so the functions must never change."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], dtype=np.uint64)


def mix(values: NDArray[np.integer]) -> Hashes:
    """Scatter integers over 64 bits (the SplitMix64 finalizer; Steele, Lea and Flood 2014)."""
    mixed = values.astype(np.uint64)
    mixed ^= mixed >> np.uint64(30)
    mixed *= np.uint64(0xBF58476D1CE4E5B9)
    mixed ^= mixed >> np.uint64(27)
    mixed *= np.uint64(0x94D049BB133111EB)
    mixed ^= mixed >> np.uint64(31)
    return mixed


def combine(first: Hashes, *others: Hashes | int) -> Hashes:
    """One hash of several, in order. An integer serves as a salt."""
    for other in others:
        first = mix(first * _GOLDEN + np.asarray(other, dtype=np.uint64) + np.uint64(1))
    return first


def hash_texts(texts: pa.Array | pa.ChunkedArray) -> Hashes:
    """Hash text or bytes without making Python objects. Null and empty both give 0."""
    values = texts.cast(pa.large_binary()).fill_null(b"")
    if isinstance(values, pa.ChunkedArray):
        values = values.combine_chunks()
    if len(values) == 0:
        return np.zeros(0, np.uint64)
    _, offset_buffer, data = values.buffers()
    offsets = np.frombuffer(offset_buffer, np.int64, len(values) + 1, values.offset * 8)
    padded = np.zeros(offsets[-1] - offsets[0] + 8, np.uint8)
    if len(padded) > 8:
        padded[:-8] = np.frombuffer(data, np.uint8, len(padded) - 8, offsets[0])
    eight_bytes_at = np.ndarray(len(padded) - 7, "<u8", padded, strides=(1,))
    lengths = np.diff(offsets)
    chunks = (lengths + 7) >> 3
    ends = np.cumsum(chunks)
    within = (np.arange(ends[-1]) - np.repeat(ends - chunks, chunks)) << 3
    words = eight_bytes_at[np.repeat(offsets[:-1] - offsets[0], chunks) + within]
    words &= _FIRST_BYTES[np.minimum(np.repeat(lengths, chunks) - within, 8)]
    totals = np.zeros(len(words) + 1, np.uint64)
    np.cumsum(mix(words ^ mix(within + 1)), out=totals[1:])
    return mix(totals[ends] - totals[ends - chunks] + lengths.astype(np.uint64))
