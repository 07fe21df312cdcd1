"""Packs laid over one another: the built-in ones first, then the user's."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice

from dq.parsing.lexing import Lexer
from dq.parsing.patterns import alternatives
from dq.parsing.phrases import Phrase, Phrases
from dq.parsing.quantities import Units
from dq.parsing.schema import Category, Pack, Rule


class Rulebook:
    def __init__(self, packs: Sequence[tuple[str, Pack]]) -> None:
        """Each pack comes with the name of its file."""
        self.packs = [pack for _, pack in packs]
        self.definitions = {name: text for pack in self.packs for name, text in pack.definitions.items()}
        self.tables: dict[str, dict[str, str]] = {}
        self.categories: dict[str, Category] = {}
        self.rules: dict[str, Rule] = {}
        self.files: dict[str, str] = {}
        self.identifying: frozenset[str] = frozenset()
        self._phrases: dict[str, list[Phrase]] = {}
        for file, pack in packs:
            for name, table in pack.tables.items():
                self.tables[name] = self.tables.get(name, {}) | table
            for name, category in pack.categories.items():
                self.categories[name] = _extended(self.categories.get(name), category)
            for rule in pack.rules:
                self.rules[rule.name] = _overridden(self.rules.get(rule.name), rule, pack)
                self.files[rule.name] = file
            self.identifying = self.identifying.union(pack.identifying).difference(pack.not_identifying)

    @cached_property
    def attributes(self) -> tuple[str, ...]:
        """Every attribute that an active rule can give, in the order of the packs."""
        return tuple(dict.fromkeys(name for rule in self.rules.values() if rule.active for name in rule.outputs))

    def packs_for(self, category: str | None) -> list[Pack]:
        return [pack for pack in self.packs if not pack.scope or category in pack.scope]

    def rules_for(self, category: str | None) -> list[Rule]:
        rules = [rule for rule in self.rules.values() if rule.active and (not rule.scope or category in rule.scope)]
        return sorted(rules, key=lambda rule: rule.layer)

    def units_of(self, packs: Sequence[Pack]) -> Units:
        labels = {word for pack in packs for phrase in self.phrases(pack.labels) for word in phrase}
        return Units((entry for pack in packs for entry in pack.units.items()), labels)

    @cached_property
    def lexer(self) -> Lexer:
        texts = [text for pack in self.packs for text in _phrases_in(pack)]
        texts += [text for rule in self.rules.values() for text in phrases_of_rule(rule)]
        texts += [text for category in self.categories.values() for text in names_of(category)]
        words = {word for text in self.spelled_out(texts) for word in text.split()}
        units = [unit for pack in self.packs for unit in pack.units.values()]
        milli_units = {name for unit in units for name in unit.spellings | unit.attached if name[0] == "m"}
        lexer = Lexer({word.upper() for word in words}, milli_units)
        lexer.phrases(list(words))  # It remembers them, and one call is cheaper than many.
        return lexer

    def spelled_out(self, texts: Iterable[str]) -> list[str]:
        return [phrase for text in texts for phrase in alternatives(text, self.definitions)]

    def phrases(self, texts: Iterable[str]) -> list[Phrase]:
        """Categories share packs, so each text is cut only once."""
        texts = list(texts)
        if new := {text: self.spelled_out([text]) for text in texts if text not in self._phrases}:
            cut = iter(self.lexer.phrases([form for forms in new.values() for form in forms]))
            self._phrases.update({text: list(filter(None, islice(cut, len(forms)))) for text, forms in new.items()})
        return [phrase for text in texts for phrase in self._phrases[text]]

    def finder(self, groups: Iterable[Iterable[str]]) -> Phrases:
        """Finds the phrases of all groups, and labels each with its group's number."""
        listed = [list(texts) for texts in groups]
        self.phrases(chain.from_iterable(listed))  # In one call, which is cheaper than one a group.
        return Phrases((phrase, label) for label, texts in enumerate(listed) for phrase in self.phrases(texts))

    def words(self, texts: Iterable[str]) -> set[str]:
        return {word for phrase in self.phrases(texts) for word in phrase}

    def known_words(self, category: str | None) -> set[str]:
        """Every word that the category's packs and rules name."""
        texts = [text for pack in self.packs_for(category) for text in _phrases_in(pack)]
        texts += [text for rule in self.rules_for(category) for text in phrases_of_rule(rule)]
        return self.words([*texts, *(names_of(self.categories[category]) if category in self.categories else ())])


def names_of(category: Category) -> list[str]:
    return [*category.names, *(text for hint in category.hints for text in hint.words)]


def phrases_of_rule(rule: Rule) -> Iterator[str]:
    for value, phrases in (rule.words or {}).items():
        yield from phrases or [value]


def _phrases_in(pack: Pack) -> Iterator[str]:
    yield from pack.vocabulary
    for standard, others in pack.replacements.items():
        yield from (standard, *others)


def _extended(old: Category | None, new: Category) -> Category:
    if old is None:
        return new
    lists = {key: getattr(old, key) + getattr(new, key) for key in ("names", "hints", "exclusions", "unless")}
    return old.model_copy(update=lists | new.model_dump(include={"active"}, exclude_unset=True))


def _overridden(old: Rule | None, new: Rule, pack: Pack) -> Rule:
    """A rule of a known name changes only the keys that it gives, and adds to `words`."""
    if old is None:
        return new if new.scope is not None else new.model_copy(update={"scope": pack.scope})
    changes = {key: getattr(new, key) for key in new.model_fields_set}
    if new.finders:
        changes = dict.fromkeys(old.finders) | changes
    if old.words and new.words:
        added = {value: (old.words.get(value) or (value,)) + phrases for value, phrases in new.words.items()}
        changes["words"] = {value: phrases for value, phrases in old.words.items() if value not in added} | added
    return old.model_copy(update=changes)
