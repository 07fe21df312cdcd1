"""Reading rule packs from files."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from dq.errors import InputError
from dq.files.locations import FORMAT_BY_ENDING, ending
from dq.parsing.schema import Pack
from dq.settings import read_yaml, validate

# Of two packs the later wins, so the general one comes first.
_BUILT_IN = ("general", "fasteners", "passives", "motors", "wire", "abrasives", "terminals", "fittings")

Packs = list[tuple[str, Pack]]


class _TextLoader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):  # type: ignore[misc]
    """Every value stays text: typed YAML would read the package 0603 as an octal number, and NO as false."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[str, Any]:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            repeated, _ = Counter(key.value for key, _ in node.value).most_common(1)[0]
            raise yaml.YAMLError(f'the key "{repeated}" stands twice in the block at line {node.start_mark.line + 1}.')
        return mapping


@cache
def built_in_packs() -> tuple[tuple[str, Pack], ...]:
    folder = Path(__file__).parent / "packs"
    files = [file for name in _BUILT_IN for file in sorted(folder.glob(f"{name}*.yaml"))]
    return tuple((file.name, _read_yaml_pack(file)) for file in files)


def read_packs(files: Sequence[Path | str]) -> Packs:
    """Each file's pack, followed by one for each list that it names."""
    return [(str(place), pack) for file in files for place, pack in _packs_in(Path(file).expanduser())]


def _packs_in(file: Path) -> Iterator[tuple[Path, Pack]]:
    from dq.parsing.lists import read_list

    if FORMAT_BY_ENDING.get(ending(file)) in ("csv", "excel"):
        yield from ((file, pack) for pack in read_list(file))
        return
    pack = _read_yaml_pack(file)
    yield file, pack
    for name in pack.lists:
        yield from ((file.parent / name, listed) for listed in read_list(file.parent / name, pack.scope))


def _read_yaml_pack(file: Path) -> Pack:
    try:
        content = yaml.load(file.read_text("utf-8-sig"), _TextLoader)
    except (OSError, UnicodeDecodeError, yaml.YAMLError) as error:
        read_yaml(file)  # Says what is wrong with most such files.
        raise InputError(f"{file} is not valid YAML: {' '.join(str(error).split())}") from error
    if isinstance(content, dict):
        content = {key: part for key, part in content.items() if part != ""}
    try:
        return validate(Pack, content or None, str(file))
    except InputError as error:
        raise InputError(_with_rule_names(str(error), content)) from error


def _with_rule_names(message: str, content: Any) -> str:
    """`rules.3.pattern` becomes `rule "thread", pattern`."""
    rules = content.get("rules") if isinstance(content, dict) else None
    for number, rule in enumerate(rules if isinstance(rules, list) else (), 1):
        if isinstance(rule, dict) and "name" in rule:
            message = message.replace(f"  rules.{number}.", f'  rule "{rule["name"]}", ')
    return message
