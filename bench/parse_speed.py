"""Rows a second on one core in the parsing kernel: python bench/parse_speed.py FOLDER

Every CSV or Parquet file in FOLDER with a `description` column is read by a fresh process, so no cache is warm.
"""

import json
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pyarrow as pa

from dq.files.read import read_table
from dq.parsing.parser import load_parser

# Spark hands a UDF 10,000 rows at a time, unless told otherwise.
BATCHES = {"whole": sys.maxsize, "spark_batches": 10_000}


def rows_a_second(file: Path, batch: int) -> int:
    texts = read_table(file)["description"].combine_chunks()
    pa.array([""])  # Arrow imports pandas when it is first given a list; that is start-up, not parsing.
    parser = load_parser()
    started = time.process_time()
    for start in range(0, len(texts), batch):
        parser.parse(texts[start : start + batch])
    return round(len(texts) / (time.process_time() - started))


def main(folder: Path) -> None:
    for file in sorted([*folder.glob("*.csv"), *folder.glob("*.parquet")]):
        table = read_table(file)
        if "description" in table.column_names:
            with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
                speeds = {name: pool.submit(rows_a_second, file, size).result() for name, size in BATCHES.items()}
            print(json.dumps({"file": file.name, "rows": len(table)} | speeds), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
