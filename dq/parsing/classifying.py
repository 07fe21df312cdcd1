"""Which category a description names, or shows by its ratings."""

import re

import numpy as np
import pyarrow.compute as pc

from dq.parsing.mending import Mender, complete_last_words, stumps
from dq.parsing.patterns import expand, words_matching
from dq.parsing.rulebook import Rulebook, names_of
from dq.parsing.schema import Category, Hint
from dq.parsing.tokens import MARKS, Indices, Mask, Spans, Tokens

UNKNOWN = -1


class _Evidence:
    """One hint, ready to be tested."""

    def __init__(self, book: Rulebook, hint: Hint, category: Category) -> None:
        self.hint = hint
        self._needs = [expand(pattern, book.definitions) for pattern in hint.needs]
        self._vetoes = book.finder([hint.unless + category.unless])
        self._exclusions = book.finder([category.exclusions])

    def confirm(self, tokens: Tokens, main: Mask, spans: Spans) -> Mask:
        """Which spans count. `tokens` holds only their rows, and `main` marks what stands before any aside."""
        lengths = np.bincount(tokens.row[tokens.word >= len(MARKS)], minlength=tokens.rows)
        holds = lengths <= (self.hint.max_words or lengths)
        distinct = tokens.distinct()
        words = tokens.lexicon.take(distinct)
        for pattern in self._needs:
            fits = np.zeros(len(tokens.lexicon), bool)
            fits[distinct] = words_matching(pattern, words)
            holds &= tokens.rows_with(fits[tokens.word])
        row = tokens.row[spans.start]
        counts = holds[row] | (self.hint.or_alone & (lengths[row] == spans.stop - spans.start))
        if not counts.any():
            return counts
        excluded = np.zeros(len(tokens), bool)
        if self.hint.words:
            excluded[self._exclusions.find(tokens).positions()] = True
        return counts & ~excluded[spans.stop - 1] & ~tokens.rows_with(self._vetoes.find(tokens, main).start)[row]


class Classifier:
    def __init__(self, book: Rulebook) -> None:
        active = {name: category for name, category in book.categories.items() if category.active}
        self.categories = list(active)
        self._evidence = [
            (number, _Evidence(book, hint, category))
            for number, category in enumerate(active.values())
            for hint in ([Hint(words=category.names)] if category.names else []) + list(category.hints)
        ]
        self._names = [book.finder([evidence.hint.words]) for _, evidence in self._evidence]
        general = book.packs_for(None)
        self._asides = book.finder([[text for pack in general for text in pack.asides]])
        self._units = book.units_of(book.packs)
        known = set().union(*map(book.known_words, active))
        self._mender = Mender(known, self._units)
        nouns = {phrase[-1] for category in active.values() for phrase in book.phrases(names_of(category))}
        self._stumps = stumps(known, nouns)
        self._run_together = "|".join(sorted(re.escape(noun) for noun in nouns if len(noun) > 2)) or r"\b\B"

    def classify(self, tokens: Tokens) -> tuple[Indices, Indices]:
        """Each row's category, and the hint that gave it."""
        tokens = self._mended(tokens)
        main = self._before_asides(tokens)
        named = self._named(tokens, main)
        hint = np.full(tokens.rows, UNKNOWN)
        hint[tokens.row[named.start]] = named.label
        lengths = np.bincount(tokens.row[tokens.word >= len(MARKS)], minlength=tokens.rows)
        for label, (_, evidence) in enumerate(self._evidence):
            if not evidence.hint.words:
                fits = (hint == UNKNOWN) & (lengths > 0) & (lengths <= (evidence.hint.max_words or lengths))
                first = np.searchsorted(tokens.row, np.flatnonzero(fits))
                hint[tokens.row[_confirmed(evidence, tokens, main, Spans(first, first + 1, first)).start]] = label
        return np.array([*(number for number, _ in self._evidence), UNKNOWN])[hint], hint

    def describe(self, hint: int, tokens: Tokens) -> str:
        """Why a hint held for a batch of one row."""
        tokens = self._mended(tokens)
        named = self._named(tokens, self._before_asides(tokens))
        if len(named):
            return f'the name "{tokens.texts(named)[0]}"'
        return "words that match " + " and ".join(self._evidence[hint][1].hint.needs)

    def _mended(self, tokens: Tokens) -> Tokens:
        distinct = tokens.distinct()
        # Two ratings in one word are as telling as a name in one.
        telling = pc.match_substring_regex(tokens.lexicon.take(distinct), rf"{self._run_together}|\d(?:HP|[UNP]F|UH).")
        tokens = tokens.cut(distinct[telling.to_numpy(zero_copy_only=False)], self._mender.pieces)
        return self._units.joined(complete_last_words(tokens, self._stumps))

    def _before_asides(self, tokens: Tokens) -> Mask:
        """In `SWITCH WITH SCREWS` and `NUT FOR GRINDER`, only the first noun is the thing described."""
        start = self._asides.find(tokens).start
        start = start[(start > 0) & (tokens.row[start - 1] == tokens.row[start])]
        limit = np.full(tokens.rows, len(tokens))
        np.minimum.at(limit, tokens.row[start], start)
        return np.arange(len(tokens)) < limit[tokens.row]

    def _named(self, tokens: Tokens, main: Mask) -> Spans:
        """The first name in each row; of names side by side the last, as in `MACHINE SCREW NUT`."""
        found = [np.zeros((3, 0), np.int64)]
        for label, (names, (_, evidence)) in enumerate(zip(self._names, self._evidence, strict=True)):
            spans = _confirmed(evidence, tokens, main, names.find(tokens, main))
            found.append(np.array([spans.start, spans.stop, np.full(len(spans), label)]))
        # Reversed, so that on a tie a user's category wins over a built-in one.
        spans = Spans(*np.hstack(found[::-1])).without_overlaps()
        row = tokens.row[spans.start]
        is_head = np.ones(len(spans), bool)
        is_head[:-1] = (spans.stop[:-1] != spans.start[1:]) | (row[:-1] != row[1:])
        return spans[is_head][np.diff(row[is_head], prepend=-1) > 0]


def _confirmed(evidence: _Evidence, tokens: Tokens, main: Mask, spans: Spans) -> Spans:
    if not len(spans):
        return spans
    rows = np.unique(tokens.row[spans.start])
    at = tokens.positions_of(rows)
    start = np.searchsorted(at, spans.start)
    moved = Spans(start, start + spans.stop - spans.start, spans.label)
    return spans[evidence.confirm(tokens.of_rows(rows), main[at], moved)]
