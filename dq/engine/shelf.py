"""Where a local task leaves its tables for the next step: in a file or, inside the driver's own process, in memory."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from dq.engine.exchange import write_stream

MOST_BYTES_IN_MEMORY = 1 << 30


class Spot(NamedTuple):
    path: str
    start: int
    size: int


class _Held(NamedTuple):
    tables: Sequence[pa.Table]
    size: int


_in_memory: dict[str, _Held] = {}  # by the path that the file would have had


@dataclass(frozen=True)
class Shelf:
    folder: Path
    one_process: bool  # whether the tasks run inside the driver

    def put(self, tables: Sequence[pa.Table]) -> list[Spot]:
        path = str(self.folder / f"{uuid.uuid4().hex}.arrow")
        if self.one_process:
            size = sum(table.nbytes for table in tables)
            if size + sum(held.size for held in list(_in_memory.values())) <= MOST_BYTES_IN_MEMORY:
                _in_memory[path] = _Held(tables, size)
                return [Spot(path, number, 1) for number in range(len(tables))]
        spots = []
        with pa.OSFile(path, "wb") as file:
            for table in tables:
                start = file.tell()
                write_stream(table, file)
                spots.append(Spot(path, start, file.tell() - start))
        return spots

    def clear(self) -> None:
        """Let go of what failed tasks left in memory. Their files go with the folder."""
        for path in list(_in_memory):
            if Path(path).parent == self.folder:
                _in_memory.pop(path, None)


def fetch(spot: Spot) -> pa.Table:
    if held := _in_memory.get(spot.path):
        return held.tables[spot.start]
    with pa.memory_map(spot.path) as file:
        file.seek(spot.start)
        return pa.ipc.open_stream(file.read_buffer(spot.size)).read_all()


def discard(path: str) -> None:
    if not _in_memory.pop(path, None):
        Path(path).unlink(missing_ok=True)
