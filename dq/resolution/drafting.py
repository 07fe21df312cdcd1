"""From a policy to the parser and the key that a run starts with."""

from pathlib import Path

from dq.errors import InputError
from dq.matching.automatic import draft_matcher
from dq.matching.declared import DeclaredMatcher
from dq.matching.keys import Key
from dq.parsing.parser import Parser, load_parser
from dq.resolution.intake import Intake
from dq.resolution.policy import Policy
from dq.resolution.schema import Layout


def parser_for(policy: Policy) -> Parser:
    fallback = None
    if policy.model:
        from dq.labeling.model import load_model

        fallback = load_model(Path(policy.model)).classify
    return load_parser([Path(file) for file in policy.rules], fallback)


def key_columns(policy: Policy, layout: Layout, place: str = "The store") -> list[str]:
    named = [field.column for field in policy.key.fields] if policy.key else policy.match or []
    return list(dict.fromkeys(layout.find(name, place) for name in named))


def draft_key(policy: Policy, layout: Layout, intake: Intake, parser: Parser) -> Key:
    binary = {name for name, is_binary in zip(layout.names, layout.binary, strict=True) if is_binary}
    if policy.key:
        fields = [field.model_copy(update={"column": layout.find(field.column)}) for field in policy.key.fields]
        texts = [field.column for field in fields if not field.method.startswith("image_")]
    else:
        texts = key_columns(policy, layout)
    for name in binary.intersection(texts):
        raise InputError(f'"{name}" holds binary data. Compare it with an image method in a declared key.')
    if policy.key:
        return Key(
            DeclaredMatcher(policy.key.model_copy(update={"fields": fields}), parser.identifying), calibrated=True
        )
    sample = intake.sample.select(texts)
    return Key(draft_matcher(sample, texts, parser.identifying, intake.total, policy.one_per_source))
