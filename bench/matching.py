"""Accuracy of the automatic key on labelled sets, with no labels and then with them. One JSON line a set.

    python bench/matching.py [--answers N] FOLDER...

A folder holds records.csv (id, source and the columns), truth.csv (id, entity) and set.json (`match`: the columns to
compare; `one_per_source`). With pairs_train.csv, pairs_valid.csv and pairs_test.csv, the key then learns from the
first, places its threshold by the second, and is measured on the third.
With --answers, a copy of the store also learns from N suggested pairs, which the truth answers.
DQ_ENGINE picks the engine.
"""

import json
import shutil
import tempfile
import time
from pathlib import Path

import click
import pandas as pd

from dq.errors import InputError
from dq.evaluation.evaluating import evaluate
from dq.evaluation.learning import learn
from dq.evaluation.suggesting import suggest
from dq.store.adding import run
from dq.store.deduplicating import deduplicate

SHOWN = ["rows", "precision", "recall", "f1", "b_cubed_f1", "blocking_recall", "pairs_a_row", "queued", "queue_worth"]


def measure(folder: Path, store: Path, answers: int) -> dict[str, float]:
    about = json.loads((folder / "set.json").read_text())
    linkage = {"source": "source", "one_per_source": True} if about["one_per_source"] else {}
    train, valid, test = (folder / f"pairs_{part}.csv" for part in ("train", "valid", "test"))
    has_pairs = all(file.exists() for file in (train, valid, test))

    run(folder / "records.csv", store, conf={"id": "id", "match": about["match"], **linkage})
    unlabelled = evaluate(store, folder / "truth.csv", pairs=test if has_pairs else None).figures
    figures = {name: unlabelled[name] for name in SHOWN}
    if answers:
        copy = shutil.copytree(store, store.with_name("copy"))
        figures[f"f1_after_{answers}_answers"] = f1_after_answers(copy, folder / "truth.csv", answers)
    if not has_pairs:
        return figures

    started, cpu_started = time.perf_counter(), time.process_time()
    try:
        learn(store, train, validation=valid)
    except InputError as refusal:
        click.echo(refusal, err=True)
        return figures | {"test_f1_unlabelled": unlabelled["pairs_f1"], "test_f1_learned": float("nan")}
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


def f1_after_answers(store: Path, truth: Path, answers: int) -> float:
    pairs, entity = suggest(store, answers), pd.read_csv(truth, dtype=str).set_index("id")["entity"]
    try:
        learn(store, pairs.assign(label=pairs["left_id"].map(entity) == pairs["right_id"].map(entity)))
    except InputError as refusal:  # the answers were nearly all of one kind
        click.echo(refusal, err=True)
        return float("nan")
    deduplicate(store)
    return evaluate(store, truth).figures["f1"]


@click.command(help=__doc__)
@click.option("--answers", default=0, metavar="N")
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folders: tuple[Path, ...], answers: int) -> None:
    for folder in folders:
        with tempfile.TemporaryDirectory() as scratch:
            figures = measure(folder, Path(scratch) / "store", answers)
        rounded = {name: round(value, 3) if value == value else None for name, value in figures.items()}
        click.echo(json.dumps({"set": folder.resolve().name} | rounded))


if __name__ == "__main__":
    main()
