"""Finding every fault in a set of packs before any description is read."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from dq.errors import InputError, did_you_mean
from dq.parsing.extraction import Extractor
from dq.parsing.patterns import compiled, expand, whole_words
from dq.parsing.rulebook import Rulebook, names_of, phrases_of_rule
from dq.parsing.schema import Category, Pack, Rule

RESERVED_NAMES = ("category", "base_description", "remaining", "standard_text", "attributes", "attribute", "value")

Check = tuple[str, Callable[[], object]]


def check_packs(packs: Sequence[tuple[str, Pack]]) -> None:
    """Refuse with the file, the name and the cause of each fault."""
    book = Rulebook(packs)
    # Rules are compiled with the words of all packs, so those must be sound first.
    _refuse_failures(check for file, pack in packs for check in _pack_checks(file, pack, book))
    _refuse_failures(
        (f'{book.files[name]}: rule "{name}"', partial(_check_rule, rule, book)) for name, rule in book.rules.items()
    )


def _refuse_failures(checks: Iterable[Check]) -> None:
    problems = []
    for place, check in checks:
        try:
            check()
        except ValueError as error:
            problems.append(f"{place}: {error}" + ("" if str(error)[-1] in ".?" else "."))
    if problems:
        raise InputError("\n".join(problems))


def _pack_checks(file: str, pack: Pack, book: Rulebook) -> Iterator[Check]:
    attributes = _attributes(book)
    yield f"{file}: scope", partial(_require, pack.scope, book.categories, "category")
    yield f"{file}: identifying", partial(_require, pack.identifying + pack.not_identifying, attributes, "attribute")
    yield f"{file}: words", partial(book.spelled_out, pack.vocabulary + pack.asides + pack.labels)
    yield f"{file}: rules", partial(_check_names, pack.rules)
    for standard, others in pack.replacements.items():
        yield f'{file}: replacement "{standard}"', partial(_check_replacement, standard, others, book)
    for name, category in pack.categories.items():
        yield f'{file}: category "{name}"', partial(_check_category, category, book)
    for rule in pack.rules:
        yield f'{file}: rule "{rule.name}"', partial(book.spelled_out, phrases_of_rule(rule))
    for example in pack.examples:
        known = {*attributes, *RESERVED_NAMES[:4]}
        yield f'{file}: example "{example.text}"', partial(_require, example.expect, known, "attribute")


def _attributes(book: Rulebook) -> set[str]:
    """Overridden and inactive rules count, so that changing one rule does not break the others."""
    return {name for pack in book.packs for rule in pack.rules for name in rule.outputs}


def _require(names: Iterable[str], known: Iterable[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f'there is no {what} "{name}". {did_you_mean(name, sorted(known))}')


def _check_names(rules: Sequence[Rule]) -> None:
    for name, count in Counter(rule.name for rule in rules).items():
        if count > 1:
            raise ValueError(f'{count} rules are named "{name}"')


def _check_replacement(standard: str, others: Sequence[str], book: Rulebook) -> None:
    if "|" in standard or not any(map(str.isalnum, standard)):
        raise ValueError("the standard wording must be one phrase, with a letter or digit")
    book.spelled_out([standard, *others])


def _check_category(category: Category, book: Rulebook) -> None:
    book.spelled_out([*names_of(category), *category.exclusions, *category.unless])
    for hint in category.hints:
        book.spelled_out(hint.unless)
        for pattern in hint.needs:
            _groups(pattern, book)


def _groups(pattern: str, book: Rulebook) -> list[str]:
    expanded = expand(pattern, book.definitions)
    groups = list(compiled(expanded).groupindex)
    compiled(whole_words(expanded))
    return groups


def _check_rule(rule: Rule, book: Rulebook) -> None:
    _check_shape(rule, book)
    attributes = _attributes(book)
    _require(rule.scope or (), book.categories, "category")
    _require([*rule.when, *rule.unless, *filter(None, [rule.rewrites])], attributes, "attribute")
    fields = {"value", "written", *_groups(rule.pattern or "", book)} if rule.finders else attributes
    for category in rule.scope or [None]:
        packs = book.packs_for(category)
        _require(Extractor(rule, book, book.units_of(packs)).fields, fields, "field")
        if rule.quantity:
            _require([rule.quantity], {unit.kind for pack in packs for unit in pack.units.values()}, "quantity")


def _check_shape(rule: Rule, book: Rulebook) -> None:
    if len(rule.finders) > 1:
        raise ValueError(f"it has both {' and '.join(rule.finders)}. Make a rule of each")
    if not rule.finders and not rule.set and not rule.rewrites:
        others = did_you_mean(rule.name, set(book.rules) - {rule.name})
        advice = others if others.endswith("?") else "`dq rules list` shows the rules that can be overridden."
        raise ValueError(f"it has no pattern, words or quantity, and no earlier rule has its name. {advice}")
    if not rule.outputs and rule.standard is None:
        raise ValueError("it gives nothing. Add `attribute`, `set` or `standard`")
    if rule.rewrites and (rule.finders or rule.standard is None):
        raise ValueError("`rewrites` goes with `standard`, in a rule with no pattern, words or quantity")
    if taken := [name for name in rule.outputs if name in RESERVED_NAMES]:
        raise ValueError(f'"{taken[0]}" is a column of the output, so no attribute may have that name')
