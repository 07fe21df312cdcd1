"""Seconds for each command on a store of a given size.

    python -m bench.operations [--engine sail] [--only add,lookup] FOLDER ROWS

The folder is laid out as for bench.scale. The store holds 99% of its first ROWS rows, and the batch is the rest.
"""

import argparse
import json
import os
import shutil
import tempfile
from pathlib import Path

from bench.measure import dq, measure
from dq.files.read import read_table
from dq.files.write import write_table
from dq.store.journal import history


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("rows", type=int)
    parser.add_argument("--engine", default="spark")
    parser.add_argument("--only", default="add,combine,match,lookup,export,parse,profile")
    given = parser.parse_args()
    os.environ["DQ_ENGINE"] = given.engine
    match = json.loads((given.folder / "set.json").read_text())["match"]
    rows = read_table(given.folder / "records.csv").slice(0, given.rows)
    with tempfile.TemporaryDirectory() as folder:
        first, batch, store, copy, out = (Path(folder, n) for n in ("first.csv", "batch.csv", "store", "copy", "o.csv"))
        write_table(rows.slice(0, len(rows) * 99 // 100), first)
        write_table(rows.slice(len(rows) * 99 // 100), batch)
        sought = [f"--value={name}={rows[name][0].as_py() or ''}" for name in match]
        commands = {
            "run": dq("run", first, "--store", store, "--id", "id", "--match", ",".join(match)),
            "add": dq("run", batch, "--store", copy),
            "combine": dq("combine", copy, batch),
            "match": dq("match", store, batch, "-o", out),
            "lookup": dq("lookup", store, *sought),
            "export": dq("export", store, "-o", out),
            "parse": dq("parse", first, "--text", match[0], "-o", out),
            "profile": dq("profile", first, "-o", out.with_suffix(".html")),
        }
        for name in ["run", *given.only.split(",")]:
            if name in ("add", "combine"):
                shutil.rmtree(copy, ignore_errors=True)
                shutil.copytree(store, copy)
            total = measure(commands[name])[-1]
            counts = history(store if name == "run" else copy)["counts"].iloc[-1] if name in ("run", "add") else ""
            print(f"{name:8}{total.seconds:7.1f} s {total.peak_mb:7,.0f} MB  {counts}", flush=True)


if __name__ == "__main__":
    main()
