"""Places that a store's inputs and outputs must keep out of, checked before any work is done."""

import os
from pathlib import Path

from dq.errors import InputError
from dq.files.locations import is_delta, is_local
from dq.files.replacing import Inputs, check_output
from dq.store import format as form
from dq.store.location import Location


def refuse_store_tables(output: str | Path) -> None:
    """A file may lie beside a store's tables, but neither in one nor in its place."""
    target = Path(output).expanduser().resolve()
    for place in (target, *target.parents):
        if is_delta(place) and is_delta(place.parent / form.GROUPING):
            raise InputError(f"{output} is part of the store {place.parent}. Choose a place outside it.")


def check_report(report: str, store: Location, inputs: Inputs) -> None:
    """The report is written last, when a refusal would come after the commit."""
    refuse_store_tables(report)
    target = Path(report).expanduser().resolve()
    made = [Path(store.address), *Path(store.address).parents] if store.kind == "folder" else []
    if target.is_dir() or target in made:
        raise InputError(f"{report} is a folder. Name a file for the report.")
    if target.parent.exists() or target.parent not in made:
        check_output(report, inputs)
        if not os.access(target.parent, os.W_OK):
            raise InputError(f"{report} cannot be written: its folder is read-only.")


def refuse_store_as_input(data: str | Path, store: Location) -> None:
    """A folder is read with everything below it, which must not take in a store's tables."""
    if not is_local(data) or not (folder := Path(data).expanduser().resolve()).is_dir():
        return
    if is_delta(folder / form.GROUPING):
        raise InputError(f"{data} is a dq store. To match its rows into another, use `dq combine`.")
    if store.kind == "folder" and Path(store.address).is_relative_to(folder):
        raise InputError(f"The store would be read as part of the input {data}. Keep it outside that folder.")
