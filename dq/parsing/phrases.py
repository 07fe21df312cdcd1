"""Finding any of many phrases in tokens, by walking a trie for all positions at once."""

from collections.abc import Iterable

import numpy as np

from dq.parsing.tokens import NO_SPANS, Mask, Spans, Tokens

Phrase = tuple[str, ...]


class Phrases:
    def __init__(self, labelled: Iterable[tuple[Phrase, int]]) -> None:
        """Where a phrase is given twice, its last label counts."""
        self.words: dict[str, int] = {}
        steps: dict[tuple[int, int], int] = {}
        labels = {}
        for phrase, label in labelled:
            node = 0
            for word in phrase:
                node = steps.setdefault((node, self.words.setdefault(word, len(self.words) + 1)), len(steps) + 1)
            labels[node] = label
        self._width = len(self.words) + 1
        ordered = sorted(steps.items())
        self._keys = np.array([node * self._width + word for (node, word), _ in ordered], np.int64)
        self._targets = np.array([target for _, target in ordered], np.int64)
        self._labels = np.full(len(steps) + 1, -1)
        self._labels[list(labels)] = list(labels.values())
        self._opens = np.zeros(self._width, bool)
        self._opens[self._keys[self._keys < self._width]] = True

    def find(self, tokens: Tokens, free: Mask | None = None) -> Spans:
        """The leftmost, longest phrases that lie wholly on free tokens."""
        numbers = tokens.lexicon.numbers
        own = np.zeros(len(tokens.lexicon), np.int32)
        shared = [word for word in self.words if word in numbers]
        own[[numbers[word] for word in shared]] = [self.words[word] for word in shared]
        start = np.flatnonzero(self._opens.take(own).take(tokens.word)) if shared else NO_SPANS.start
        if not len(start):
            return NO_SPANS
        stop, label = start.copy(), np.full(len(start), -1)
        alive, at, node = np.arange(len(start)), start, np.zeros(len(start), np.int64)
        while len(alive):
            key = node * self._width + own[tokens.word[at]]
            place = np.minimum(np.searchsorted(self._keys, key), len(self._keys) - 1)
            fits = (self._keys[place] == key) & (tokens.row[at] == tokens.row[start[alive]])
            if free is not None:
                fits &= free[at]
            alive, at, node = alive[fits], at[fits] + 1, self._targets[place[fits]]
            whole = self._labels[node] >= 0
            stop[alive[whole]], label[alive[whole]] = at[whole], self._labels[node[whole]]
            inside = at < len(tokens)
            alive, at, node = alive[inside], at[inside], node[inside]
        return Spans(start, stop, label)[label >= 0].without_overlaps()
