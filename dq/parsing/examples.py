"""Checking packs against the examples that they carry."""

from collections.abc import Sequence
from math import isclose
from typing import NamedTuple

import pyarrow as pa

from dq.parsing.parser import Parser
from dq.parsing.schema import Pack


class Failure(NamedTuple):
    file: str
    text: str
    name: str
    expected: str
    found: str

    def __str__(self) -> str:
        expected, found = (f'"{value}"' if value else "nothing" for value in (self.expected, self.found))
        return f'{self.file}: "{self.text}": {self.name} should be {expected}, but is {found}.'


def failed_examples(parser: Parser, packs: Sequence[tuple[str, Pack]]) -> list[Failure]:
    examples = [(file, example) for file, pack in packs for example in pack.examples]
    results = parser.parse(pa.array([example.text for _, example in examples], pa.string())).to_pylist()
    return [
        Failure(file, example.text, name, expected, found)
        for (file, example), result in zip(examples, results, strict=True)
        for name, expected in example.expect.items()
        if not _same(expected, found := (result | dict(result["attributes"])).get(name) or "")
    ]


def _same(expected: str, found: str) -> bool:
    """1e-7 is 0.0000001, but the package 0603 is not 603."""
    if expected.isdigit() and found.isdigit():
        return expected == found
    try:
        return expected == found or isclose(float(expected), float(found), rel_tol=1e-6)
    except ValueError:
        return False
