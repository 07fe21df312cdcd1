"""Invented descriptions in the wording of many distributors and buyers, with model-labelled values."""

import csv
from pathlib import Path

import pyarrow as pa
import pytest

EIGHT = {"SCREW", "BOLT", "NUT", "WASHER", "CAPACITOR", "RESISTOR", "INDUCTOR", "MOTOR"}
CODES = {"package", "frame"}
with (Path(__file__).parent / "dialects.csv").open(encoding="utf-8", newline="") as file:
    CASES = list(csv.DictReader(file))


def agrees(name, found, expected):
    if found and name not in CODES and expected.replace(".", "").isdigit():
        return float(found) == pytest.approx(float(expected), rel=0.002, abs=0)
    return found == expected


def is_read_rightly(case, row):
    found = dict(row["attributes"])
    pairs = [pair.split("=") for pair in case["values"].split("|") if pair]
    category = row["category"] if row["category"] in EIGHT else "other"
    return category in case["category"].split("|") and all(agrees(n, found.get(n, ""), value) for n, value in pairs)


def test_only_the_descriptions_marked_so_are_misread(parser):
    rows = parser.parse(pa.array([case["description"] for case in CASES])).to_pylist()
    misread = [case["description"] for case, row in zip(CASES, rows, strict=True) if not is_read_rightly(case, row)]
    assert misread == [case["description"] for case in CASES if case["still_misread"]]
