"""How fast each format is written and read: python bench/files.py FOLDER [ROWS]

FOLDER is scratch space for the files, which hold invented rows.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyarrow as pa

from dq.files.read import read_table
from dq.files.write import write_table


def invented_rows(count: int) -> pa.Table:
    """Every description needs quotes in CSV, which is the reader's slower path."""
    return pa.table(
        {
            "id": [f"{number:08}" for number in range(count)],
            "description": [
                f'HEX CAP SCREW {number % 97}/16" X {number % 89}, GR {number % 9}' for number in range(count)
            ],
            "price": [f"{number % 9973 / 100:.2f}" for number in range(count)],
        }
    )


def write_xml(table: pa.Table, path: Path) -> None:
    items = ("".join(f"<{name}>{value}</{name}>" for name, value in row.items()) for row in table.to_pylist())
    path.write_text("<items>\n" + "".join(f"<item>{item}</item>\n" for item in items) + "</items>\n")


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def main(folder: Path, count: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    table = invented_rows(count)
    for ending in ("csv", "csv.gz", "parquet", "delta", "jsonl", "json", "xml", "xlsx"):
        path = folder / f"items.{ending}"
        writing = cpu_seconds(partial(write_xml if ending == "xml" else write_table, table, path))
        started = time.process_time()
        back = read_table(path)
        reading = time.process_time() - started
        if back != table:
            sys.exit(f"{path} did not read back as it was written.")
        written = "" if ending == "xml" else f", write {writing:.2f} s"
        print(f"{ending:8} {count:,} rows, CPU time: read {reading:.2f} s{written}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000)
