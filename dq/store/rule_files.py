"""A store remembers its rule packs and model by path, and on a cluster each run may find them somewhere else."""

from pathlib import Path

from dq.errors import InputError
from dq.parsing.parser import Parser
from dq.resolution.drafting import parser_for
from dq.resolution.policy import Policy
from dq.store.format import Header


def parser_at_hand(policy: Policy, before: Header) -> Parser:
    remembered = dict.fromkeys(before.policy.rules, "--rules") | {before.policy.model: "--model"}
    for file in filter(None, [*policy.rules, policy.model]):
        if file in remembered and not Path(file).exists():
            raise InputError(
                f"The store was matched with {file}, which this machine does not have. Put it back, or say where "
                f"it is now: with {remembered[file]} for `dq run`, or in a configuration for `dq dedupe --conf`."
            )
    return parser_for(policy)


def with_moved_rules(before: Header, policy: Policy, parser: Parser) -> Header:
    """The same rules in another folder are no change of key."""
    if parser.fingerprint != before.rules_fingerprint:
        return before
    return before.model_copy(update={"policy": before.policy.model_copy(update={"rules": policy.rules})})
