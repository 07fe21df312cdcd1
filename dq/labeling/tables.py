"""Labels joined back to the rows of a table."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dq.errors import InputError
from dq.files.columns import distinct_names, find_column
from dq.labeling.checkpoint import LABEL_SEPARATOR
from dq.labeling.model import Model
from dq.labeling.pool import build_pool
from dq.labeling.terms import plain
from dq.labeling.training import Answers, train
from dq.text.hashing import hash_texts


def texts_of(table: pa.Table, column: str, place: object = "The table") -> pa.Array:
    values = table[find_column(column, table.column_names, place)]
    if pa.types.is_binary(values.type) or pa.types.is_large_binary(values.type) or pa.types.is_nested(values.type):
        raise InputError(f'{place} does not hold text in the column "{column}".')
    return plain(values)


def shuffled(texts: pa.Array) -> pa.Array:
    """The distinct texts, in a random order that does not depend on the order of the rows."""
    distinct = texts.drop_null().unique()
    return distinct.take(np.argsort(hash_texts(distinct), kind="stable"))


def labeled_table(table: pa.Table, column: str, answers: Answers, model: Model | None) -> pa.Table:
    """Every row and column of `table`, then its labels, who gave them, and the confidence."""
    column = find_column(column, table.column_names, "The table")
    texts = texts_of(table, column)
    given = pa.array(list(answers.values()), pa.list_(pa.string()))
    labels = _joined(given).take(pc.index_in(texts, pa.array(list(answers), pa.string())))
    by_person = labels.is_valid()
    labeled_by = pc.if_else(by_person, "person", None)
    confidence = pc.if_else(by_person, 1.0, None)
    if model is not None:
        predicted = model.predict(texts)
        labels = pc.coalesce(labels, _joined(predicted["labels"]))
        labeled_by = pc.coalesce(labeled_by, pc.if_else(texts.is_valid(), "model", None))
        confidence = pc.coalesce(confidence, pc.round(predicted["confidence"], 3))
    ours = [f"{column}_{ending}" for ending in ("label", "labeled_by", "confidence")]
    names = distinct_names([*table.column_names, *ours])[-len(ours) :]
    for name, values in zip(names, (labels, labeled_by, confidence), strict=True):
        table = table.append_column(name, values)
    return table


def label_batches(rows: pa.RecordBatchReader, column: str, model: Model, place: object) -> pa.RecordBatchReader:
    """The model's labels for a table of any size, in bounded memory."""
    no_rows = rows.schema.empty_table()
    texts_of(no_rows, column, place)
    tables = (labeled_table(pa.table(batch), column, {}, model) for batch in rows)
    batches = (batch for table in tables for batch in table.to_batches())
    return pa.RecordBatchReader.from_batches(labeled_table(no_rows, column, {}, model).schema, batches)


def label_rows(rows: pd.DataFrame, column: str, model: Model) -> pd.DataFrame:
    """`rows`, with the model's labels for `column` and their confidence."""
    table = labeled_table(_text_table(rows, column), column, {}, model)
    added = table.to_pandas().iloc[:, 1:].set_axis(rows.index)
    names = distinct_names([*map(str, rows.columns), *added.columns])[len(rows.columns) :]
    return pd.concat([rows, added.set_axis(names, axis=1)], axis=1)


def train_model(rows: pd.DataFrame, column: str, answers: Mapping[str, str | Sequence[str]]) -> Model:
    """A model for the texts in `column`, from answers that map a text to its label, or to a list of labels."""
    lists = [[labels] if isinstance(labels, str) else list(labels) for labels in answers.values()]
    labels = sorted({label for given in lists for label in given})
    if not labels:
        raise InputError("The answers hold no label to learn.")
    answered = plain(pa.array(list(answers), pa.string()))
    by_text = {text: given for text, given in zip(answered.to_pylist(), lists, strict=True) if text}
    texts = pa.concat_arrays([answered, texts_of(_text_table(rows, column), column)])
    exclusive = all(isinstance(labels, str) for labels in answers.values())
    # Answers from elsewhere were not chosen for their difficulty, so all of them may calibrate the model.
    return train(build_pool(shuffled(texts)), by_text, labels, exclusive, all_at_random=True).model


def _text_table(rows: pd.DataFrame, column: str) -> pa.Table:
    by_name = {str(name): name for name in rows.columns}
    column = find_column(column, by_name, "The table")
    return pa.table({column: pa.array(rows[by_name[column]].astype("string"), pa.string())})


def _joined(labels: pa.Array | pa.ChunkedArray) -> pa.Array:
    return pc.binary_join(labels, LABEL_SEPARATOR + " ")
