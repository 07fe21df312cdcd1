"""A key as a store keeps it: a matcher in plain text, and the term counts that were frozen with it."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

import yaml

from dq.errors import InputError
from dq.matching.counts import TermCounts
from dq.matching.matcher import Matcher

_KINDS = {
    "declared": ("dq.matching.declared", "DeclaredMatcher"),
    "descriptions": ("dq.matching.descriptions.matcher", "DescriptionMatcher"),
    "records": ("dq.matching.records.matcher", "RecordMatcher"),
    "names": ("dq.matching.names.matcher", "NameMatcher"),
}


@dataclass(frozen=True)
class Key:
    matcher: Matcher
    counts: TermCounts | None = None
    calibrated: bool = False


def matcher_from(plain: dict[str, Any]) -> Matcher:
    if plain.get("kind") not in _KINDS:
        raise InputError(f"The key is of the kind {plain.get('kind')!r}, which this version of dq does not know.")
    module, name = _KINDS[plain["kind"]]
    return getattr(import_module(module), name).from_plain(plain)


def as_yaml(plain: dict[str, Any]) -> str:
    return yaml.safe_dump(plain, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)
