"""Accuracy of the automatic key on labelled sets, with no labels and then with them. One JSON line a set.

    python bench/matching.py FOLDER...

A folder holds records.csv (id, source and the columns), truth.csv (id, entity) and set.json (`match`: the columns to
compare; `one_per_source`). With pairs_train.csv, pairs_valid.csv and pairs_test.csv, the key then learns from the
first, places its threshold by the second, and is measured on the third. DQ_ENGINE picks the engine.
"""

import json
import tempfile
import time
from pathlib import Path

import click

from dq.evaluation.evaluating import evaluate
from dq.evaluation.learning import learn
from dq.store.adding import run
from dq.store.deduplicating import deduplicate

SHOWN = ["rows", "precision", "recall", "f1", "b_cubed_f1", "blocking_recall", "pairs_a_row", "queued", "queue_worth"]


def measure(folder: Path, store: Path) -> dict[str, float]:
    about = json.loads((folder / "set.json").read_text())
    linkage = {"source": "source", "one_per_source": True} if about["one_per_source"] else {}
    train, valid, test = (folder / f"pairs_{part}.csv" for part in ("train", "valid", "test"))
    has_pairs = all(file.exists() for file in (train, valid, test))

    run(folder / "records.csv", store, conf={"id": "id", "match": about["match"], **linkage})
    unlabelled = evaluate(store, folder / "truth.csv", pairs=test if has_pairs else None).figures
    figures = {name: unlabelled[name] for name in SHOWN}
    if not has_pairs:
        return figures

    started, cpu_started = time.perf_counter(), time.process_time()
    learn(store, train, validation=valid)
    seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
    deduplicate(store)
    learned = evaluate(store, folder / "truth.csv", pairs=test).figures
    return figures | {
        "test_f1_unlabelled": unlabelled["pairs_f1"],
        "test_f1_learned": learned["pairs_f1"],
        "f1_learned": learned["f1"],  # over all rows, those of the training pairs among them
        "learn_seconds": round(seconds, 1),
        "learn_cpu_seconds": round(cpu_seconds, 1),
    }


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folders: tuple[Path, ...]) -> None:
    for folder in folders:
        with tempfile.TemporaryDirectory() as scratch:
            figures = measure(folder, Path(scratch) / "store")
        rounded = {name: round(value, 3) if value == value else None for name, value in figures.items()}
        click.echo(json.dumps({"set": folder.resolve().name} | rounded))


if __name__ == "__main__":
    main()
