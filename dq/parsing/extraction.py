"""One rule at work: find its matches on the words still free, and read each distinct match once."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache

import numpy as np
import pyarrow.compute as pc

from dq.parsing.findings import NOTHING, Findings, Reading
from dq.parsing.patterns import Stretches, compiled, expand
from dq.parsing.phrases import Phrases
from dq.parsing.quantities import Units, write_number
from dq.parsing.rulebook import Rulebook
from dq.parsing.schema import Rule
from dq.parsing.templates import Template, Unreadable
from dq.parsing.tokens import Indices, Mask, Spans, encoded, renumbered

_BETWEEN = "\x1f"


class Extractor:
    def __init__(self, rule: Rule, book: Rulebook, units: Units) -> None:
        self.rule, self._book, self._units = rule, book, units
        self._outputs = {name: Template(text, units, book.tables) for name, text in rule.outputs.items()}
        self._standard = None if rule.standard is None else Template(rule.standard, units, book.tables)
        templates = [*self._outputs.values(), *filter(None, [self._standard])]
        self.fields = sorted({field for template in templates for field in template.fields})
        self.pattern = expand(rule.pattern or "", book.definitions)
        self._read_match: Callable[[str], Reading | None] = lru_cache(50_000)(self._read_match_anew)

    def find_pattern(self, findings: Findings, stretches: Stretches) -> bool:
        """Says whether any words were taken."""
        spans = stretches.find(self.pattern)
        if self.rule.when or self.rule.unless:
            spans = spans[findings.rows_where(self.rule)[findings.tokens.row[spans.start]]]
        before = np.count_nonzero(findings.free)
        if len(spans):
            self._record(findings, spans, *encoded(findings.tokens.texts(spans)))
        return bool(np.count_nonzero(findings.free) < before)

    def find_words(self, findings: Findings) -> None:
        spans = self._phrases.find(findings.tokens, self._open(findings))
        if len(spans):
            used, label = renumbered(spans.label)
            values = list(self.rule.words or ())
            self._record(findings, spans, [values[index] for index in used], label)

    def find_quantities(self, findings: Findings, start: Indices) -> None:
        """`start` holds the tokens that are quantities of the rule's kind."""
        start = start[self._open(findings)[start]]
        if len(start):
            words, label = renumbered(findings.tokens.word[start])
            self._record(findings, Spans(start, start + 1, label), findings.tokens.lexicon.spell(words), label)

    def derive(self, findings: Findings) -> None:
        rows = np.flatnonzero(findings.rows_where(self.rule))
        if not len(rows):
            return
        given = np.array([findings.column(field)[rows] for field in self.fields]).reshape(len(self.fields), len(rows))
        label = np.zeros(len(rows), np.int64)
        for column in given:
            label = np.unique(label * (len(findings.tokens.lexicon) + 1) + column + 1, return_inverse=True)[1]
        texts = findings.tokens.lexicon.texts
        readings = [
            self._read({field: texts[n] for field, n in zip(self.fields, numbers, strict=True) if n != NOTHING})
            for numbers in given.T[np.unique(label, return_index=True)[1]].tolist()
        ]
        readable, kept = _readable(readings)
        findings.derive(self.rule, rows[readable[label]], label[readable[label]], kept)

    @cached_property
    def _phrases(self) -> Phrases:
        return self._book.finder(phrases or [value] for value, phrases in (self.rule.words or {}).items())

    def _open(self, findings: Findings) -> Mask:
        if self.rule.when or self.rule.unless:
            return findings.free & findings.rows_where(self.rule)[findings.tokens.row]
        return findings.free

    def _record(self, findings: Findings, spans: Spans, matches: list[str], label: Indices) -> None:
        if "written" in self.fields:
            found = findings.tokens.lexicon.take(findings.tokens.lexicon.add(matches)[label])
            matches, label = encoded(pc.binary_join_element_wise(found, findings.tokens.written(spans), _BETWEEN))
        readable, readings = _readable(list(map(self._read_match, matches)))
        findings.record(self.rule, Spans(spans.start, spans.stop, label)[readable[label]], readings)

    def _read_match_anew(self, match: str) -> Reading | None:
        text, _, written = match.partition(_BETWEEN)
        fields = {"value": text, "written": written}
        if self.rule.quantity and (quantity := self._units.read(text)):
            fields["value"] = write_number(quantity.value)
        elif self.rule.pattern:
            if not (found := compiled(self.pattern).fullmatch(text)):
                return None
            fields |= found.groupdict()
        return self._read(fields)

    def _read(self, fields: Mapping[str, str | None]) -> Reading | None:
        try:
            values = {name: value for name, template in self._outputs.items() if (value := template.value(fields))}
            return Reading(values, self._standard.wording(fields) if self._standard else None)
        except Unreadable:
            return None


def _readable(readings: Sequence[Reading | None]) -> tuple[Mask, list[Reading]]:
    return np.array([r is not None for r in readings], bool), [r or Reading({}, None) for r in readings]
