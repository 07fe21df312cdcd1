"""Column names: made distinct when read, and found whatever their case and spacing."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from dq.errors import InputError, did_you_mean


def name_key(name: str) -> str:
    """What is left of a name without its case, spaces, underscores and hyphens."""
    return re.sub(r"[\s_\-]+", "", unicodedata.normalize("NFKC", name).casefold())


def find_column(name: str, columns: Iterable[str], place: object) -> str:
    """The column that the user means by `name`. `place` names the file or table in a refusal."""
    known = list(columns)
    if name in known:
        return name
    alike = [column for column in known if name_key(column) == name_key(name)]
    if len(alike) > 1:
        alike = [column for column in alike if column.casefold() == name.strip().casefold()] or alike
    if len(alike) == 1:
        return alike[0]
    if alike:
        choices = " or ".join(f'"{column}"' for column in alike)
        raise InputError(f'{place} has several columns like "{name}". Write it exactly: {choices}.')
    raise InputError(f'{place} has no column "{name}". {did_you_mean(name, known)}')


def distinct_names(headers: Sequence[str]) -> list[str]:
    """Names that Delta accepts side by side: a blank becomes `column_3`, and a repeat in any case `name_2`."""
    tidy = [" ".join(header.split()) for header in headers]
    written = {name.lower() for name in tidy}
    taken: set[str] = set()
    names = []
    for position, header in enumerate(tidy, 1):
        name = stem = header or f"column_{position}"
        repeat = 1
        while name.lower() in taken or (name != header and name.lower() in written):
            repeat += 1
            name = f"{stem}_{repeat}"
        taken.add(name.lower())
        names.append(name)
    return names
