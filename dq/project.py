"""A new project's first files."""

import os
import shutil
from pathlib import Path

from dq.errors import InputError

CONFIGURATION = "dq.yaml"

_STARTER = Path(__file__).with_name("starter")


def start_project(folder: str | Path) -> list[Path]:
    """Copy the starter files into a folder, new or not, replacing nothing. Gives the files written."""
    folder = Path(folder).expanduser()
    copies = {folder / file.name: file for file in sorted(_STARTER.iterdir())}
    if folder.is_file():
        raise InputError(f"{folder} is a file, and a project is a folder.")
    if taken := next((copy for copy in copies if os.path.lexists(copy)), None):
        raise InputError(f"{taken} already exists, so nothing was written. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for copy, file in copies.items():
        shutil.copyfile(file, copy)
    return list(copies)
