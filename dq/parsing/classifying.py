"""Which category a description names, or shows by its ratings."""

import numpy as np

from dq.parsing.mending import Mender
from dq.parsing.patterns import any_of, expand, union, words_matching
from dq.parsing.rulebook import Rulebook, names_of
from dq.parsing.schema import Category, Hint
from dq.parsing.tokens import Indices, Mask, Spans, Tokens, ranges

UNKNOWN = -1
# A description of so few words may have lost its spaces.
_TERSE, _TERSE_WITH_A_NAME = 3, 8


class _Evidence:
    """One hint, ready to be tested."""

    def __init__(self, book: Rulebook, hint: Hint, category: Category, known: set[str]) -> None:
        self.hint, self._known = hint, known
        self.needs = [expand(pattern, book.definitions) for pattern in hint.needs]
        self._vetoes = book.finder([hint.unless + category.unless])
        self._exclusions = book.finder([category.exclusions])

    def confirm(self, tokens: Tokens, main: Mask, spans: Spans) -> Mask:
        """Which spans count. `tokens` holds only their rows, and `main` marks what stands before any aside."""
        lengths = tokens.word_counts
        holds = lengths <= (self.hint.max_words or lengths)
        for pattern in self.needs:
            holds &= tokens.rows_with(_fitting(pattern, tokens))
        if self.hint.max_unknown_words is not None:
            words = _fitting("[A-Z]{3,}", tokens)
            unknown = words[~tokens.lexicon.among(self._known)[tokens.word[words]]]
            holds &= np.bincount(tokens.row[unknown], minlength=tokens.rows) <= self.hint.max_unknown_words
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
        known = {name: book.known_words(name) for name in active}
        self._evidence = [
            (number, _Evidence(book, hint, category, known[name]))
            for number, (name, category) in enumerate(active.items())
            for hint in ([Hint(words=category.names)] if category.names else []) + list(category.hints)
        ]
        self._names = [book.finder([evidence.hint.words]) for _, evidence in self._evidence]
        self._first_words = {word for names in self._names for word in names.first_words}
        self._any_rating = union(tuple(e.needs[0] for _, e in self._evidence if not e.hint.words)) or ".*"
        general = book.packs_for(None)
        self._asides = book.finder([[text for pack in general for text in pack.asides]])
        self._units = book.units_of(book.packs)
        self._mender = Mender(set().union(*known.values()), self._units)
        nouns = {phrase[-1] for category in active.values() for phrase in book.phrases(names_of(category))}
        self._run_together = any_of(noun for noun in nouns if len(noun) > 2)

    def classify(self, tokens: Tokens) -> tuple[Indices, Indices]:
        """Each row's category, and the hint that gave it."""
        tokens = self._mended(tokens)
        main = self._before_asides(tokens)
        named = self._named(tokens, main)
        hint = np.full(tokens.rows, UNKNOWN)
        hint[tokens.row[named.start]] = named.label
        lengths = tokens.word_counts
        at = _fitting(self._any_rating, tokens)
        at = at[hint[tokens.row[at]] == UNKNOWN]
        ratings = Tokens(tokens.lexicon, tokens.rows, tokens.row[at], tokens.word[at])
        for label, (_, evidence) in enumerate(self._evidence):
            if not evidence.hint.words:
                fits = (hint == UNKNOWN) & (lengths <= (evidence.hint.max_words or lengths))
                fits &= ratings.rows_with(_fitting(evidence.needs[0], ratings))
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
        hold_a_name = _fitting(f".*(?:{self._run_together}).*", tokens)
        longest = np.where(tokens.rows_with(hold_a_name), _TERSE_WITH_A_NAME, _TERSE)
        suspect = np.repeat(tokens.lengths <= longest, tokens.lengths)
        suspect[hold_a_name] = True
        tokens = tokens.cut(self._mender.cuts, suspect)
        return self._units.joined(tokens)

    def _before_asides(self, tokens: Tokens) -> Mask:
        """In `SWITCH WITH SCREWS` and `NUT FOR GRINDER`, only the first noun is the thing described."""
        start = self._asides.find(tokens).start
        start = start[(start > 0) & (tokens.row[start - 1] == tokens.row[start])]
        start = start[np.diff(tokens.row[start], prepend=-1) > 0]
        main = np.ones(len(tokens), bool)
        main[ranges(start, np.cumsum(tokens.lengths)[tokens.row[start]] - start)] = False
        return main

    def _named(self, tokens: Tokens, main: Mask) -> Spans:
        """The first name in each row; but a one-word name directly after it is the head, as in `WHEEL BOLT NUT`."""
        found = [np.zeros((3, 0), np.int64)]
        starts = tokens.where(tokens.lexicon.among(self._first_words))
        for label, (names, (_, evidence)) in enumerate(zip(self._names, self._evidence, strict=True)):
            spans = _confirmed(evidence, tokens, main, names.find(tokens, main, starts))
            found.append(np.array([spans.start, spans.stop, np.full(len(spans), label)]))
        # Reversed, so that on a tie a user's category wins over a built-in one.
        spans = Spans(*np.hstack(found[::-1])).without_overlaps()
        row = tokens.row[spans.start]
        is_head = np.ones(len(spans), bool)
        is_head[:-1] = (spans.stop[:-1] + 1 != spans.stop[1:]) | (row[:-1] != row[1:])
        return spans[is_head][np.diff(row[is_head], prepend=-1) > 0]


def _fitting(pattern: str, tokens: Tokens) -> Indices:
    fits = np.zeros(len(tokens.lexicon), bool)
    fits[tokens.distinct] = words_matching(pattern, tokens.lexicon.take(tokens.distinct))
    return tokens.where(fits)


def _confirmed(evidence: _Evidence, tokens: Tokens, main: Mask, spans: Spans) -> Spans:
    if not len(spans):
        return spans
    rows = np.flatnonzero(tokens.rows_with(spans.start))
    at = tokens.positions_of(rows)
    start = np.searchsorted(at, spans.start)
    moved = Spans(start, start + spans.stop - spans.start, spans.label)
    return spans[evidence.confirm(tokens.of_rows(rows), main[at], moved)]
