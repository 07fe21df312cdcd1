"""Reading and validating the YAML that users write: jobs, keys, rule packs and layouts."""

from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from dq.errors import InputError


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


Model = TypeVar("Model", bound=BaseModel)


def read_yaml(path: Path, as_text: bool = False) -> Any:
    """With `as_text`, every scalar stays text: YAML would read 0603 as 387 and NO as false."""
    name = "BaseLoader" if as_text else "SafeLoader"
    try:
        return yaml.load(path.read_text(encoding="utf-8-sig"), getattr(yaml, f"C{name}", getattr(yaml, name)))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error


def validate(model: type[Model], content: Any, place: str) -> Model:
    """Build `model`, or refuse with every problem at once."""
    try:
        return model.model_validate({} if content is None else content)
    except ValidationError as error:
        problems = [_describe(problem) for problem in error.errors()]
        count = "a problem" if len(problems) == 1 else f"{len(problems)} problems"
        raise InputError("\n  ".join([f"{place} has {count}:", *problems])) from error


def _describe(problem: Any) -> str:
    where = ".".join(str(part + 1 if isinstance(part, int) else part) for part in problem["loc"]) or "top level"
    if problem["type"] == "extra_forbidden":
        return f"{where}: unknown key"
    cause = problem["msg"].removeprefix("Value error, ")
    given = problem["input"]
    return f"{where}: {cause}" + ("" if isinstance(given, dict | list) else f" (found {given!r})")
