from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import pyarrow as pa
import pytest

from dq.files.text import as_text, text_schema


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        (pa.array([7, None]), ["7", None]),
        (pa.array([3.0, 0.1, 12345678901.0, 1e-7, float("nan")]), ["3", "0.1", "12345678901", "0.0000001", None]),
        (pa.array([0.1], pa.float32()), ["0.1"]),
        (pa.array([Decimal("1.5"), Decimal(0)], pa.decimal128(12, 8)), ["1.50000000", "0.00000000"]),
        (pa.array([date(2024, 3, 1)]), ["2024-03-01"]),
        (
            pa.array([datetime(2024, 3, 1), datetime(2024, 3, 1, 9, 0, 0, 500)]),
            ["2024-03-01", "2024-03-01 09:00:00.0005"],
        ),
        (pa.array([datetime(2024, 3, 1, 9, tzinfo=UTC)]), ["2024-03-01 09:00:00Z"]),
        (pa.array([time(9, 30)]), ["09:30:00"]),
        (pa.array([timedelta(hours=26)]), ["26:00:00"]),
        (pa.array([True]), ["true"]),
        (pa.array(["", " a"], pa.large_string()), [None, " a"]),
        (pa.array(["a"]).dictionary_encode(), ["a"]),
        (pa.array([None]), [None]),
        (pa.array([b"\xff"], pa.large_binary()), [b"\xff"]),
        (pa.array([["é", None]]), ['["é", null]']),
        (pa.array([{"a": "1"}, {}, None], pa.map_(pa.string(), pa.string())), ['{"a": "1"}', "{}", None]),
    ],
    ids=lambda value: str(getattr(value, "type", "")),
)
def test_a_typed_column_becomes_the_text_a_person_would_type(values, texts):
    table = pa.table({"value": values})
    assert as_text(table)["value"].to_pylist() == texts
    assert as_text(table.to_batches()[0]).schema == text_schema(table.schema)
