"""How many buckets a run gets, and which exchange carries them."""

import math

from dq.engine.exchange import ROWS_A_BUCKET, EngineExchange
from dq.engine.file_exchange import FileExchange
from dq.engine.scratch import Scratch
from dq.engine.session import cores
from dq.engine.shuffle_exchange import ShuffleExchange

_ROWS_WORTH_A_TASK = 15_000


def exchange_for(scratch: Scratch, rows: int, buckets: int | None = None) -> EngineExchange:
    if buckets is None:
        tasks_at_once = cores() if scratch.folder else 16
        waves = math.ceil(rows / ROWS_A_BUCKET / tasks_at_once)
        buckets = max(1, min(waves * tasks_at_once, rows // _ROWS_WORTH_A_TASK))
    return FileExchange(scratch, buckets) if scratch.folder else ShuffleExchange(scratch, buckets)
