"""What a location names: which files, and of which format."""

import glob
import os
import re
from pathlib import Path

from dq.errors import InputError, did_you_mean
from dq.files.notes import note

FORMAT_BY_ENDING = (
    dict.fromkeys(["csv", "tsv", "tab", "psv", "txt", "dat"], "csv")
    | dict.fromkeys(["xlsx", "xlsm", "xls", "ods", "excel"], "excel")
    | dict.fromkeys(["jsonl", "ndjson"], "jsonl")
    | dict.fromkeys(["parquet", "pq"], "parquet")
    | {"json": "json", "xml": "xml", "delta": "delta"}
)

_ADDRESS = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:(/|.*:)")
_TABLE_NAME = re.compile(r"(\w+|`[^`]+`)(\.(\w+|`[^`]+`)){1,2}")


def is_local(location: str | Path) -> bool:
    """Whether this names local files, present or not, rather than a URI, a JDBC address or a catalog table."""
    if isinstance(location, Path) or os.path.lexists(location):
        return True
    if _ADDRESS.match(location):
        return False
    return not _TABLE_NAME.fullmatch(location) or ending(location) in FORMAT_BY_ENDING


def ending(name: str | Path) -> str:
    """The ending that tells the format: `csv` for `Items.CSV.gz`."""
    return Path(str(name).lower().removesuffix(".gz")).suffix[1:]


def is_delta(path: Path) -> bool:
    return (path / "_delta_log").is_dir()


def format_of(path: Path, stated: str | None = None) -> str:
    if is_delta(path):
        return "delta"
    if stated is not None and stated.lower() not in FORMAT_BY_ENDING:
        raise InputError(f'--input-format "{stated}" is unknown. {did_you_mean(stated, FORMAT_BY_ENDING)}')
    if found := FORMAT_BY_ENDING.get((stated or ending(path)).lower()):
        return found
    raise InputError(
        f"The name of {path} does not say what kind of file it is. "
        "Say it with --input-format: csv, excel, json, jsonl, xml or parquet."
    )


def files_at(location: str | Path, stated_format: str | None = None) -> list[Path]:
    """The files and Delta tables that a path, folder or glob names, in the order of their names."""
    path = Path(location).expanduser()
    if path.is_file() or is_delta(path):
        return [path]
    if path.is_dir():
        return _in_folder(path, stated_format)
    if os.path.lexists(path):
        raise InputError(f"{location} is not an ordinary file or folder. Save what it gives to a file first.")
    matches = [Path(match) for match in sorted(glob.glob(str(path), recursive=True))]  # noqa: PTH207
    if files := [file for match in matches if not _is_litter(match.name) for file in files_at(match, stated_format)]:
        return list(dict.fromkeys(files))
    raise InputError(f"No file matches {location}." if re.search(r"[*?]", str(path)) else f"{location} does not exist.")


def _in_folder(folder: Path, stated_format: str | None) -> list[Path]:
    files = _below(folder)
    tables = [file for file in files if stated_format or file.is_dir() or ending(file) in FORMAT_BY_ENDING]
    if not tables:
        raise InputError(f"{folder} holds no file that dq can read as a table.")
    if others := sorted(set(files) - set(tables)):
        note(f"{folder}: passed over {len(others)} other files, such as {others[0].name}.")
    return tables


def _below(folder: Path) -> list[Path]:
    entries = [entry for entry in sorted(folder.iterdir()) if not _is_litter(entry.name)]
    return [
        file for entry in entries for file in (_below(entry) if entry.is_dir() and not is_delta(entry) else [entry])
    ]


def _is_litter(name: str) -> bool:
    """Hidden files, Excel's lock files, and what Spark and macOS leave beside data."""
    return name.startswith((".", "~$")) or (name.startswith("_") and ending(name) not in FORMAT_BY_ENDING)
