"""Reading the rows of one category: mend and replace words, then run the layers of rules in order."""

from itertools import groupby

import numpy as np

from dq.parsing.extraction import Extractor
from dq.parsing.findings import Findings, Step
from dq.parsing.mending import Mender, complete_last_words, stumps
from dq.parsing.patterns import Stretches, union
from dq.parsing.rulebook import Rulebook
from dq.parsing.tokens import Indices, Spans, Tokens


class Reader:
    def __init__(self, book: Rulebook, category: str | None) -> None:
        packs = book.packs_for(category)
        self._category = category
        self._units = book.units_of(packs)
        self._extractors = [Extractor(rule, book, self._units) for rule in book.rules_for(category)]
        self.quotes = any("written" in extractor.fields for extractor in self._extractors)
        """Whether a rule asks how its words were written, so that the tokens need their edges."""
        replacements = [entry for pack in packs for entry in pack.replacements.items()]
        self._standard_phrases = book.lexer.phrases([standard for standard, _ in replacements])
        # A standard phrase is found too, and left alone, so that ZINC -> ZINC PLATED spares ZINC PLATED.
        self._replaceable = book.finder(forms for standard, others in replacements for forms in (others, [standard]))
        known = book.known_words(category) if category else set()
        self._mender = Mender(known, self._units)
        self._stumps = stumps(known, {word for phrase in self._standard_phrases for word in phrase} & known)

    def read(self, tokens: Tokens, steps: list[Step] | None = None) -> Findings:
        if self._category:
            tokens = complete_last_words(tokens.cut(self._mender.cuts), self._stumps)
        # The second round sees the first one's words: HX HD CS -> HEX HEAD CS -> HEX HEAD CAP SCREW.
        for _ in range(2 if self._category else 1):
            tokens = self._replace(tokens, steps)
        tokens = self._units.joined(tokens)
        standard, quantities = self._quantities(tokens)
        findings = Findings(tokens, standard, steps)
        for is_pattern, extractors in groupby(self._extractors, lambda extractor: bool(extractor.pattern)):
            if is_pattern:
                _find_patterns(list(extractors), findings)
                continue
            for extractor in extractors:
                if extractor.rule.words:
                    extractor.find_words(findings)
                elif not extractor.rule.quantity:
                    extractor.derive(findings)
                elif extractor.rule.quantity in quantities:
                    extractor.find_quantities(findings, quantities[extractor.rule.quantity])
        if self._category:
            findings.free[tokens.where(tokens.lexicon.among(self._category.split()))] = False
        return findings

    def _replace(self, tokens: Tokens, steps: list[Step] | None) -> Tokens:
        found = self._replaceable.find(tokens)
        spans = Spans(found.start, found.stop, found.label // 2)[found.label % 2 == 0]
        if steps is not None:
            for old, label in zip(tokens.texts(spans).to_pylist(), spans.label, strict=True):
                steps.append(Step("", old, {"": " ".join(self._standard_phrases[label])}))
        return tokens.replaced(spans, self._standard_phrases)

    def _quantities(self, tokens: Tokens) -> tuple[Indices, dict[str, Indices]]:
        """Each token's standard word, and where the quantities of each kind stand."""
        distinct = tokens.distinct[self._units.may_read(tokens.lexicon.take(tokens.distinct))]
        read = zip(distinct.tolist(), map(self._units.read, tokens.lexicon.spell(distinct)), strict=True)
        quantities = {number: quantity for number, quantity in read if quantity}
        kinds = {kind: code for code, kind in enumerate({quantity.kind for quantity in quantities.values()}, 1)}
        standard, kind = np.arange(len(tokens.lexicon)), np.zeros(len(tokens.lexicon), np.int16)
        standard[list(quantities)] = tokens.lexicon.add(quantity.standard for quantity in quantities.values())
        kind[list(quantities)] = [kinds[quantity.kind] for quantity in quantities.values()]
        at = tokens.where(kind > 0)
        kind_at = kind[tokens.word[at]]
        return standard.take(tokens.word), {name: at[kind_at == code] for name, code in kinds.items()}


def _find_patterns(extractors: list[Extractor], findings: Findings) -> None:
    """One search for all the patterns leaves few stretches for each to search."""
    at = np.flatnonzero(findings.free)
    if len(extractors) > 1 and (gate := union(tuple(extractor.pattern for extractor in extractors))):
        at = Stretches(findings.tokens, at).holding(gate)
    stretches = Stretches(findings.tokens, at)
    for extractor in extractors:
        if extractor.find_pattern(findings, stretches):
            at = at[findings.free[at]]
            stretches = Stretches(findings.tokens, at)
