"""A job's configuration file."""

from pathlib import Path
from typing import Any

from pydantic import model_validator

from dq.resolution.policy import Policy
from dq.settings import Settings, read_yaml, validate


class InputSettings(Settings):
    """An input, with whatever it does differently from the rest."""

    path: str
    id: str | None = None
    source: str | None = None
    source_name: str | None = None
    columns: dict[str, str] = {}
    encoding: str | None = None
    separator: str | None = None
    sheet: str | int | None = None
    header_row: int | None = None
    record: str | None = None
    input_format: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _bare_path(cls, given: Any) -> Any:
        return {"path": given} if isinstance(given, str) else given


class Job(Policy):
    inputs: list[InputSettings] = []
    store: str | None = None
    id: str | None = None
    source: str | None = None
    source_name: str | None = None
    columns: dict[str, str] = {}
    report: str | None = None


def load_job(conf: str | Path | dict[str, Any] | None, **overrides: Any) -> Job:
    """A file or a mapping, under any overrides that are not None. Every problem is reported at once."""
    from_file = isinstance(conf, str | Path)
    content = (read_yaml(Path(conf)) if isinstance(conf, str | Path) else conf) or {}
    if isinstance(content, dict):
        given = {name: value for name, value in overrides.items() if value is not None}
        replaced = {"match", "key"} if {"match", "key"} & set(given) else set()
        content = {name: value for name, value in content.items() if name not in replaced} | given
    job = validate(Job, content, str(conf) if from_file else "The configuration")
    # The store remembers these files, and may next be opened from another folder.
    files = {"rules": [_absolute(file) for file in job.rules], "model": job.model and _absolute(job.model)}
    return job.model_copy(update={name: value for name, value in files.items() if value})


def _absolute(file: str) -> str:
    return str(Path(file).expanduser().resolve())
