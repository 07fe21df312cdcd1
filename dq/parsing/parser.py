"""The parsing kernel: descriptions in, category, attributes and standard wording out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.parsing.checking import check_packs
from dq.parsing.classifying import UNKNOWN, Classifier
from dq.parsing.findings import NOTHING, Findings, Step
from dq.parsing.loading import built_in_packs, read_packs
from dq.parsing.reading import Reader
from dq.parsing.rulebook import Rulebook
from dq.parsing.schema import Pack
from dq.parsing.tokens import NO_SPANS, Tokens
from dq.text.chunks import flat
from dq.text.markup import without_markup

PARSED_SCHEMA = pa.schema(
    [
        ("category", pa.string()),
        ("base_description", pa.string()),
        ("remaining", pa.string()),
        ("attributes", pa.map_(pa.string(), pa.string())),
        ("standard_text", pa.string()),
    ]
)
Fallback = Callable[[pa.Array], pa.Array]

_BATCH_BYTES = 32 << 20  # each distinct word is worked on once a batch, so larger ones are quicker


class _Compiled:
    def __init__(self, packs: Sequence[tuple[str, Pack]]) -> None:
        self.book = Rulebook(packs)
        self._readers: dict[str | None, Reader] = {}

    @cached_property
    def classifier(self) -> Classifier:
        return Classifier(self.book)

    def reader(self, category: str | None) -> Reader:
        if category not in self._readers:
            self._readers[category] = Reader(self.book, category)
        return self._readers[category]


@lru_cache(8)
def _compiled_slot(fingerprint: str, files: tuple[str, ...]) -> list[_Compiled]:
    """An executor unpickles the parser for each task, but compiles its rules only once."""
    return []


@dataclass(frozen=True)
class Explanation:
    """How one description was read. A step with no rule is a replacement."""

    category_reason: str
    words: str
    steps: list[Step]
    result: dict[str, object]


class Parser:
    def __init__(self, packs: Sequence[tuple[str, Pack]], fallback: Fallback | None = None) -> None:
        """`fallback` labels the texts that no rule classifies; it gives null where it cannot."""
        self.packs, self.fallback = tuple(packs), fallback
        content = "".join(pack.model_dump_json(exclude_unset=True) for _, pack in packs)
        self.fingerprint = sha256(content.encode()).hexdigest()

    @property
    def _compiled(self) -> _Compiled:
        slot = _compiled_slot(self.fingerprint, tuple(file for file, _ in self.packs))
        if not slot:
            slot.append(_Compiled(self.packs))
        return slot[0]

    @property
    def rulebook(self) -> Rulebook:
        return self._compiled.book

    @property
    def own_packs(self) -> tuple[tuple[str, Pack], ...]:
        """The user's packs, each with its file."""
        return self.packs[len(built_in_packs()) :]

    @property
    def identifying(self) -> frozenset[str]:
        """Two descriptions that give one of these attributes different values are different things."""
        return self.rulebook.identifying

    @property
    def attributes(self) -> tuple[str, ...]:
        return self.rulebook.attributes

    def parse(self, texts: pa.Array | pa.ChunkedArray) -> pa.Table:
        """One row of PARSED_SCHEMA for each text. Empty text is null; the map is empty, never null."""
        rows = len(texts) // (texts.nbytes // _BATCH_BYTES + 1) + 1
        batches = [self._parse_batch(texts.slice(start, rows)) for start in range(0, len(texts), rows)]
        return pa.concat_tables(batches or [PARSED_SCHEMA.empty_table()])

    def explain(self, text: str) -> Explanation:
        texts, classifier = pa.array([text], pa.string()), self._compiled.classifier
        result = self.parse(texts).to_pylist()[0]
        tokens = self.rulebook.lexer.tokenize(without_markup(texts), with_edges=True)
        hint = classifier.classify(tokens)[1][0]
        reason = "the model" if result["category"] else "no hint holds"
        steps: list[Step] = []
        read = self._reader(result["category"]).read(tokens, steps).tokens
        words = " ".join(read.lexicon.spell(read.word))
        return Explanation(reason if hint == UNKNOWN else classifier.describe(hint, tokens), words, steps, result)

    def _reader(self, category: str | None) -> Reader:
        return self._compiled.reader(category if category in self.rulebook.categories else None)

    def _parse_batch(self, texts: pa.Array | pa.ChunkedArray) -> pa.Table:
        texts = texts.cast(pa.string())
        texts = without_markup(flat(texts))
        lexer = self.rulebook.lexer
        tokens = lexer.tokenize(texts)
        categories = self._classify(texts, tokens)
        ruled = pa.array(list(self.rulebook.categories), pa.string())
        scope = pc.index_in(categories, ruled).fill_null(UNKNOWN).to_numpy()
        parts = []
        for number in np.unique(scope).tolist():
            reader = self._reader(None if number == UNKNOWN else ruled[number].as_py())
            rows = np.flatnonzero(scope == number)
            own = lexer.tokenize(texts.take(rows), with_edges=True) if reader.quotes else tokens.of_rows(rows)
            parts.append(self._columns(reader.read(own)))
        in_input_order = np.argsort(np.argsort(scope, kind="stable"))
        return pa.concat_tables(parts).combine_chunks().take(in_input_order).add_column(0, "category", categories)

    def _classify(self, texts: pa.Array, tokens: Tokens) -> pa.Array:
        classifier = self._compiled.classifier
        numbers, _ = classifier.classify(tokens)
        categories = pa.array(classifier.categories, pa.string()).take(pa.array(numbers, mask=numbers == UNKNOWN))
        open_rows = pa.array((numbers == UNKNOWN) & (tokens.lengths > 0))
        if self.fallback is None or not open_rows.true_count:
            return categories
        labels = pc.utf8_upper(self.fallback(texts.filter(open_rows)).cast(pa.string()))
        return pc.replace_with_mask(categories, open_rows, labels)

    def _columns(self, findings: Findings) -> pa.Table:
        base = findings.text(findings.standard, findings.in_base)
        remaining = findings.text(findings.tokens.word, findings.free)
        standard = findings.text(findings.standard)
        columns = [_null_if_empty(base), _null_if_empty(remaining), self._map(findings), _null_if_empty(standard)]
        return pa.table(columns, schema=PARSED_SCHEMA.remove(0))

    def _map(self, findings: Findings) -> pa.Array:
        names = [name for name in self.attributes if name in findings.values]
        given = [np.flatnonzero(findings.values[name] != NOTHING) for name in names]
        row = np.concatenate([NO_SPANS.start, *given])
        numbers = np.concatenate(
            [NO_SPANS.start, *(findings.values[n][at] for n, at in zip(names, given, strict=True))]
        )
        order = np.argsort(row, kind="stable")
        offsets = np.searchsorted(row[order], np.arange(findings.tokens.rows + 1)).astype(np.int32)
        keys = pa.array(names, pa.string()).take(np.repeat(np.arange(len(names)), list(map(len, given)))[order])
        return pa.MapArray.from_arrays(offsets, keys, findings.tokens.lexicon.take(numbers[order]))


def _null_if_empty(texts: pa.Array) -> pa.Array:
    return pc.if_else(pc.equal(texts, ""), None, texts)


def load_parser(rules: Sequence[Path | str] = (), fallback: Fallback | None = None) -> Parser:
    """The built-in packs, extended or overridden by the user's. A bad rule is refused here."""
    packs = [*built_in_packs(), *read_packs([rules] if isinstance(rules, Path | str) else rules)]
    if rules:
        check_packs(packs)
    return Parser(packs, fallback)
