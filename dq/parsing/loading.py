"""Reading rule packs from files."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import yaml

from dq.parsing.schema import Pack
from dq.settings import validate

# Later packs win, so the general one comes first.
_BUILT_IN = ("general", "fasteners", "passives", "motors")


def load_packs(files: Sequence[Path]) -> list[tuple[str, Pack]]:
    return [*built_in_packs(), *((str(file), _read_pack(Path(file))) for file in files)]


@cache
def built_in_packs() -> tuple[tuple[str, Pack], ...]:
    folder = Path(__file__).parent / "packs"
    files = [file for name in _BUILT_IN for file in sorted(folder.glob(f"{name}*.yaml"))]
    return tuple((file.name, _read_pack(file)) for file in files)


def _read_pack(file: Path) -> Pack:
    return validate(Pack, yaml.load(file.read_text(), yaml.CBaseLoader), str(file))
