"""What the rules have read so far in the rows of one category."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from dq.parsing.schema import Rule
from dq.parsing.tokens import MARKS, Indices, Mask, Spans, Tokens

NOTHING = -1


class Reading(NamedTuple):
    """What a rule makes of one distinct match. With no `standard`, the words stay as they are."""

    attributes: Mapping[str, str]
    standard: str | None


class Step(NamedTuple):
    rule: str
    words: str
    attributes: Mapping[str, str]


@dataclass
class Findings:
    tokens: Tokens
    standard: Indices
    """For each token, its text in the standard wording, or NOTHING."""
    steps: list[Step] | None = None
    values: dict[str, Indices] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.free = np.ones(len(self.tokens), bool)
        self.in_base = np.ones(len(self.tokens), bool)
        self._sources: dict[str, list[Spans]] = {}

    def column(self, attribute: str) -> Indices:
        return self.values[attribute] if attribute in self.values else np.full(self.tokens.rows, NOTHING)

    def rows_where(self, rule: Rule) -> Mask:
        """The rows that meet the rule's `when` and `unless`."""
        allowed = np.ones(self.tokens.rows, bool)
        for conditions, wanted in ((rule.when, True), (rule.unless, False)):
            for attribute, values in conditions.items():
                column = self.column(attribute)
                has = column != NOTHING
                allowed &= (has if "*" in values else has & self.tokens.lexicon.among(values)[column]) == wanted
        return allowed

    def record(self, rule: Rule, spans: Spans, readings: Sequence[Reading]) -> None:
        """Keep a rule's matches. One that disagrees with its row's value is left for later rules."""
        row = self.tokens.row[spans.start]
        columns = {name: self._numbers([r.attributes.get(name) for r in readings]) for name in rule.outputs}
        for position, (name, numbers) in enumerate(columns.items()):
            if position == 0 and rule.several == "join":
                self._fill_joined(name, row, numbers[spans.label])
            elif position == 0:
                agrees = self._fill_main(name, row, numbers[spans.label], rule.several == "skip")
                spans, row = spans[agrees], row[agrees]
            else:
                self.fill(name, row, numbers[spans.label])
            self._sources.setdefault(name, []).append(spans)
        if self.steps is not None and len(spans):
            written = self.tokens.written(spans).to_pylist()
            self.steps += [
                Step(rule.name, w, readings[i].attributes) for w, i in zip(written, spans.label, strict=True)
            ]
        if rule.take:
            covered = spans.positions()
            self.free[covered] = False
            self.in_base[covered] = bool(rule.words) if rule.in_base is None else rule.in_base
            if rule.standard is not None:
                self._reword(spans, self._numbers([reading.standard for reading in readings])[spans.label])

    def derive(self, rule: Rule, rows: Indices, label: Indices, readings: Sequence[Reading]) -> None:
        """Keep what a rule worked out from other attributes."""
        for name in rule.outputs:
            was_missing = self.column(name)[rows] == NOTHING
            self.fill(name, rows, self._numbers([reading.attributes.get(name) for reading in readings])[label])
            if self.steps is not None:
                news = [readings[index].attributes.get(name) for index in label[was_missing]]
                self.steps += [Step(rule.name, "", {name: value}) for value in news if value]
        if rule.rewrites:
            wording, due = np.full(self.tokens.rows, NOTHING), np.zeros(self.tokens.rows, bool)
            wording[rows], due[rows] = self._numbers([reading.standard for reading in readings])[label], True
            for spans in self._sources.get(rule.rewrites, []):
                spans = spans[due[self.tokens.row[spans.start]]]
                row = self.tokens.row[spans.start]
                self._reword(spans, np.where(np.diff(row, prepend=-1) > 0, wording[row], NOTHING))
                wording[row] = NOTHING

    def fill(self, attribute: str, rows: Indices, numbers: Indices) -> None:
        """A row keeps the first value that it gets."""
        column = self.values[attribute] = self.column(attribute)
        fresh = (numbers != NOTHING) & (column[rows] == NOTHING)
        rows, numbers = rows[fresh], numbers[fresh]
        first = np.diff(rows, prepend=-1) > 0
        column[rows[first]] = numbers[first]

    def text(self, words: Indices, chosen: Mask | bool = True) -> pa.Array:
        """Each row's chosen words, without punctuation."""
        at = np.flatnonzero((words >= len(MARKS)) & chosen)
        counts = np.diff(np.searchsorted(at, np.cumsum(self.tokens.lengths)), prepend=0)
        return self.tokens.lexicon.join(words.take(at), counts)

    def _fill_main(self, attribute: str, row: Indices, numbers: Indices, only_if_agreed: bool) -> Mask:
        allowed = np.ones(self.tokens.rows, bool)
        if only_if_agreed:
            allowed[row[1:][(row[1:] == row[:-1]) & (numbers[1:] != numbers[:-1])]] = False
        self.fill(attribute, row[allowed[row]], numbers[allowed[row]])
        return allowed[row] & ((self.values[attribute][row] == numbers) | (numbers == NOTHING))

    def _fill_joined(self, attribute: str, row: Indices, numbers: Indices) -> None:
        row, numbers = row[numbers != NOTHING], numbers[numbers != NOTHING]
        first = np.sort(np.unique(row * len(self.tokens.lexicon) + numbers, return_index=True)[1])
        rows, counts = np.unique(row[first], return_counts=True)
        values = iter(self.tokens.lexicon.spell(numbers[first]))
        self.fill(attribute, rows, self._numbers(["/".join(islice(values, count)) for count in counts.tolist()]))

    def _reword(self, spans: Spans, wording: Indices) -> None:
        self.standard[spans.positions()] = NOTHING
        self.standard[spans.start] = wording

    def _numbers(self, texts: Sequence[str | None]) -> Indices:
        numbers = np.full(len(texts), NOTHING)
        numbers[[index for index, text in enumerate(texts) if text]] = self.tokens.lexicon.add(filter(None, texts))
        return numbers
