"""The main job's seconds and peak memory by stage, with the engine's floor on the same rows beside them.

    python -m bench.scale [--engine sail] [--no-floor] FOLDER...

Each folder holds records.csv, with an `id` column, and set.json, whose `match` lists the columns to match on.
"""

import argparse
import json
import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from bench.measure import dq, measure, show


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--engine", default="spark")
    parser.add_argument("--no-floor", action="store_true")
    given = parser.parse_args()
    os.environ["DQ_ENGINE"] = given.engine
    for folder in given.folders:
        records, match = folder / "records.csv", json.loads((folder / "set.json").read_text())["match"]
        with tempfile.TemporaryDirectory() as work:
            stages = measure(dq("run", records, "--store", f"{work}/store", "--id", "id", "--match", ",".join(match)))
            if not given.no_floor:
                floor = measure([sys.executable, "-m", "bench.floor", records, f"{work}/floor"])
                stages.append(replace(floor[-1], name="The floor"))
        print(f"\n{folder.name} on {given.engine}")
        show(stages)


if __name__ == "__main__":
    main()
