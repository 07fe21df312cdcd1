"""What a person's typed reply to a question means."""

import re
from collections.abc import Sequence

from dq.errors import InputError

COMMANDS = ("back", "skip", "menu", "none")


def numbered(labels: Sequence[str]) -> bool:
    """Labels can be picked by their place, unless some are numbers themselves."""
    return not any(label.isdecimal() for label in labels)


def command_in(reply: str, labels: Sequence[str]) -> str | None:
    """A label of the same name wins over a command, which is then written with a slash."""
    word = reply.strip().casefold()
    is_label = word in (label.casefold() for label in labels)
    return word.removeprefix("/") if word.removeprefix("/") in COMMANDS and not is_label else None


def labels_in(reply: str, labels: Sequence[str], exclusive: bool) -> list[str]:
    """The labels that a reply names: by name, by number, or by a beginning that only one of them has."""
    reply = reply.strip()
    parts = (
        [reply] if _fitting(reply, labels) else re.split(r"\s*[,;]\s*" if re.search("[,;]", reply) else r"\s+", reply)
    )
    chosen = []
    for part in filter(None, parts):
        fitting = _fitting(part, labels)
        if not fitting:
            raise InputError(f'"{part}" is not a label.')
        if len(fitting) > 1:
            raise InputError(f'"{part}" could be {" or ".join(fitting[:6])}{"..." * (len(fitting) > 6)}.')
        chosen += [label for label in fitting if label not in chosen]
    if not chosen or (exclusive and len(chosen) > 1):
        raise InputError("Give exactly one label." if exclusive else "Give a label.")
    return chosen


def _fitting(part: str, labels: Sequence[str]) -> list[str]:
    word = part.casefold()
    if named := [label for label in labels if label.casefold() == word]:
        return named
    if word.isdecimal():
        return [label for place, label in enumerate(labels, 1) if str(place) == word and numbered(labels)]
    return [label for label in labels if label.casefold().startswith(word)]
