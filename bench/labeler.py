"""How many answers the labeler saves, with a data set's own labels standing in for the person.

    python bench/labeler.py FOLDER...

A folder holds train.csv and test.csv, or all.csv, with the columns `description` and `category`. The baseline asks in
random order and fits a 100-tree random forest to counts of character 2- to 4-grams within words.
"""

import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
import pandas as pd
import pyarrow as pa
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline

from dq.labeling.model import Model
from dq.labeling.pool import build_pool
from dq.labeling.questions import choose_questions
from dq.labeling.terms import plain
from dq.labeling.training import train

RETRAIN_INTERVAL = 10


def split(folder: Path, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    if (folder / "all.csv").exists():
        rows = pd.read_csv(folder / "all.csv", dtype=str).sample(frac=1, random_state=seed)
        return rows[len(rows) // 5 :], rows[: len(rows) // 5]
    asked, held_out = (pd.read_csv(folder / name, dtype=str) for name in ("train.csv", "test.csv"))
    return asked.sample(frac=1, random_state=seed), held_out


def baseline_accuracy(asked: pd.DataFrame, held_out: pd.DataFrame, seed: int) -> float:
    warnings.filterwarnings("ignore", "The number of unique classes")
    counts = CountVectorizer(analyzer="char_wb", ngram_range=(2, 4))
    forest = make_pipeline(counts, RandomForestClassifier(100, random_state=seed))
    return forest.fit(asked.description, asked.category).score(held_out.description, held_out.category)


def accuracy(model: Model, rows: pd.DataFrame) -> float:
    guesses = model.predict(pa.array(rows.description))["labels"].to_pylist()
    return float(np.mean([guess == [truth] for guess, truth in zip(guesses, rows.category, strict=True)]))


def simulate(asked: pd.DataFrame, held_out: pd.DataFrame, budgets: list[int], exclusive: bool) -> Iterator[dict]:
    texts = plain(pa.array(asked.description))
    truth = dict(zip(texts.to_pylist(), asked.category, strict=True))
    pool, labels = build_pool(texts.drop_null().unique()), sorted(set(asked.category))
    answers: dict[str, list[str]] = {}
    for _ in range(max(budgets) // RETRAIN_INTERVAL + 1):
        fit = train(pool, answers, labels, exclusive)
        if len(answers) in budgets:
            sure = fit.model.classify(pa.array(held_out.description)).to_pandas()
            yield {
                "answers": len(answers),
                "accuracy": accuracy(fit.model, held_out),
                "estimated": fit.accuracy,
                "on_the_rest": accuracy(fit.model, asked[[text not in answers for text in texts.to_pylist()]][:3000]),
                "confident": sure.notna().mean(),
                "right_if_confident": (sure == held_out.category.to_numpy())[sure.notna()].mean(),
            }
        answers |= {text: [truth[text]] for text in choose_questions(pool, fit, list(answers), RETRAIN_INTERVAL)}


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--answers", "budgets", multiple=True, default=[50, 100, 200, 300], help="A multiple of 10.")
@click.option("--seeds", default=5)
@click.option("--baseline/--no-baseline", default=True, help="Also run the baseline, on twice the answers.")
@click.option("--hide-names", is_flag=True, help="Give the labels names that say nothing.")
@click.option("--several", is_flag=True, help="Do not tell the labeler that each text has one label.")
def main(folders: list[Path], budgets: list[int], seeds: int, baseline: bool, hide_names: bool, several: bool) -> None:
    for folder in folders:
        started, results = time.process_time(), []
        for seed in range(seeds):
            asked, held_out = split(folder, seed)
            if hide_names:
                names = {name: "#" * (place + 1) for place, name in enumerate(sorted(set(asked.category)))}
                asked, held_out = (rows.assign(category=rows.category.map(names)) for rows in (asked, held_out))
            for result in simulate(asked, held_out, budgets, not several):
                if baseline:
                    result["baseline_at_twice"] = baseline_accuracy(asked[: 2 * result["answers"]], held_out, seed)
                results.append(result)
        print(f"{folder.name} ({time.process_time() - started:.0f} CPU seconds)")
        print(pd.DataFrame(results).groupby("answers").mean().round(3).to_string(), flush=True)


if __name__ == "__main__":
    main()
