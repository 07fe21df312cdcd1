import pyarrow as pa
import pytest

from dq.engine.file_exchange import FileExchange
from dq.engine.scratch import scratch_space
from dq.engine.shuffle_exchange import ShuffleExchange
from dq.resolution.exchange import Gathered, Routed


@pytest.mark.parametrize("kind", [FileExchange, ShuffleExchange])
def test_rows_reach_the_bucket_of_their_key_and_scratch_is_cleared(spark, kind):
    def scatter(table):
        return {"numbers": Routed(table, table["id"].to_numpy())}

    def add_up(numbers):
        return {"kept": numbers, "sums": Gathered(pa.table({"sum": [sum(numbers["id"].to_pylist())]}))}

    with scratch_space(spark) as scratch:
        exchange = kind(scratch, buckets=3)
        output = exchange.step(add_up, **exchange.load(scatter, spark.range(7, numPartitions=2)))
        assert sorted(exchange.collect(output["sums"])["sum"].to_pylist()) == [1 + 4, 2 + 5, 0 + 3 + 6]
        assert exchange.count(output["kept"]) == 7
        frame = exchange.frame(lambda kept: kept, pa.schema([("id", pa.int64())]), kept=output["kept"])
        assert sorted(row.id for row in frame.collect()) == list(range(7))
    assert not scratch.folder.exists()
