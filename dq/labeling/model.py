"""A trained labeling model, and its file: NumPy arrays in a zip archive, with no pickle."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, get_args
from zipfile import BadZipFile, ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.lib.npyio import NpzFile

from dq.errors import InputError
from dq.labeling.confidence import LabelCount, Marks, Numbers, chances, decide
from dq.labeling.terms import Vocabulary, plain

FORMAT = 1
CONFIDENT = 0.8
MOST_LABELS = 500
_MOST_BYTES = 256 << 20
_BATCH_TEXTS = 4_000
_FAMILIAR_SHARE = 0.3


@dataclass(frozen=True, eq=False)
class Model:
    """An immutable value that can be sent to executors."""

    labels: tuple[str, ...]
    count: LabelCount
    vocabulary: Vocabulary
    weights: Numbers  # terms by labels
    intercepts: Numbers
    curve: Numbers

    def predict(self, texts: pa.Array | pa.ChunkedArray) -> pa.Table:
        """`labels` (a list) and `confidence` (the chance that the list is right). Both are null for a blank text."""
        distinct = plain(texts).dictionary_encode()
        labels, confidences = [], []
        for scores, familiar in self._scores(distinct.dictionary):
            marks, confidence = decide(scores, self.curve, self.count)
            labels.append(self._named(marks))
            confidences.append(confidence * familiar)
        predicted = {
            "labels": pa.chunked_array(labels, pa.list_(pa.string())),
            "confidence": pa.chunked_array(confidences, pa.float64()),
        }
        return pa.table(predicted).take(distinct.indices)

    def classify(self, texts: pa.Array | pa.ChunkedArray, confident: float = CONFIDENT) -> pa.Array:
        """The best label of each text, or null where its chance of being right is under `confident`."""
        distinct = plain(texts).dictionary_encode()
        best = [
            pa.array(scores.argmax(axis=1), mask=chances(scores, self.curve).max(axis=1) * familiar < confident)
            for scores, familiar in self._scores(distinct.dictionary)
        ]
        return pa.array(self.labels).take(pa.chunked_array(best, pa.int64()).combine_chunks()).take(distinct.indices)

    def write(self, file: BinaryIO) -> None:
        np.savez_compressed(
            file,
            format=FORMAT,
            labels=np.array(self.labels),
            count=self.count,
            terms=self.vocabulary.terms,
            rarity=self.vocabulary.rarity,
            weights=self.weights,
            intercepts=self.intercepts,
            curve=self.curve,
        )

    def _scores(self, texts: pa.Array) -> Iterator[tuple[Numbers, Numbers]]:
        for start in range(0, len(texts), _BATCH_TEXTS):
            vectors = self.vocabulary.vectors(texts[start : start + _BATCH_TEXTS])
            # The curve was fitted on texts of known terms. It says little about one that is mostly unknown.
            known_share = np.asarray(vectors.power(2).sum(axis=1), np.float64).ravel()
            yield vectors @ self.weights + self.intercepts, np.minimum(known_share / _FAMILIAR_SHARE, 1)

    def _named(self, marks: Marks) -> pa.Array:
        offsets = np.concatenate([[0], np.cumsum(marks.sum(axis=1))])
        return pa.ListArray.from_arrays(pa.array(offsets, pa.int32()), pc.take(self.labels, marks.nonzero()[1]))


def load_model(path: Path | str) -> Model:
    try:
        with Path(path).open("rb") as file, ZipFile(file) as archive, NpzFile(file, allow_pickle=False) as arrays:
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_BYTES:
                raise InputError(f"{path} unpacks to over {_MOST_BYTES >> 20} MB, more than any labeling model.")
            if int(arrays["format"]) > FORMAT:
                raise InputError(f"{path} was saved by a newer dq. Upgrade dq to use it.")
            return _from_arrays(arrays)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from error
    except (BadZipFile, zlib.error, EOFError, KeyError, MemoryError, RuntimeError, TypeError, ValueError) as error:
        raise InputError(
            f'{path} is not a labeling model, or is damaged. "dq label export CHECKPOINT" writes one.'
        ) from error


def _from_arrays(arrays: NpzFile) -> Model:
    labels, terms = tuple(map(str, arrays["labels"][: MOST_LABELS + 1])), arrays["terms"].astype(np.uint64)
    rarity, weights, intercepts, curve = numbers = [
        arrays[name] for name in ("rarity", "weights", "intercepts", "curve")
    ]
    shapes = [terms.shape, (*terms.shape, len(labels)), (len(labels),), (3,)]
    if not labels or terms.ndim != 1 or [array.shape for array in numbers] != shapes:
        raise ValueError("The arrays do not fit together.")
    if not all(array.dtype.kind == "f" and np.isfinite(array).all() for array in numbers):
        raise ValueError("A weight is not a number.")
    if (count := arrays["count"].item()) not in get_args(LabelCount):
        raise ValueError("The number of labels a text is unknown.")
    return Model(labels, count, Vocabulary(terms, rarity), weights, intercepts, curve)
