"""Finding any of many phrases in tokens, by walking a trie for all positions at once."""

from collections.abc import Iterable

import numpy as np

from dq.parsing.tokens import NO_SPANS, Indices, Mask, Spans, Tokens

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
        self._first_nodes = np.zeros(self._width, np.int64)
        self._first_nodes[self._keys[self._keys < self._width]] = self._targets[self._keys < self._width]
        self._goes_on = np.zeros(len(steps) + 1, bool)
        self._goes_on[self._keys // self._width] = True

    @property
    def first_words(self) -> list[str]:
        return [word for word, number in self.words.items() if self._first_nodes[number]]

    def find(self, tokens: Tokens, free: Mask | None = None, starts: Indices | None = None) -> Spans:
        """The leftmost, longest phrases that lie wholly on free tokens, and begin at one of `starts`."""
        numbers = tokens.lexicon.numbers
        shared = [word for word in self.words if word in numbers]
        if not shared:
            return NO_SPANS
        own, opens = np.zeros(len(tokens.lexicon), np.int32), np.zeros(len(tokens.lexicon), bool)
        theirs = np.array([numbers[word] for word in shared])
        own[theirs] = [self.words[word] for word in shared]
        opens[theirs] = self._first_nodes[own[theirs]] > 0
        start = tokens.where(opens) if starts is None else starts[opens[tokens.word[starts]]]
        start = start if free is None else start[free[start]]
        if not len(start):
            return NO_SPANS
        node = self._first_nodes.take(own.take(tokens.word.take(start)))
        alive, at = np.arange(len(start)), start + 1
        stop, label = at.copy(), self._labels.take(node)
        while len(going := np.flatnonzero(self._goes_on.take(node) & (at < len(tokens)))):
            going = going[own.take(tokens.word.take(at.take(going))) > 0]
            alive, at = alive[going], at[going]
            key = node[going] * self._width + own[tokens.word[at]]
            place = np.minimum(np.searchsorted(self._keys, key), len(self._keys) - 1)
            fits = (self._keys[place] == key) & (tokens.row[at] == tokens.row[at - 1])
            if free is not None:
                fits &= free[at]
            alive, at, node = alive[fits], at[fits] + 1, self._targets[place[fits]]
            whole = self._labels[node] >= 0
            stop[alive[whole]], label[alive[whole]] = at[whole], self._labels[node[whole]]
        return Spans(start, stop, label)[np.flatnonzero(label >= 0)].without_overlaps()
