"""Output that appears whole or not at all, and never in the place of an input."""

import glob
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from dq.errors import InputError

Inputs = Iterable[str | Path | None]


def check_output(path: str | Path, inputs: Inputs = ()) -> Path:
    """Refuse a place that output must not or cannot go. Call it before long work, to fail early."""
    target = Path(path).expanduser().resolve()
    for location in filter(None, inputs):
        given = Path(location).expanduser()
        for source in [given] if given.exists() else map(Path, glob.glob(str(given), recursive=True)):  # noqa: PTH207
            if (target.exists() and target.samefile(source)) or target in source.resolve().parents:
                raise InputError(f"Writing {path} would overwrite the input {source}. Choose another name.")
            if source.resolve() in target.parents and (target.exists() or (source / "_delta_log").is_dir()):
                raise InputError(f"{path} is part of the input {source}. Choose a place outside it.")
    if not target.parent.is_dir():
        raise InputError(f"{path} cannot be written: the folder {Path(path).parent} does not exist.")
    return target


@contextmanager
def replacing(path: str | Path, inputs: Inputs = ()) -> Iterator[Path]:
    """Give a temporary path with the same name, and move it to `path` if the block ends without an error."""
    target = check_output(path, inputs)
    if target.exists() and not target.is_file():
        raise InputError(f"{path} is a folder or a device. Name a file to write.")
    try:
        scratch = Path(tempfile.mkdtemp(prefix=".dq-", dir=target.parent))
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error
    try:
        draft = scratch / Path(path).name
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
