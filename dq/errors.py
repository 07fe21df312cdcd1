"""Errors that the command line shows as one message, with no traceback."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class DqError(Exception):
    """Something dq foresaw. The message names the place, the cause and the cure."""

    exit_status = 1


class InputError(DqError):
    """The user's file, option or configuration is at fault."""

    exit_status = 2


class SetupError(DqError):
    """The machine lacks something, such as Java or an extra."""


class CheckFailed(DqError):
    """The output was written, but a check on it failed."""

    exit_status = 3


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or else the choices."""
    by_folded = {choice.casefold(): choice for choice in known}
    if close := get_close_matches(name.casefold(), by_folded, n=1):
        return f'Did you mean "{by_folded[close[0]]}"?'
    return "It has: " + ", ".join(f'"{choice}"' for choice in list(by_folded.values())[:30]) + "."


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports of an optional dependency, so that a missing one names its install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise missing_extra(extra, error) from error


def missing_extra(extra: str, error: ModuleNotFoundError) -> SetupError:
    return SetupError(
        f'This needs the "{extra}" extra ({error.name} is not installed). '
        f'In a clone of dq, run: pip install ".[{extra}]"'
    )
